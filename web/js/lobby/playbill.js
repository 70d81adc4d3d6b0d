/**
 * Make a take's playbill: its poster, its figures and its links.
 *
 * @import { WordsClip } from "theater/shared.js"
 * @import { Poster } from "theater/page/posters.js"
 * @typedef {{take: string, name?: string, fault?: string, title: string, kind: string, when: string | null,
 *   cast: string, note: string, cause: string | null, running_time_s: number, fidelity: number | null, ad_libs: number,
 *   heckles: number, cost: number | null, company: string | null, scenes: string[], is_whole: boolean,
 *   poster: Poster}} Card
 */
import { link, make } from "theater/page/dom.js";
import { fetchPicture } from "theater/page/feed.js";
import { showPoster } from "theater/page/posters.js";
import { withQuery } from "theater/page/studio.js";
import { clock, counted, dated, dollars, sceneName } from "theater/page/wording.js";

const LISTED_SCENES = 5;
/** The play of each take that has had a poster on this page. @type {Map<string, Poster["play"]>} */
const posterPlays = new Map();

/**
 * Fetch a take's picture, or failing that the same one from another take. Posters share a picture once one of them has
 * asked for it, so all would lose it if that one's take had just been deleted.
 * @param {string} name
 * @param {string} take
 */
function fetchSharedPicture(name, take) {
  return fetchPicture(name, take).catch(async (error) => {
    for (const [other, play] of posterPlays) {
      const hasIt = other !== take && JSON.stringify(play).includes(JSON.stringify(name));
      const picture = hasIt && await fetchPicture(name, other).catch(() => {});
      if (picture) return picture;
    }
    throw error;
  });
}

/** The address at which a take is watched. @param {string} take */
export const watchAddress = (take) => withQuery("./", { take });

/** Join whichever facts there are. @param {unknown[]} facts */
export const joined = (facts) => facts.filter(Boolean).join(" · ");

/** The words under a poster that say which scenes a take has. @param {Card} card */
function scenesOf({ scenes, is_whole }) {
  if (is_whole) return "Whole play";
  if (!scenes.length) return "No scenes played";
  const names = scenes.map(sceneName);
  const more = names.length > LISTED_SCENES ? ` and ${names.length - LISTED_SCENES + 1} more` : "";
  return `${names.length > 1 ? "Scenes" : "Scene"}: ${
    names.slice(0, LISTED_SCENES - (more ? 1 : 0)).join(", ")
  }${more}`;
}

/** What a playbill is headed, if the user has not named it. @param {Card} card */
export const plainHeading = (card) => card.fault || card.kind === "cut" ? card.take : card.title;

/** Make the line that says what a take is, and when it was made. @param {Card} card */
function aboutLine(card) {
  const when = card.when && dated(card.when);
  const ending = card.cause === "finished" ? "" : `ended early${card.cause ? `: ${card.cause}` : ""}`;
  if (card.kind === "cut") return joined([`A cut of ${card.title}`, `saved ${when}`, card.name && card.take]);
  return joined([card.name && card.title, card.take, when, card.kind === "retake" && "a retake", ending]);
}

/** The line that is being spoken on the poster, in quotation marks. @param {Card} card */
export function posterQuote({ poster }) {
  const words = /** @type {WordsClip | undefined} */ (poster.clips.find(({ track }) => track === "words"));
  return words ? `“${words.rows.map((row) => row.join("")).join(" ")}”` : "";
}

/**
 * Make a playbill. Its footer has Watch, and then `links`.
 * @param {Card} card
 * @param {HTMLElement[]} links
 */
export function playbill(card, links) {
  const [watch, heading] = [watchAddress(card.take), card.name || plainHeading(card)];
  if (card.fault) {
    const fault = make("p", "", `It cannot be read. ${card.fault}`);
    return make("li", "bill damaged", make("h2", "", make("bdi", "", heading)), fault, make("footer", ""));
  }
  const poster = Object.assign(link("", watch, "poster"), {
    ariaLabel: `Watch ${card.name || card.take}`,
    tabIndex: -1,
  });
  posterPlays.set(card.take, card.poster.play);
  showPoster(poster, card.poster, (name) => fetchSharedPicture(name, card.take));
  const counts = [
    counted(card.ad_libs, "ad-lib"),
    counted(card.heckles, "heckle"),
    card.fidelity !== null && `${Math.round(card.fidelity * 100)}% faithful`,
    card.cost && dollars(card.cost),
  ];
  return make(
    "li",
    "bill",
    poster,
    make("h2", "", Object.assign(link(heading, watch), { dir: "auto" }), make("span", "", clock(card.running_time_s))),
    Object.assign(make("p", "scenes", scenesOf(card)), { title: card.scenes.join(", ") }),
    make("p", "about", aboutLine(card)),
    make("p", "cast", card.note || (card.cast && `Played by ${card.company ? `${card.company}: ` : ""}${card.cast}`)),
    make("p", "quote", posterQuote(card)),
    make("footer", "", make("p", "", joined(counts)), link("Watch", watch), ...links),
  );
}

/** Make the link to a take's transcript, where it is cut. @type {(take: string, words: string) => HTMLElement} */
export const transcriptLink = (take, words) => link(words, `${watchAddress(take)}#transcript`);
