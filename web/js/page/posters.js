/**
 * Draw a take's poster, which is the stage itself at one moment, drawn small.
 *
 * @import { Clip, Play } from "theater/shared.js"
 * @typedef {{play: Omit<Play, "beats">, t: number, clips: Clip[]}} Poster
 */
import { Painter } from "theater/painter.js";
import { Timeline } from "theater/timeline.js";
import { loadArt } from "theater/art/loader.js";
import { make } from "theater/page/dom.js";
import { HEIGHT, WIDTH } from "theater/stage/display.js";
import { scene } from "theater/stage/scene.js";

/**
 * Fill an element with a poster, which is drawn only when it is about to scroll into view.
 * @param {HTMLElement} frame
 * @param {Poster} poster
 * @param {(name: string) => Promise<Blob>} fetchPicture
 */
export function showPoster(frame, { play, t, clips }, fetchPicture) {
  const stage = frame.appendChild(make("div", "stage"));
  stage.ariaHidden = "true";
  const watcher = new IntersectionObserver(async (sightings) => {
    if (!sightings.some(({ isIntersecting }) => isIntersecting)) return;
    watcher.disconnect();
    const density = Math.min(frame.clientWidth * devicePixelRatio / WIDTH, 1);
    const timeline = new Timeline({ take: "", prompter: "off", play: { ...play, beats: [] } });
    timeline.addClips(clips);
    const items = await loadArt(timeline.play, fetchPicture, density)
      .then((art) => art.sharp(() => scene(timeline, t, art))).catch(() => {});
    if (!items) return; // with the stage out of reach, the curtain stays down
    const painter = new Painter(stage);
    new ResizeObserver(([{ contentRect: { width } }]) => {
      painter.resize({ width, height: width * HEIGHT / WIDTH });
      painter.paint(items);
    }).observe(frame);
  }, { rootMargin: "400px" });
  watcher.observe(frame);
}
