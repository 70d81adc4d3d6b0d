/**
 * Show one finished export: the video or the picture itself, and its Download button.
 *
 * @import { KindName } from "theater/studio/export/kinds.js"
 * @typedef {{id: string, take: string, title: string, kind: KindName, seconds: number, size: [number, number] | null,
 *   warnings: string[], name: string, bytes: number, made_at: number}} Finished
 */
import { link, make } from "theater/page/dom.js";
import { clock } from "theater/page/wording.js";
import { KINDS } from "theater/studio/export/kinds.js";

/** The address of an export's file. It needs no token, and opens nothing else. @param {Finished} made */
const addressOf = ({ id }) => `exports/${id}`;

/** Say what an export is, as in "Film · 3:00 · 1920×1080 · 41.2 MB". @param {Finished} made */
export function factsOf({ kind, seconds, size, bytes }) {
  const weight = bytes > 1e5 ? `${(bytes / 1e6).toFixed(1)} MB` : `${Math.ceil(bytes / 1e3)} kB`;
  return [KINDS[kind].label, seconds && clock(Math.max(seconds, 1)), size?.join("×"), weight].filter(Boolean)
    .join(" · ");
}

/** Make an export's Download button. @param {Finished} made @param {string} className */
export const downloadLink = (made, className) =>
  Object.assign(link("Download", addressOf(made), className), {
    download: made.name,
    ariaLabel: `Download ${made.name}`,
  });

/** Make what shows an export, or nothing for a page, which must not run here. @param {Finished} made */
export function mediaOf(made) {
  const src = addressOf(made);
  if (made.kind === "page") return;
  if (made.kind === "loop" || made.kind === "thumbnail") return Object.assign(new Image(), { src, alt: made.name });
  const video = document.createElement("video");
  return Object.assign(video, { src, controls: true, playsInline: true, preload: "metadata", ariaLabel: made.name });
}

/** Make the words and the button that go under an export. @param {Finished} made */
export function captionOf(made) {
  const notes = [...made.warnings, ...made.kind === "page" ? ["Download it, and open it in any browser."] : []];
  const about = [factsOf(made), ...notes].map((words) => make("p", "hint", words));
  return [make("div", "", make("p", "", made.name), ...about), downloadLink(made, "button main")];
}
