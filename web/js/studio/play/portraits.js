/**
 * Draw a play's parts, props and places on canvases, from the same cutouts that the stage uses.
 *
 * @import { Play } from "theater/shared.js"
 * @import { Cutout } from "theater/art/cutouts.js"
 * @import { Store } from "theater/art/store.js"
 * @import { Item, Moment } from "theater/stage/display.js"
 * @typedef {Omit<Play, "beats">} Staged A play without its beats.
 * @typedef {(moment: Moment, width: number, height: number) => Item[]} Subject What a canvas shows, in stage units.
 */
import { chain, scale, shift } from "theater/maths.js";
import { Timeline } from "theater/timeline.js";
import { loadArt } from "theater/art/loader.js";
import { sizeOf } from "theater/art/sizes.js";
import { browserStore } from "theater/art/store.js";
import { fetchWithToken, withQuery } from "theater/page/studio.js";
import { place, PLAIN } from "theater/stage/display.js";
import { WIDE_FRAME } from "theater/stage/frame.js";
import { AT_REST } from "theater/stage/joints.js";
import { pose } from "theater/stage/rig.js";

/** How many units of the stage a canvas is from top to bottom, and how far down it the feet are. */
const [DOWN, FEET] = [560, 530];
/** A canvas's pixels to a unit of the stage. */
const DENSITY = Math.min(devicePixelRatio, 2) * 0.36;

/** Show some parts side by side, at a scale that fits the play's largest. @type {(...ids: string[]) => Subject} */
export const parts = (...ids) => (moment, width) => {
  const { play } = moment.timeline;
  const size = 1 / Math.max(1, ...Object.keys(play.puppets).map((id) => sizeOf(play, id)));
  return ids.flatMap((puppet, index) => {
    const facing = index > (ids.length - 1) / 2 ? -1 : 1;
    const stance = { puppet, poses: [], x: 0, y: 0, facing, joints: { ...AT_REST }, marks: [], speaking: 0 };
    const x = width / 2 + (index - (ids.length - 1) / 2) * Math.min(width / ids.length, 380);
    return pose(moment, stance, { x, y: FEET, size }).items;
  });
};

/** Show a prop, as large as fits. @type {(id: string) => Subject} */
export const prop = (id) => ({ art }, width, height) => {
  const cutout = art.prop(id, null);
  const zoom = Math.min(2.6, width * 0.8 / cutout.width, height * 0.8 / cutout.height);
  const matrix = chain(shift(width / 2, height / 2), scale(zoom), shift(-cutout.width / 2, -cutout.height / 2));
  return place(id, cutout, matrix, { only: cutout.pieces.map(({ name }) => name).filter((name) => name !== "lying") });
};

/** Show a backdrop, filling the canvas. @type {(name: string | null) => Subject} */
export const backdrop = (name) => ({ art }, width, height) => {
  const cutout = art.backdrop(name);
  const zoom = Math.max(width / cutout.width, height / cutout.height);
  const matrix = chain(shift(width / 2, height / 2), scale(zoom), shift(-cutout.width / 2, -cutout.height / 2));
  return place("backdrop", cutout, matrix);
};

/** Make a canvas for a portrait. @param {number} aspect Its width, as a multiple of its height. */
export function portraitCanvas(aspect) {
  const size = { width: Math.round(DOWN * aspect * DENSITY), height: Math.round(DOWN * DENSITY) };
  return Object.assign(document.createElement("canvas"), size, { className: "portrait", ariaHidden: "true" });
}

/** The latest request to draw on each canvas, so that a slow one cannot cover it. @type {WeakMap<object, object>} */
const latest = new WeakMap();
/** Portraits are drawn in turn. A chosen one has a queue of its own, so that it never waits for the rest. */
const queues = { chosen: Promise.resolve(), rest: Promise.resolve() };

/** @type {Map<string | undefined, Promise<Cutout>>} */
const cutouts = new Map();
/** One part's look can change the others', so all are drawn again. This makes that free for the rest. @type {Store} */
const store = {
  ...browserStore,
  get(key, bake) {
    const cutout = cutouts.get(key) ?? browserStore.get(key, bake);
    if (key) cutouts.set(key, cutout);
    return cutout;
  },
};

/**
 * Get ready to draw a play. Returns a function that draws subjects on a canvas, from back to front.
 * @param {string} name The play's name in the studio.
 * @param {Staged} play
 */
export function portraitist(name, play) {
  /** @param {string} file */
  async function fetchPicture(file) {
    const path = file.startsWith("stock:") ? `art/${file}` : withQuery("studio/plays/picture", { name, file });
    const response = await fetchWithToken(path);
    if (!response.ok) throw new Error(`${file} cannot be had.`);
    return response.blob();
  }
  const timeline = new Timeline({ take: "", prompter: "off", play: { ...play, beats: [] } });
  const loading = loadArt(timeline.play, fetchPicture, DENSITY, { store }).catch(() => {});
  const still = { timeline, frame: WIDE_FRAME, presentation: PLAIN, t: 0, idle: 0, waiting: false, calm: true };

  /** @param {HTMLCanvasElement} canvas @param {Subject[]} subjects */
  async function paint(canvas, subjects) {
    if (latest.get(canvas) !== subjects) return;
    const art = await loading;
    if (!art) return; // the fonts could not be fetched
    const draw = () => subjects.flatMap((subject) => subject({ ...still, art }, canvas.width / DENSITY, DOWN));
    const items = await art.sharp(draw).catch(() => []); // with the studio out of reach, the cloth stays bare
    if (latest.get(canvas) !== subjects) return;
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.resetTransform();
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.imageSmoothingQuality = "high";
    for (const { picture, matrix } of items) {
      context.setTransform(...chain(scale(DENSITY), matrix));
      if (picture?.image) context.drawImage(picture.image, picture.x, picture.y, picture.width, picture.height);
    }
    canvas.ariaBusy = null;
  }

  /** @param {HTMLCanvasElement} canvas @param {Subject[]} subjects */
  return (canvas, ...subjects) => {
    latest.set(canvas, subjects);
    canvas.ariaBusy = "true";
    const queue = canvas.closest('[aria-pressed="true"]') ? "chosen" : "rest";
    queues[queue] = queues[queue].then(() => paint(canvas, subjects)).catch(reportError);
  };
}

/**
 * Call `show` once, when an element is about to scroll into view.
 * @param {Element} element
 * @param {() => unknown} show
 */
export function whenNear(element, show) {
  const watcher = new IntersectionObserver((sightings) => {
    if (!sightings.some(({ isIntersecting }) => isIntersecting)) return;
    watcher.disconnect();
    show();
  }, { rootMargin: "300px" });
  watcher.observe(element);
}
