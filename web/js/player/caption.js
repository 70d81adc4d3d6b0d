/**
 * The current page of speech as ordinary text: for screen readers, and in plain sight on a phone.
 *
 * @import { Timeline } from "theater/timeline.js"
 */
import { COURT } from "theater/timeline.js";
import { byId, setText } from "theater/player/dom.js";

/** @type {Record<string, string | undefined>} */
const MANNERS = { aside: " (aside)", narrate: " (to the audience)", whisper: " (whispers)" };

/** The rows as running text, but for breaks that look like the verse's own. @param {string[][]} rows */
const flowed = (rows) => rows.map((row) => row.join("")).join("\n").replace(/\n(?!\p{Lu})/gu, " ");

/** @param {Timeline} timeline @param {number} t */
export function showCaption(timeline, t) {
  const [speaker, speech] = byId("caption").children;
  const words = timeline.at(t, "words");
  setText(speaker, words ? [words.name + (MANNERS[words.kind] ?? ""), words.tag].filter(Boolean).join(" · ") : "");
  const court = timeline.at(t, "seat", COURT)?.tag;
  setText(byId("court"), court ? `Court · ${court}` : "");
  setText(speech, words ? flowed(words.rows) : "");
}
