/**
 * Keep the samples of the sounds that have been made, since most are heard many times.
 *
 * @import { Sound } from "theater/sound/synth.js"
 */

/** The most bytes of samples that are kept to be used again. */
const KEPT_BYTES = 32e6;
/**
 * The samples made so far, by their sound's key, with the least lately used first.
 * @type {Map<string, Float32Array>}
 */
const made = new Map();
let madeBytes = 0;

/** Free the samples made so far. A film makes all its sound first, and has no more use for them. */
export function forgetSamples() {
  made.clear();
  madeBytes = 0;
}

/**
 * Get a sound's samples, which are made when they are first wanted and kept while there is room.
 * @param {Sound} sound
 */
export function samplesOf({ key, make }) {
  const samples = made.get(key) ?? make();
  if (!made.delete(key)) madeBytes += samples.byteLength;
  made.set(key, samples);
  if (madeBytes > KEPT_BYTES) {
    for (const [oldKey, old] of made) {
      made.delete(oldKey);
      madeBytes -= old.byteLength;
      if (madeBytes <= KEPT_BYTES * 0.9) break;
    }
  }
  return samples;
}
