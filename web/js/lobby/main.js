/**
 * The lobby's page: a playbill for each take.
 *
 * @import { WordsClip } from "theater/shared.js"
 * @import { Poster } from "theater/page/posters.js"
 * @typedef {{take: string, fault?: string, title: string, kind: string, when: string | null, cast: string, note:
 *   string,
 *   cause: string | null, running_time_s: number, fidelity: number | null, ad_libs: number, heckles: number,
 *   cost: number | null, company: string | null, poster: Poster}} Card
 */
import { byId, clock, counted, make, setText } from "theater/page/dom.js";
import { fetchPicture } from "theater/page/feed.js";
import { showPoster } from "theater/page/posters.js";

const REST_MILLISECONDS = 600;

/** @type {(className: string, href: string, ...children: (Node | string)[]) => HTMLElement} */
const link = (className, href, ...children) => Object.assign(make("a", className, ...children), { href });

/** Make one take's playbill: its poster, its figures and its links. @param {Card} card @param {boolean} canCut */
function playbill(card, canCut) {
  if (card.fault) {
    return make("li", "bill", make("h2", "", card.take), make("p", "", `It cannot be read. ${card.fault}`));
  }
  const watch = `?${new URLSearchParams({ take: card.take })}`;
  const poster = Object.assign(link("poster", watch), { ariaLabel: `Watch ${card.take}` });
  showPoster(poster, card.poster, (name) => fetchPicture(name, card.take));
  const words = /** @type {WordsClip | undefined} */ (card.poster.clips.find(({ track }) => track === "words"));
  const when = card.when && new Date(card.when).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const ending = card.cause === "finished" ? "" : `ended early${card.cause ? `: ${card.cause}` : ""}`;
  const about = card.kind === "cut" ? [`${card.take}, a cut`] : [card.take, when, card.kind === "retake" && "a retake"];
  const counts = [
    counted(card.ad_libs, "ad-lib"),
    counted(card.heckles, "heckle"),
    card.fidelity !== null && `${Math.round(card.fidelity * 100)}% faithful`,
    card.cost && `$${card.cost.toFixed(2)}`,
  ];
  return make(
    "li",
    "bill",
    poster,
    make("h2", "", link("", watch, card.title), make("span", "", clock(card.running_time_s))),
    make("p", "", [...about, ending].filter(Boolean).join(" · ")),
    make("p", "cast", card.note || (card.cast && `Played by ${card.company ? `${card.company}: ` : ""}${card.cast}`)),
    make("p", "quote", words ? `“${words.rows.map((row) => row.join("")).join(" ")}”` : ""),
    make(
      "footer",
      "",
      make("p", "", counts.filter(Boolean).join(" · ")),
      link("", watch, "Watch"),
      link("", `${watch}#transcript`, canCut ? "Cut" : "Read"),
    ),
  );
}

/**
 * Yield each take's card, newest first, asking the server for a few at a time.
 * Once the cards run well past the window it rests between requests, so that the posters in view are drawn first.
 * @returns {AsyncGenerator<Card>}
 */
async function* fetchCards() {
  const seen = new Set();
  let after = "";
  while (true) {
    /** @type {Card[]} */
    const cards = await (await fetch(`lobby/takes?${new URLSearchParams({ after })}`)).json();
    if (!cards.length) return;
    // A take that is written to, or deleted, meanwhile changes the order, so a card may come twice.
    yield* cards.filter(({ take }) => !seen.has(take));
    for (const { take } of cards) seen.add(take);
    after = cards[cards.length - 1].take;
    const pastTheWindow = byId("bills").getBoundingClientRect().bottom > 2 * innerHeight;
    if (pastTheWindow) await new Promise((resolve) => setTimeout(resolve, REST_MILLISECONDS));
  }
}

// A page that Back brings out of the browser's memory would not have a cut that has been saved since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
try {
  /** @type {{token: string | null}} */
  const { token } = await (await fetch("lobby")).json();
  let onlyTheSample = true;
  for await (const card of fetchCards()) {
    byId("bills").append(playbill(card, Boolean(token)));
    onlyTheSample &&= Boolean(card.note);
    setText(byId("welcome"), "Now showing. Older takes are still being read …");
  }
  const welcome = token && onlyTheSample
    ? "Here is the sample. For a take of your own, run: theater take"
    : "Now showing";
  setText(byId("welcome"), welcome);
} catch {
  setText(byId("welcome"), "The theater is out of reach. Start it again, and reload this page.");
}
