/**
 * Show the takes behind a report: their posters, and a player for them.
 *
 * @import { Poster } from "theater/page/posters.js"
 * @import { Show } from "theater/player/show.js"
 */
import { button, byId, make, setText } from "theater/page/dom.js";
import { fetchPicture } from "theater/page/feed.js";
import { bytesOf, pictureIn } from "theater/page/packed_art.js";
import { showPoster } from "theater/page/posters.js";
import { packed } from "theater/reports/data.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("close-up"));
/** @type {Map<string, HTMLElement>} */
const posters = new Map();
/**
 * The player of the take last watched. It is kept, since cutting out its puppets took seconds.
 * @type {{take: string, frame: HTMLIFrameElement, show: Promise<Show>} | undefined}
 */
let player;

dialog.onclose = () => player?.show.then((show) => show.playhead.playing = false);
dialog.addEventListener("click", ({ target, offsetX, offsetY }) => {
  const outside = offsetX < 0 || offsetY < 0 || offsetX > dialog.offsetWidth || offsetY > dialog.offsetHeight;
  if (target === dialog && outside) dialog.close();
});

/** Show some content in the dialog, over the report. @param {string} title @param {Node[]} content */
export function closeUp(title, ...content) {
  setText(byId("close-up-title"), title);
  byId("close-up-body").replaceChildren(...content);
  if (player) player.frame.style.display = "none";
  if (!dialog.open) dialog.showModal();
}

/** Say whether a take can be played from this page. A file holds only some of them. @param {string} take */
export const canWatch = (take) => !packed || Object.hasOwn(packed.takes, take);

/**
 * Play a take: in the dialog if this page is a file, and otherwise in a new tab.
 * @param {string} take
 * @param {string} title
 * @param {number} [event] Where to start.
 */
export async function watch(take, title, event) {
  if (!packed) return void open(`./?${new URLSearchParams({ take })}`, "_blank");
  closeUp(title);
  if (player?.take !== take) {
    player?.frame.remove();
    const frame = dialog.appendChild(Object.assign(document.createElement("iframe"), { title: "The take" }));
    frame.allow = "autoplay; fullscreen";
    player = { take, frame, show: load(frame, packed, take) };
  }
  const { frame, show } = player;
  frame.style.display = "";
  const { timeline, playhead, navigation } = await show;
  const row = timeline.rows.find(({ id }) => id === event);
  playhead.playing = dialog.open;
  navigation.event(row ?? { t: 0 });
  frame.focus();
}

/**
 * Put the player in a frame with one of the packed takes, and return its show.
 * @param {HTMLIFrameElement} frame
 * @param {NonNullable<typeof packed>} all
 * @param {string} take
 * @returns {Promise<Show>}
 */
async function load(frame, { takes, art, player: [before, after] }, take) {
  const bytes = bytesOf(takes[take].messages);
  const messages = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  const json = JSON.stringify({ start: 0, end: takes[take].end, view: null, art, messages });
  frame.srcdoc = before + json.replaceAll("<", "\\u003c") + after;
  await new Promise((loaded) => frame.onload = loaded);
  frame.contentWindow?.addEventListener("keydown", closeOnEscape);
  return /** @type {any} */ (frame.contentWindow).theater;
}

/**
 * Close the dialog if Escape is pressed in the player's frame, whose keys never reach the dialog itself.
 * In full screen, Escape only leaves that.
 * @param {KeyboardEvent} key
 */
function closeOnEscape(key) {
  if (key.key === "Escape" && !key.defaultPrevented && !document.fullscreenElement) dialog.close();
}

/**
 * Get the button that shows a take's poster and plays the take. It is drawn once, however often the page is.
 * @param {string} take
 * @param {string} title
 * @param {Poster} [poster]
 */
export function posterOf(take, title, poster) {
  if (!poster) return make("div", "poster");
  if (!posters.has(take)) {
    const frame = Object.assign(button("", `Watch ${title}`, () => watch(take, title)), { className: "poster" });
    showPoster(frame, poster, (name) => packed ? pictureIn(packed.art, name) : fetchPicture(name, take));
    posters.set(take, frame);
  }
  return /** @type {HTMLElement} */ (posters.get(take));
}
