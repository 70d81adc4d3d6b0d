/**
 * Share out baking among a few workers, so that a show goes on playing while its next cutouts are made.
 *
 * @import { Baked, Order } from "theater/art/baking.js"
 * @typedef {(order: Order) => Promise<Baked>} Baker
 */
import { bake } from "theater/art/baking.js";

const MOST_BAKERS = Math.min(navigator.hardwareConcurrency || 1, 4);

/** @type {Baker[]} */
const idle = [];
/** Those who are waiting for a baker, first come first. @type {(() => void)[]} */
const queue = [];
let busy = 0;

/**
 * Start a worker that bakes. Where a page may have none, its own thread bakes.
 * @returns {Promise<Baker>}
 */
async function startBaker() {
  try {
    const worker = new Worker(import.meta.resolve("theater/art/baking.js"), { type: "module" });
    /** @type {() => Promise<Baked>} */
    const answer = () =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => data.fault ? reject(new Error(data.fault)) : resolve(data);
        worker.onerror = reject;
      });
    await answer();
    return (order) => {
      worker.postMessage(order, [order.drawing]);
      return answer();
    };
  } catch {
    return bake;
  }
}

/**
 * Bake a drawing when a baker is free. It is not drawn until then, so few are ever in memory.
 * @param {() => Promise<Order>} makeOrder
 */
export async function bakeInTurn(makeOrder) {
  if (busy < MOST_BAKERS) busy++;
  else await new Promise((resolve) => queue.push(() => resolve(undefined)));
  const baker = idle.pop() ?? await startBaker();
  try {
    return await baker(await makeOrder());
  } finally {
    idle.push(baker);
    const next = queue.shift();
    if (next) next();
    else busy--;
  }
}
