/**
 * Keep baked cutouts from one visit to the next. Each is kept under a hash of all that decides its pixels, so none can
 * be out of date, and any can be lost.
 *
 * @import { Format } from "theater/art/baking.js"
 * @import { Baking, Cutout, Fit } from "theater/art/cutouts.js"
 * @typedef {object} Store Somewhere that cutouts are kept.
 * @property {Format} format The format that it keeps bitmaps in.
 * @property {(key: string | undefined, bake: () => Promise<Baking>) => Promise<Cutout>} get Gives the cutout that is
 *   kept under a key, and bakes it first if there is none.
 */
import { prepareImage } from "theater/art/paper.js";

/** The modules whose code decides a cutout's pixels. */
const RECIPE = ["background", "baking", "cutouts", "framing", "paper"].map((name) => `theater/art/${name}.js`);
const CACHE_NAME = "theater-cutouts";
/** The most bytes of cutouts that a browser is asked to keep. Those that were baked first make room. */
const MOST_BYTES = 400e6;
/** A bitmap this small is quicker to load from a data URL than from a file. Most pieces of puppets are. */
const SMALL_BYTES = 60e3;

/** Hash some text and files. @param {BlobPart[]} parts */
async function hashOf(parts) {
  const digest = await crypto.subtle.digest("SHA-256", await new Blob(parts).arrayBuffer());
  return [...new Uint8Array(digest, 0, 16)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Get a module's source. In a one-file page its address holds it. @param {string} name */
async function sourceOf(name) {
  const address = import.meta.resolve(name);
  return address.startsWith("data:") ? address : (await fetch(address, { cache: "force-cache" })).text();
}

/** @type {Promise<string> | undefined} */
let recipeHash;

/**
 * Make the key for the cutout of a picture. There is none on a page that may not hash, or keep anything: one that came
 * over plain HTTP from another machine.
 * @param {Blob} picture
 * @param {Fit} fit
 * @param {number} density
 */
export async function keyFor(picture, fit, density) {
  if (!isSecureContext) return undefined;
  recipeHash ??= Promise.all(RECIPE.map(sourceOf)).then((sources) => hashOf([navigator.userAgent, ...sources]));
  const recipe = await recipeHash.catch(() => {});
  return recipe ? hashOf([JSON.stringify([recipe, fit, density, picture.type]), picture]) : undefined;
}

/** The address under which the browser's cache has a cutout. Nothing is ever asked of it. @param {string} key */
const addressOf = (key) => `https://cutouts.invalid/${key}`;

/** @type {Promise<Cache> | undefined} */
let opening;
const openCache = () => opening ??= caches.open(CACHE_NAME);

/** Read a file as a data URL. @param {Blob} file @returns {Promise<string>} */
const dataUrl = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    Object.assign(reader, { onload: () => resolve(String(reader.result)), onerror: reject }).readAsDataURL(file);
  });

/**
 * Make a cutout ready to be kept, by putting each small bitmap inside its sprite's address.
 * @param {Baking} baking
 * @returns {Promise<Baking>}
 */
async function packed({ cutout, files }) {
  for (const [index, { sprite }] of cutout.pieces.entries()) {
    if (files[index].size <= SMALL_BYTES) sprite.address = await dataUrl(files[index]);
  }
  return { cutout, files: files.map((file) => file.size <= SMALL_BYTES ? new Blob() : file) };
}

/**
 * Read a cutout from the browser's cache: its JSON, and then its files. Rejects if it is damaged.
 * @param {string} key
 * @returns {Promise<Baking | undefined>}
 */
async function read(key) {
  const response = await (await openCache()).match(addressOf(key));
  if (!response) return undefined;
  const whole = await response.blob();
  let end = 0;
  /** @type {number[]} */
  const sizes = JSON.parse(response.headers.get("Sizes") ?? "");
  const [json, ...files] = sizes.map((size) => whole.slice(end, end += size, "image/png"));
  return { cutout: JSON.parse(await json.text()), files };
}

/** Put a cutout in the browser's cache, and make room for it. @param {string} key @param {Baking} baking */
async function write(key, { cutout, files }) {
  const parts = [new Blob([JSON.stringify(cutout)]), ...files];
  const [cache, whole] = [await openCache(), new Blob(parts)];
  const request = new Request(addressOf(key), { headers: { Bytes: String(whole.size) } });
  await cache.put(request, new Response(whole, { headers: { Sizes: JSON.stringify(parts.map(({ size }) => size)) } }));
  let bytes = 0;
  for (const kept of (await cache.keys()).toReversed()) {
    bytes += Number(kept.headers.get("Bytes"));
    if (bytes > MOST_BYTES) await cache.delete(kept);
  }
}

/** Give each of a cutout's sprites its image. Rejects if one cannot be read. @param {Baking} baking */
async function withImages({ cutout, files }) {
  const pieces = cutout.pieces.map(({ sprite, ...piece }, index) => ({
    ...piece,
    sprite: { ...sprite, address: sprite.address ?? URL.createObjectURL(files[index]) },
  }));
  await Promise.all(pieces.map(({ sprite }) => prepareImage(sprite)));
  return { ...cutout, pieces };
}

/** The browser's own cache storage. If that is full, forbidden or damaged, cutouts are just baked. @type {Store} */
export const browserStore = {
  format: "png",
  async get(key, bake) {
    const kept = key && await read(key).then((baking) => baking && withImages(baking)).catch(() => {});
    if (kept) return kept;
    const baking = await packed(await bake());
    if (key) write(key, baking).catch(() => {});
    return withImages(baking);
  },
};
