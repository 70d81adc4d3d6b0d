/**
 * A poster is the stage itself at one moment, drawn small when it scrolls into view.
 *
 * @import { Clip, Play } from "theater/timeline.js"
 * @typedef {{play: Play, t: number, clips: Clip[]}} Poster
 */
import { Painter } from "theater/painter.js";
import { Timeline } from "theater/timeline.js";
import { loadKit } from "theater/art/kit.js";
import { needsOf } from "theater/art/needs.js";
import { make } from "theater/player/dom.js";
import { WIDTH } from "theater/stage/display.js";
import { scene } from "theater/stage/scene.js";

/** @param {HTMLElement} frame @param {Poster} poster @param {(name: string) => Promise<Blob>} fetchPicture */
export function hangPoster(frame, { play, t, clips }, fetchPicture) {
  const stage = frame.appendChild(make("div", "stage"));
  stage.ariaHidden = "true";
  new ResizeObserver(() => stage.style.scale = String(frame.clientWidth / WIDTH)).observe(frame);
  const watcher = new IntersectionObserver(async (sightings) => {
    if (!sightings.some(({ isIntersecting }) => isIntersecting)) return;
    watcher.disconnect();
    const density = Math.min(frame.clientWidth * devicePixelRatio / WIDTH, 1);
    const timeline = new Timeline({ take: "", prompter: "", play });
    timeline.hold(clips);
    const kit = loadKit(play, fetchPicture, density, { needs: () => needsOf(timeline, t, t) });
    const drawn = await kit.catch(() => {}); // with the stage out of reach, the curtain stays down
    if (drawn) new Painter(stage).paint(scene(timeline, t, drawn));
  }, { rootMargin: "400px" });
  watcher.observe(frame);
}
