/**
 * The take that is packed inside a one-file page. `stage_server/export/page.py` writes it.
 *
 * @import { TakeInfo } from "theater/shared.js"
 * @import { Message } from "theater/timeline.js"
 */
import { byId } from "theater/page/dom.js";
import { pictureIn } from "theater/page/packed_art.js";

/** @type {{start: number, end: number, view: string | null, art: Record<string, string>, messages: Message[]}} */
export const packed = JSON.parse(byId("packed").textContent ?? "");
export const takeInfo = /** @type {TakeInfo} */ (packed.messages[0].house);

/** @param {string} name */
export const packedPicture = (name) => pictureIn(packed.art, name);
