/**
 * The starred lines.
 *
 * @typedef {{take: string, digest?: string | null, id: number, place: number}} EventRef
 *   An event: its take's id, the digest of that log if it is a cut, and its id and its position there.
 */
import { recall, store } from "theater/page/stored.js";

const KEY = "hermes-puppet-theater/stars/1";

/** @type {(one: EventRef, other: EventRef) => boolean} */
const same = (one, other) => one.take === other.take && one.place === other.place;

/** Knows which lines are starred. It fires `change` when that changes. */
export class Stars extends EventTarget {
  /** @type {EventRef[]} */
  #all = JSON.parse(recall(KEY) ?? "[]");

  /** Say whether an event is starred. @param {EventRef} event */
  has(event) {
    return this.#all.some((other) => same(other, event));
  }

  /** Star an event, or take its star away. @param {EventRef} event */
  toggle(event) {
    this.#all = this.has(event) ? this.#all.filter((other) => !same(other, event)) : [...this.#all, event];
    store(KEY, JSON.stringify(this.#all));
    this.dispatchEvent(new Event("change"));
  }
}
