/**
 * The page while it is being filmed. It has no clock: `stage_server/export/filmed_page.py` asks it for what it needs.
 *
 * @import { Art } from "theater/art/loader.js"
 */
import { chain, scale, shift } from "theater/maths.js";
import { Painter } from "theater/painter.js";
import { LAYER_LENGTH } from "theater/shared.js";
import { Timeline } from "theater/timeline.js";
import { loadArt } from "theater/art/loader.js";
import { needsOf } from "theater/art/needs.js";
import { prepareImage } from "theater/art/paper.js";
import { castSheet } from "theater/film/cast_sheet.js";
import { diskStore, restore } from "theater/film/disk_store.js";
import { LayerEncoder } from "theater/film/layers.js";
import { LARGEST_POST, post } from "theater/film/posting.js";
import { byId } from "theater/page/dom.js";
import { packed, packedPicture, takeInfo } from "theater/page/packed_take.js";
import { Backstage } from "theater/player/backstage.js";
import { mixdown, ownMusicLevels } from "theater/sound/mix.js";
import { forgetSamples } from "theater/sound/samples.js";
import { frameFor, zoomToFill } from "theater/stage/frame.js";
import { artScale } from "theater/stage/lenses.js";
import { scene } from "theater/stage/scene.js";

const timeline = new Timeline(takeInfo);
for (const message of packed.messages) timeline.add(message);
const pixels = { width: innerWidth, height: innerHeight };
const painter = new Painter(byId("stage"));
const backstage = new Backstage(timeline, () => {});
const encoder = new LayerEncoder(pixels);

backstage.open = true;
const inset = byId("frame").getBoundingClientRect();
/** The left, top, right and bottom of the gap in the backstage view through which the stage shows. */
const hole = [inset.left, inset.top, inset.right, inset.bottom].map(Math.round);

/**
 * Work out how the picture fills a rectangle of the film: its frame, and the matrix from that to the film's pixels.
 * @param {{left: number, top: number, width: number, height: number}} box
 */
function filling(box) {
  const frame = frameFor(box);
  const zoom = zoomToFill(box, frame);
  return { box, frame, zoom, toPixels: chain(shift(Math.round(box.left), Math.round(box.top)), scale(zoom)) };
}

const pictures = { stage: filling({ left: 0, top: 0, ...pixels }), backstage: filling(inset) };

/** @type {Art} */
let art;
/** A token that is replaced whenever the backstage panels change, so that only then is a screenshot taken of them. */
let backstageVersion = {};

/** @param {number} t */
const viewAt = (t) => (packed.view ?? timeline.at(t, "view")?.name) === "backstage" ? "backstage" : "stage";

/** @param {number} t */
function itemsAt(t) {
  const choices = { frame: pictures[viewAt(t)].frame, presentation: packed.presentation };
  if (packed.view !== "cast") return scene(timeline, t, art, choices);
  return castSheet({ timeline, art, ...choices, t, idle: t, waiting: false, calm: true });
}

/** Encode the frame at `t` as the numbers of its layers. @param {number} t */
async function layersAt(t) {
  const view = viewAt(t);
  const layers = encoder.layers(await art.sharp(() => itemsAt(t)), pictures[view].toPixels);
  if (view === "stage") return layers;
  backstage.open = true;
  if (backstage.draw(t)) backstageVersion = {};
  return [
    ...layers,
    ...encoder.layer(encoder.bitmap(backstageVersion, 1, pixels, () => ({ about: { t, hole }, data: [] })), scale(1)),
  ];
}

/** What Python calls. Small answers are returned, and large ones are posted. */
const film = {
  /** Get ready to draw. A cutout is loaded when a frame first shows it. */
  async open() {
    const { frame, zoom } = pictures[packed.view === "backstage" ? "backstage" : "stage"];
    const { zoom: widest, closeness } = artScale(frame);
    art = await loadArt(takeInfo.play, packedPicture, zoom * widest, { closeness, store: diskStore });
    // Loading these side by side is quicker than finding them missing one after another.
    if (packed.presentation.camera === "wide") await art.prepare(needsOf(timeline, packed.start, packed.start));
  },

  /** List the pictures that were wanted and could not be drawn. */
  undrawable: () => art.undrawable.filter((name) => Object.hasOwn(packed.art, name)),

  restore,

  /** Load the cutouts that the frames at these times show, and bake any that are not kept. @param {number[]} times */
  async load(times) {
    for (const t of times) await art.sharp(() => itemsAt(t));
  },

  /**
   * Post the layers of the frames at these times. Return how many each has, and the bitmaps that they use.
   * @param {number[]} times
   */
  async lists(times) {
    const lists = [];
    for (const t of times) lists.push(await layersAt(t));
    const used = new Set();
    for (const list of lists) for (let at = 0; at < list.length; at += LAYER_LENGTH) used.add(list[at]);
    await post([new Float32Array(lists.flat())]);
    return [lists.map((list) => list.length / LAYER_LENGTH), [...used]];
  },

  /**
   * Post the pixels of as many of these bitmaps as fit in one post, and return a description of each.
   * @param {number[]} numbers
   */
  async sprites(numbers) {
    const made = [];
    let bytes = 0;
    for (const number of numbers) {
      made.push(encoder.make(number));
      bytes += made[made.length - 1].data[0]?.byteLength ?? 0;
      if (bytes > LARGEST_POST) break;
    }
    await post(made.flatMap(({ data }) => data));
    return made.map(({ about }) => about);
  },

  /**
   * Set the page for a screenshot at `t`, with an empty stage if only the backstage panels are wanted.
   * @param {number} t
   * @param {boolean} panelsOnly
   */
  async paint(t, panelsOnly) {
    const view = viewAt(t);
    document.body.style.opacity = "";
    backstage.open = view === "backstage";
    if (backstage.draw(t)) backstageVersion = {};
    painter.resize(pictures[view].box);
    const items = panelsOnly ? [] : await art.sharp(() => itemsAt(t));
    await Promise.all(items.map(({ picture }) => picture && prepareImage(picture)));
    painter.paint(items);
    await Promise.all([...byId("stage").querySelectorAll("img")].map((image) => image.decode()));
  },

  /**
   * Post the samples of the soundtrack between two times. If the film has the user's own music, the level that it
   * should have at each sample comes after them.
   * @param {number} from
   * @param {number} to
   */
  async sound(from, to) {
    const { music, end } = packed;
    const samples = mixdown(timeline, from, to, { band: music === "band", end });
    if (to > end - 0.1) forgetSamples(); // the sound is made once, from first to last
    await post(music === "own" ? [samples, ownMusicLevels(timeline, from, to, end)] : [samples]);
  },
};

Object.assign(globalThis, { film });
