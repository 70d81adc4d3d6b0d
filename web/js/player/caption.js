/**
 * The current page of speech as ordinary text: for screen readers, and in plain sight on a phone.
 *
 * @import { Timeline } from "theater/timeline.js"
 */
import { byId, setText } from "theater/player/dom.js";

/** @type {Record<string, string | undefined>} */
const MANNERS = { aside: " (aside)", narrate: " (to the audience)", whisper: " (whispers)" };

/** @param {Timeline} timeline @param {number} t */
export function showCaption(timeline, t) {
  const [speaker, speech] = byId("caption").children;
  const words = timeline.at(t, "words");
  setText(speaker, words ? [words.name + (MANNERS[words.kind] ?? ""), words.tag].filter(Boolean).join(" · ") : "");
  setText(speech, words ? words.rows.map((row) => row.join("")).join(" ") : "");
}
