/**
 * The page while it is being filmed. It has no clock: `stage_server/export/film_tab.py` asks it for what it needs.
 *
 * @import { Kit } from "theater/art/kit.js"
 */
import { chain, scale, shift } from "theater/maths.js";
import { Painter } from "theater/painter.js";
import { Timeline } from "theater/timeline.js";
import { loadKit } from "theater/art/kit.js";
import { needsOf } from "theater/art/needs.js";
import { print } from "theater/art/paper.js";
import { lineUp } from "theater/film/lineup.js";
import { house, packed, packedPicture } from "theater/film/package.js";
import { LAYER_LENGTH, Sheets } from "theater/film/sheets.js";
import { Backstage } from "theater/player/backstage.js";
import { byId } from "theater/player/dom.js";
import { forgetSamples, mixdown } from "theater/sound/score.js";
import { HEIGHT, WIDTH } from "theater/stage/display.js";
import { scene } from "theater/stage/scene.js";

document.body.classList.add("filmed");
const timeline = new Timeline(house);
for (const message of packed.messages) timeline.add(message);
const frame = { width: innerWidth, height: innerHeight };
const [painter, backstage, sheets] = [new Painter(byId("stage")), new Backstage(timeline, () => {}), new Sheets(frame)];

backstage.open = true;
const inset = byId("frame").getBoundingClientRect();
const hole = [Math.ceil(inset.left), Math.ceil(inset.top), Math.floor(inset.right), Math.floor(inset.bottom)];
const zooms = { stage: Math.max(frame.width / WIDTH, frame.height / HEIGHT), backstage: inset.width / WIDTH };
const cameras = {
  stage: scale(zooms.stage),
  backstage: chain(shift(Math.round(inset.left), Math.round(inset.top)), scale(zooms.backstage)),
};

/** @type {Kit} */
let kit;
/** Stands for backstage as it now is, which is photographed only when it changes. */
let wings = {};

/** @param {number} t */
const viewAt = (t) => (packed.view ?? timeline.at(t, "view")?.name) === "backstage" ? "backstage" : "stage";

/** @param {number} t */
const itemsAt = (t) =>
  packed.view === "cast" ? lineUp({ timeline, kit, t, idle: t, waiting: false, calm: true }) : scene(timeline, t, kit);

/** @param {number} t */
function layersAt(t) {
  const view = viewAt(t);
  const layers = sheets.layers(itemsAt(t), cameras[view]);
  if (view === "stage") return layers;
  backstage.open = true;
  if (backstage.draw(t)) wings = {};
  return [
    ...layers,
    ...sheets.layer(sheets.sheet(wings, 1, frame, () => ({ about: { t, hole }, data: [] })), scale(1)),
  ];
}

/** Brings a film up to about the loudness of others on the web. */
const GAIN = 1.6;
const LARGEST_POST = 6e6;
let litter = 0;

/** The browser does not count canvases and blobs when it decides whether to collect, and would keep hundreds. */
function sweep() {
  Reflect.get(globalThis, "gc")?.();
  litter = 0;
}

/** To `stage_server/export/pixel_server.py`. @param {ArrayBufferView[]} data */
async function post(data) {
  if (litter > 3 * LARGEST_POST) sweep();
  const body = new Blob(/** @type {BlobPart[]} */ (data));
  litter += body.size;
  await fetch(location.href, { method: "POST", body });
}

const studio = {
  /** Resolves to the names of the pictures that could not be drawn. */
  async open() {
    kit = await loadKit(house.play, packedPicture, zooms[packed.view === "backstage" ? "backstage" : "stage"], {
      filming: true,
      needs: () => packed.view === "cast" ? undefined : needsOf(timeline, packed.start, packed.end),
    });
    sweep();
    return kit.undrawable.filter((name) => Object.hasOwn(packed.art, name));
  },

  /** @param {number[]} times */
  async lists(times) {
    forgetSamples();
    const lists = times.map(layersAt);
    const used = new Set(lists.flatMap((list) => list.filter((_, index) => index % LAYER_LENGTH === 0)));
    await post(lists.map((list) => new Float32Array(list)));
    return [lists.map((list) => list.length / LAYER_LENGTH), [...used]];
  },

  /** The first few of those asked for. @param {number[]} numbers */
  async sprites(numbers) {
    const made = [];
    let bytes = 0;
    for (const number of numbers) {
      made.push(sheets.make(number));
      bytes += made[made.length - 1].data[0]?.byteLength ?? 0;
      if (bytes > LARGEST_POST) break;
    }
    await post(made.flatMap(({ data }) => data));
    return made.map(({ about }) => about);
  },

  /** Set the page for a screenshot. @param {number} t @param {boolean} wingsOnly */
  async paint(t, wingsOnly) {
    const view = viewAt(t);
    backstage.open = view === "backstage";
    if (backstage.draw(t)) wings = {};
    byId("stage").style.scale = String(zooms[view]);
    const items = wingsOnly ? [] : itemsAt(t);
    await Promise.all(items.map(({ picture }) => picture && print(picture)));
    painter.paint(items);
    await Promise.all([...byId("stage").querySelectorAll("img")].map((image) => image.decode()));
  },

  /** @param {number} from @param {number} to */
  async sound(from, to) {
    await post([mixdown(timeline, from, to, GAIN)]);
  },
};

Object.assign(globalThis, { studio });
