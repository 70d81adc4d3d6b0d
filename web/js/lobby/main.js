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
 * Yield each take's card as soon as the server has read that take, newest first.
 * The answer is a JSON list that has each card on a line of its own, after a `[` or a comma.
 * @returns {AsyncGenerator<Card>}
 */
async function* fetchCards() {
  const { ok, body } = await fetch("lobby/takes");
  if (!ok || !body) throw new Error("The takes could not be listed.");
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line.slice(1));
  }
}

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
