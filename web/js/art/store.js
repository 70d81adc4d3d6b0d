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
/** Takes the place of the file of such a bitmap. */
const NO_FILE = new Blob();

/** Hash some text or bytes. @param {string | ArrayBuffer} data */
async function hashOf(data) {
  const digest = await crypto.subtle.digest(
    "SHA-256",
    typeof data === "string" ? new TextEncoder().encode(data) : data,
  );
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
  recipeHash ??= Promise.all(RECIPE.map(sourceOf)).then((sources) => hashOf(navigator.userAgent + sources));
  const [recipe, content] = await Promise.all([recipeHash.catch(() => {}), picture.arrayBuffer().then(hashOf)]);
  return recipe ? hashOf(JSON.stringify([recipe, fit, density, picture.type, content])) : undefined;
}

/** The address under which the browser's cache has something. Nothing is ever asked of it. @param {string} name */
const addressOf = (name) => `https://cutouts.invalid/${name}`;

/** @type {Promise<Cache> | undefined} */
let opening;
const openCache = () => opening ??= caches.open(CACHE_NAME);

/** Read a file as a data URL. @param {Blob} file @returns {Promise<string>} */
const dataUrl = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    Object.assign(reader, { onload: () => resolve(String(reader.result)), onerror: reject }).readAsDataURL(file);
  });

/** Put each of a cutout's small bitmaps inside its sprite's address. @param {Baking} baking */
async function embedSmallFiles({ cutout, files }) {
  for (const [index, { sprite }] of cutout.pieces.entries()) {
    if (files[index].size <= SMALL_BYTES) sprite.address = await dataUrl(files[index]);
  }
}

/** Get what the browser's cache has under a name. Rejects if it has nothing. @param {string} name */
async function kept(name) {
  return await (await openCache()).match(addressOf(name)) ?? Promise.reject(new Error(`${name} is not kept.`));
}

/**
 * Read a cutout from the browser's cache: its JSON, and the file of each sprite that has no address. Rejects if any is
 * missing or damaged.
 * @param {string} key
 * @returns {Promise<Baking>}
 */
async function read(key) {
  /** @type {Cutout} */
  const cutout = await (await kept(key)).json();
  const files = cutout.pieces.map(async ({ sprite }, i) =>
    sprite.address ? NO_FILE : (await kept(`${key}/${i}`)).blob()
  );
  return { cutout, files: await Promise.all(files) };
}

/** Put a cutout in the browser's cache, and make room for it. @param {string} key @param {Baking} baking */
async function write(key, { cutout, files }) {
  const cache = await openCache();
  /** @type {(name: string, file: Blob) => Promise<void>} */
  const put = (name, file) =>
    cache.put(new Request(addressOf(name), { headers: { Bytes: String(file.size) } }), new Response(file));
  await Promise.all(cutout.pieces.map(({ sprite }, i) => sprite.address ? undefined : put(`${key}/${i}`, files[i])));
  await put(key, new Blob([JSON.stringify(cutout)]));
  let bytes = 0;
  for (const request of (await cache.keys()).toReversed()) {
    bytes += Number(request.headers.get("Bytes"));
    if (bytes > MOST_BYTES) await cache.delete(request);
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
    const found = key && await read(key).then(withImages).catch(() => {});
    if (found) return found;
    const baking = await bake();
    await embedSmallFiles(baking);
    if (key) write(key, baking).catch(() => {});
    return withImages(baking);
  },
};
