/**
 * Follow the studio's takes and its bin, as other tabs and commands change them too.
 *
 * @import { Card } from "theater/lobby/playbill.js"
 * @import { Refusal } from "theater/page/studio.js"
 * @typedef {{take: string, name: string, favourite: boolean, stars: number, recording: boolean, bundled: boolean,
 *   version: string}} Entry
 * @typedef {{entry: string, take: string, name: string, title: string, when: string | null, bytes: number}} Deleted
 * @typedef {{takes: Entry[], bin: Deleted[], trouble: string}} Index
 *   `trouble` says why there are no names, favourites or stars, if their file cannot be used.
 */
import { restIfPastTheWindow } from "theater/lobby/listing.js";
import { ask } from "theater/page/studio.js";

const CARDS_AT_ONCE = 50;

/** The library as it was last heard of. It fires `change` when it hears more. */
export class Shelf extends EventTarget {
  /** @type {Index} */
  index = { takes: [], bin: [], trouble: "" };
  /** Each take's card, with the version that it was asked for at. @type {Map<string, {card: Card, version: string}>} */
  cards = new Map();
  /** Whether a take's card is wanted before the others. @type {(entry: Entry) => boolean} */
  isUrgent = () => false;
  /** The take that has just been put back, until the wall has shown it. @type {string | undefined} */
  returning;
  #asked = 0;
  #isReading = false;

  /** Ask how the takes stand, and start fetching the cards of any that have changed. @returns {Promise<Refusal>} */
  async refresh() {
    const asked = ++this.#asked;
    const answer = /** @type {Index & Refusal} */ (await ask("studio/library"));
    if (answer.fault || asked !== this.#asked) return answer;
    this.index = answer;
    const here = new Set(answer.takes.map(({ take }) => take));
    for (const take of this.cards.keys()) if (!here.has(take)) this.cards.delete(take);
    this.dispatchEvent(new Event("change"));
    this.#readCards();
    return answer;
  }

  /**
   * Post a change, and then show the library as it is, whether or not the change was made.
   * @template T
   * @param {string} route
   * @param {object} body
   * @returns {Promise<T & Refusal>}
   */
  async change(route, body) {
    const answer = await ask(`studio/library/${route}`, body);
    await this.refresh();
    return /** @type {T & Refusal} */ (answer);
  }

  async #readCards() {
    if (this.#isReading) return;
    this.#isReading = true;
    while (await this.#readSomeCards()) await restIfPastTheWindow();
    this.#isReading = false;
  }

  /** Fetch some of the cards that are missing or out of date. Returns whether any came. */
  async #readSomeCards() {
    const stale = this.index.takes.filter(({ take, version }) => this.cards.get(take)?.version !== version);
    const wanted = [...new Set([...stale.filter(this.isUrgent), ...stale])].slice(0, CARDS_AT_ONCE);
    if (!wanted.length) return false;
    const versions = new Map(wanted.map(({ take, version }) => [take, version]));
    const { cards = [] } = /** @type {{cards?: Card[]}} */ (
      await ask("studio/library/cards", { takes: [...versions.keys()] })
    );
    for (const card of cards) this.cards.set(card.take, { card, version: versions.get(card.take) ?? "" });
    this.dispatchEvent(new Event("change"));
    return cards.length > 0;
  }
}
