/** The line that a person is typing. It is kept through a reload, and the stage is told that they are typing it. */
import { LINE_CHARACTERS } from "theater/shared.js";
import { inputById } from "theater/page/dom.js";
import { recall, store } from "theater/page/stored.js";
import { send } from "theater/seat/requests.js";

/** The least time between two reports of typing. The stage waits much longer than this for the next. */
const REPORT_MILLISECONDS = 1000;

/** Looks after the text box, and remembers the cue during which its line was begun. */
export class Draft {
  /** The beat whose cue was showing when the line was begun, or null if none was. @type {number?} */
  begunIn = null;
  /** The beat whose cue is showing now, or null. The owner keeps this up to date. @type {number?} */
  cue = null;
  #box = inputById("words");
  #reportedAt = -Infinity;
  #key;
  #take;

  /** Put back any line that was left unsent in this seat. @param {string} take @param {string} role */
  constructor(take, role) {
    this.#key = `draft:${role}`;
    this.#take = take;
    const box = this.#box;
    box.maxLength = LINE_CHARACTERS;
    box.value = "";
    try {
      const kept = JSON.parse(recall(this.#key) ?? "{}");
      if (kept.take === take) [box.value, this.begunIn] = [kept.text, kept.begunIn];
    } catch {
      // What was stored is not a draft, so there is none to put back.
    }
    box.addEventListener("beforeinput", () => {
      const replacesAll = box.selectionStart === 0 && box.selectionEnd === box.value.length;
      if (replacesAll || !box.value.trim()) this.begunIn = this.cue;
    });
    box.addEventListener("input", () => {
      this.#keep();
      this.#report();
    });
  }

  get text() {
    return this.#box.value;
  }

  /** Take a line that has been said out of the box, leaving whatever was typed since it was sent. @param {string} said */
  remove(said) {
    if (this.text.startsWith(said)) this.#box.value = this.text.slice(said.length).trimStart();
    this.#reportedAt = -Infinity;
    this.#keep();
  }

  #keep() {
    store(this.#key, JSON.stringify({ take: this.#take, text: this.text, begunIn: this.begunIn }));
  }

  #report() {
    const isTyping = Boolean(this.text.trim());
    if (isTyping && performance.now() - this.#reportedAt < REPORT_MILLISECONDS) return;
    this.#reportedAt = isTyping ? performance.now() : -Infinity;
    send({ do: "typing", is_typing: isTyping });
  }
}
