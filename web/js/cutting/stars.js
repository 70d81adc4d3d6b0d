/**
 * The starred lines. The studio stores them beside the takes, and elsewhere the browser keeps them.
 *
 * @import { EventRef } from "theater/cutting/draft.js"
 * @import { Refusal } from "theater/page/studio.js"
 * @typedef {{event: EventRef, starred: boolean}} Starring
 * @typedef {{stars: EventRef[]} & Refusal} Answer
 */
import { sameEvent } from "theater/cutting/draft.js";
import { browserStars, carryOverStars, STARS_KEY } from "theater/page/browser_stars.js";
import { recallJson, store } from "theater/page/stored.js";
import { ask, inStudio } from "theater/page/studio.js";
import { tell, toast } from "theater/page/toast.js";

/** Where changes wait until the studio has stored them, so that none is lost while it is being started again. */
const UNSENT_KEY = "hermes-puppet-theater/unsent-stars/1";
const RETRY_MILLISECONDS = 2000;

/** Return the stars as they are after a change. @param {EventRef[]} stars @param {Starring} change */
function changed(stars, { event, starred }) {
  const others = stars.filter((star) => !sameEvent(star, event));
  return starred ? [...others, event] : others;
}

/** @returns {Starring[]} */
const unsent = () => recallJson(UNSENT_KEY) ?? [];

/** Say whether a request failed only because the studio is away, or has a new token. @param {Refusal} answer */
const isAway = ({ status }) => status === 0 || status === 401;

/** Knows which lines are starred. It fires `change` when that changes, here or in another tab. */
export class Stars extends EventTarget {
  /** The stars that the studio last said that it has. @type {EventRef[]} */
  #stored = [];
  /** @type {EventRef[]} */
  #all = inStudio ? [] : browserStars();
  #isCarriedOver = false;
  #timer = 0;

  constructor() {
    super();
    addEventListener("storage", ({ key }) => (key === STARS_KEY || key === UNSENT_KEY) && this.#update());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#update());
    if (!inStudio) return;
    document.body.append(toast);
    addEventListener("focus", () => this.#update()); // another browser may have changed them
    this.#update();
  }

  /** Say whether an event is starred. @param {EventRef} event */
  has(event) {
    return this.#all.some((other) => sameEvent(other, event));
  }

  /** Star an event, or take its star away. @param {EventRef} event */
  toggle({ take, digest, id, place }) {
    const event = { take, digest, id, place };
    const change = { event, starred: !this.has(event) };
    if (inStudio) store(UNSENT_KEY, JSON.stringify([...unsent(), change]));
    else store(STARS_KEY, JSON.stringify(changed(browserStars(), change)));
    this.#update();
  }

  /** Show the stars as this browser knows them, and in the studio go on to exchange them with it. */
  #update() {
    this.#show();
    // One tab sends at a time, so that changes arrive in the order in which they were made.
    if (inStudio) navigator.locks.request(UNSENT_KEY, () => this.#exchange());
  }

  #show() {
    this.#all = inStudio ? unsent().reduce(changed, this.#stored) : browserStars();
    this.dispatchEvent(new Event("change"));
  }

  /** Send each change that is waiting, or else just ask for the stars. If the studio is away, try again soon. */
  async #exchange() {
    clearTimeout(this.#timer);
    if (!this.#isCarriedOver) await carryOverStars();
    do {
      const [change] = unsent();
      const answer = /** @type {Answer} */ (await ask(`studio/library/${change ? "star" : "stars"}`, change));
      if (isAway(answer)) return void (this.#timer = setTimeout(() => this.#update(), RETRY_MILLISECONDS));
      this.#isCarriedOver ||= !answer.fault;
      this.#stored = answer.stars ?? this.#stored;
      if (change) store(UNSENT_KEY, JSON.stringify(unsent().slice(1)));
      if (change && answer.fault) tell(answer.fault);
      this.#show();
    } while (unsent().length);
  }
}
