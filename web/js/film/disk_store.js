/**
 * Keep a film's cutouts on disk, by way of `stage_server/export/cutout_cache.py`. The compositor reads their pixels from
 * there, so this page holds only their measurements.
 *
 * @import { Cutout } from "theater/art/cutouts.js"
 * @import { Store } from "theater/art/store.js"
 */
import { collectGarbage } from "theater/film/posting.js";

/** For each cutout in use, a function that bakes it and sends it to be kept. @type {Map<string, () => Promise<Cutout>>} */
const senders = new Map();

/** @type {Store} */
export const diskStore = {
  format: "rgba",
  async get(key = "", bake) {
    const address = `${location.href}/${key}`;
    const send = async () => {
      const { cutout, files } = await bake();
      await fetch(address, { method: "POST", body: new Blob([JSON.stringify(cutout), "\n", ...files]) });
      return cutout;
    };
    senders.set(key, send);
    const response = await fetch(address);
    const isKept = response.status === 200;
    /** @type {Cutout} */
    const cutout = isKept ? await response.json() : await send();
    if (!isKept) collectGarbage();
    cutout.pieces.forEach(({ sprite }, index) => sprite.address = `${address}/${index}`);
    return cutout;
  },
};

/** Bake a cutout again, because its file has been lost or damaged. @param {string} key */
export async function restore(key) {
  await senders.get(key)?.();
}
