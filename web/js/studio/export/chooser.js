/**
 * List the takes and cuts, for a user who has not yet said which to export.
 *
 * @import { Poster } from "theater/page/posters.js"
 * @typedef {{take: string, fault?: string, name?: string, title: string, kind: string, when: string | null,
 *   running_time_s: number, poster: Poster}} Card
 */
import { link, make } from "theater/page/dom.js";
import { fetchPicture } from "theater/page/feed.js";
import { showPoster } from "theater/page/posters.js";
import { ask, withQuery } from "theater/page/studio.js";
import { clock, dated } from "theater/page/wording.js";

/** Make the link to one take's export page, with its poster. @param {Card} card */
function ticket({ take, name, title, kind, when, running_time_s: seconds, poster }) {
  const picture = make("div", "poster");
  showPoster(picture, poster, (wanted) => fetchPicture(wanted, take));
  const date = when && dated(when);
  const words = name || (kind === "cut" ? take : title);
  const facts = make("p", "hint", [clock(seconds), kind === "cut" ? `a cut of ${title}` : date].join(" · "));
  const whole = link("", withQuery("export", { take }));
  whole.replaceChildren(picture, make("p", "", words), facts);
  return make("li", "sheet", whole);
}

/** Make the list, which fills when the takes have been read. */
export function takeChooser() {
  const list = make("ul", "tickets", make("li", "", "Reading the takes …"));
  ask("lobby/takes").then((/** @type {unknown} */ cards) => {
    if (Array.isArray(cards)) list.replaceChildren(...cards.filter(({ fault }) => !fault).map(ticket));
    else list.replaceChildren(make("li", "", "The takes could not be read. Reload this page."));
  });
  return list;
}
