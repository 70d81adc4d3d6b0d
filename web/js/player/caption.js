/**
 * Show the current page of speech as ordinary text, for screen readers.
 *
 * @import { Timeline } from "theater/timeline.js"
 */
import { MANNERS } from "theater/shared.js";
import { byId, setText } from "theater/page/dom.js";
import { nameOn } from "theater/stage/bubbles.js";

/** Find what follows the name of a speaker who speaks in this way. @param {string} kind */
const mannerOf = (kind) => /** @type {Record<string, string | undefined>} */ (MANNERS)[kind] ?? "";

/** Join rows into running text, but for breaks that look like the verse's own. @param {string[][]} rows */
const flowed = (rows) => rows.map((row) => row.join("")).join("\n").replace(/\n(?!\p{Lu})/gu, " ");

/**
 * Write who speaks at `t` and what they say.
 * @param {Timeline} timeline
 * @param {number} t
 * @param {boolean} tags Whether to say who plays them.
 */
export function showCaption(timeline, t, tags) {
  const [speaker, speech] = byId("caption").children;
  const words = timeline.at(t, "words");
  setText(
    speaker,
    words ? [nameOn(timeline, words) + mannerOf(words.kind), tags && words.tag].filter(Boolean).join(" · ") : "",
  );
  setText(speech, words ? flowed(words.rows) : "");
}
