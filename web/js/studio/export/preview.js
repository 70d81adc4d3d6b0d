/**
 * Draw one moment of a take as an export would show it: in its shape, with its camera, its tags and its title.
 *
 * @import { Art } from "theater/art/loader.js"
 * @import { Presentation } from "theater/stage/display.js"
 * @import { Size } from "theater/stage/frame.js"
 * @typedef {{t: number, size: Size, presentation: Presentation}} Still
 */
import { Painter } from "theater/painter.js";
import { Timeline } from "theater/timeline.js";
import { loadArt } from "theater/art/loader.js";
import { make } from "theater/page/dom.js";
import { Feed, fetchPicture } from "theater/page/feed.js";
import { frameFor, zoomToFill } from "theater/stage/frame.js";
import { artScale } from "theater/stage/lenses.js";
import { scene } from "theater/stage/scene.js";

/** The picture of a take that stands beside the form. */
export class Preview {
  #stage = Object.assign(make("div", "stage"), { ariaHidden: "true" });
  element = Object.assign(make("div", "poster", this.#stage), { role: "img", ariaLabel: "How it will look" });
  /** Settles when the take has arrived, as far as it had been played when the page was opened. @type {Promise<void>} */
  #arrived;
  #painter = new Painter(this.#stage);
  /** @type {Timeline | undefined} */
  #timeline;
  /** The art that is cut out for each shape of frame. @type {Map<string, Promise<Art>>} */
  #arts = new Map();
  /** @type {Still | undefined} */
  #still;
  #take;

  /** @param {string} take @param {number} seconds How long it runs. */
  constructor(take, seconds) {
    this.#take = take;
    this.#arrived = new Promise((resolve) => {
      const feed = new Feed(take, (message) => {
        if (message.house) this.#timeline = new Timeline(message.house);
        this.#timeline?.add(message);
      });
      const timer = setInterval(() => {
        if (!["complete", "unknown"].includes(feed.state) && (this.#timeline?.end ?? -1) < seconds) return;
        clearInterval(timer);
        resolve();
      }, 50);
    });
    new ResizeObserver(() => this.#still && this.show(this.#still)).observe(this.element);
  }

  /** Draw a still, unless another is asked for before it is ready. @param {Still} still */
  async show(still) {
    this.#still = still;
    const { t, size, presentation } = still;
    const shape = `${size.width / size.height}`;
    if (this.element.style.getPropertyValue("--shape") !== shape) this.#painter.paint([]);
    this.element.style.setProperty("--shape", shape);
    await this.#arrived;
    const [timeline, frame] = [this.#timeline, frameFor(size)];
    const box = this.element.getBoundingClientRect();
    if (!timeline || !box.width || still !== this.#still) return;
    try {
      if (!this.#arts.has(shape)) {
        const { zoom, closeness } = artScale(frame);
        const density = Math.min(zoomToFill(box, frame) * zoom * devicePixelRatio, 1);
        this.#arts.set(shape, loadArt(timeline.play, (name) => fetchPicture(name, this.#take), density, { closeness }));
      }
      const art = /** @type {Art} */ (await this.#arts.get(shape));
      const items = await art.sharp(() => scene(timeline, t, art, { frame, presentation }));
      if (still !== this.#still) return;
      this.#painter.resize({ width: box.width, height: box.width * size.height / size.width });
      this.#painter.paint(items);
    } catch {
      this.#arts.delete(shape); // with the studio out of reach, the curtain stays down until the next try
    }
  }
}
