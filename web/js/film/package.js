/**
 * The take that is packed inside a one-file page. `stage_server/film/page.py` writes it.
 *
 * @import { House, Message } from "theater/timeline.js"
 */
import { byId } from "theater/player/dom.js";

/** @type {{start: number, end: number, view: string | null, art: Record<string, string>, messages: Message[]}} */
export const packed = JSON.parse(byId("packed").textContent ?? "");
export const house = /** @type {House} */ (packed.messages[0].house);

/** @param {string} name */
export function packedPicture(name) {
  if (!Object.hasOwn(packed.art, name)) return Promise.reject(new Error(`The picture ${name} is missing.`));
  const [type, , data] = packed.art[name].slice("data:".length).split(/[;,]/);
  const text = atob(data);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return Promise.resolve(new Blob([bytes], { type }));
}
