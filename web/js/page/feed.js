/**
 * Fetch things from the stage's server: a take's messages, the list of takes, and pictures.
 *
 * @import { Message } from "theater/timeline.js"
 * @typedef {"connecting" | "open" | "lost" | "complete" | "unknown"} FeedState
 */
import { COMPLETE, NO_SUCH_TAKE } from "theater/shared.js";

/** The version of the bundled files, which the server puts in their addresses so that the browser may keep them. */
const VERSION = import.meta.url.match(/\/web@(\w+)\//)?.[1] ?? "";

/**
 * Receives a take's messages from the stage's WebSocket. If the connection drops it is made again from where it had got
 * to, so each message arrives once and in order.
 */
export class Feed {
  /** How the connection stands. It is `unknown` if the stage has no such take. @type {FeedState} */
  state = "connecting";
  #count = 0;
  #failures = 0;
  #take;
  #receive;

  /**
   * @param {string | null} take Null for the newest.
   * @param {(message: Message) => void} receive
   */
  constructor(take, receive) {
    this.#take = take;
    this.#receive = receive;
    this.#connect();
  }

  #connect() {
    const query = new URLSearchParams({
      skip: String(this.#count),
      ...(this.#take === null ? {} : { take: this.#take }),
    });
    const socket = new WebSocket(new URL(`ws?${query}`, location.href.replace(/^http/, "ws")));
    socket.onopen = () => {
      this.state = "open";
      this.#failures = 0;
    };
    socket.onmessage = ({ data }) => {
      /** @type {Message} */
      const message = JSON.parse(data);
      this.#take = message.house?.take ?? this.#take;
      this.#count++;
      this.#receive(message);
    };
    socket.onclose = ({ code }) => {
      if (code === COMPLETE) {
        this.state = "complete";
      } else if (code === NO_SUCH_TAKE && this.#take !== null) {
        // A take that was asked for by name will not appear later. The newest may not have opened yet.
        this.state = "unknown";
      } else {
        this.state = "lost";
        setTimeout(() => this.#connect(), Math.min(200 * 2 ** this.#failures++, 3000));
      }
    };
  }
}

/**
 * Fetch the ids of the takes at this address, oldest first. There are none if the stage is out of reach.
 * @returns {Promise<string[]>}
 */
export const listTakes = () => fetch("takes").then((response) => response.json()).catch(() => []);

/**
 * Fetch a picture by the name that a play has for it. Rejects if it is missing.
 * @param {string} name
 * @param {string} [take] Whose own art it may be.
 */
export async function fetchPicture(name, take) {
  const query = new URLSearchParams(name.startsWith("stock:") ? { version: VERSION } : take ? { take } : {});
  const response = await fetch(`art/${encodeURIComponent(name)}?${query}`);
  if (!response.ok) throw new Error(`The picture ${name} is missing.`);
  return response.blob();
}
