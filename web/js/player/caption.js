/**
 * Show the current page of speech as ordinary text: for screen readers, and in plain sight on a phone.
 *
 * @import { Timeline } from "theater/timeline.js"
 */
import { COURT, MANNERS } from "theater/shared.js";
import { byId, setText } from "theater/page/dom.js";

/** Find what follows the name of a speaker who speaks in this way. @param {string} kind */
const mannerOf = (kind) => /** @type {Record<string, string | undefined>} */ (MANNERS)[kind] ?? "";

/** Join rows into running text, but for breaks that look like the verse's own. @param {string[][]} rows */
const flowed = (rows) => rows.map((row) => row.join("")).join("\n").replace(/\n(?!\p{Lu})/gu, " ");

/** Write who speaks at `t` and what they say, and who plays the court. @param {Timeline} timeline @param {number} t */
export function showCaption(timeline, t) {
  const [speaker, speech] = byId("caption").children;
  const words = timeline.at(t, "words");
  setText(speaker, words ? [words.name + mannerOf(words.kind), words.tag].filter(Boolean).join(" · ") : "");
  const court = timeline.at(t, "seat", COURT)?.tag;
  setText(byId("court"), court ? `Court · ${court}` : "");
  setText(speech, words ? flowed(words.rows) : "");
}
