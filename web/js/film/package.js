/**
 * The take that is packed inside a one-file page. `stage_server/export/page.py` writes it.
 *
 * @import { House, Message } from "theater/timeline.js"
 */
import { pictureIn } from "theater/art/packed.js";
import { byId } from "theater/player/dom.js";

/** @type {{start: number, end: number, view: string | null, art: Record<string, string>, messages: Message[]}} */
export const packed = JSON.parse(byId("packed").textContent ?? "");
export const house = /** @type {House} */ (packed.messages[0].house);

/** @param {string} name */
export const packedPicture = (name) => pictureIn(packed.art, name);
