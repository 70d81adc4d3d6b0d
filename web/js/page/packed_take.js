/**
 * The take that is packed inside a one-file page. `stage_server/export/page.py` writes it.
 *
 * @import { TakeInfo } from "theater/shared.js"
 * @import { Message } from "theater/timeline.js"
 * @import { Presentation } from "theater/stage/display.js"
 */
import { byId } from "theater/page/dom.js";
import { pictureIn } from "theater/page/packed_art.js";

/**
 * The stretch of the take to show, the view if one was chosen, the choices about the picture, which music
 * plays, the user's own as an MP3 in base 64 if the page is to play it, the pictures as data URLs, and the messages.
 * @type {{start: number, end: number, view: string | null, presentation: Presentation,
 *   music: "band" | "off" | "own", mp3?: string, art: Record<string, string>, messages: Message[]}}
 */
export const packed = JSON.parse(byId("packed").textContent ?? "");
/** The take's id, its play and its prompter's mode. */
export const takeInfo = /** @type {TakeInfo} */ (packed.messages[0].house);

/** Get one of the take's pictures. Rejects if it is missing. @param {string} name */
export const packedPicture = (name) => pictureIn(packed.art, name);
