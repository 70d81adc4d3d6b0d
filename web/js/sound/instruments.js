/**
 * Synthesise the band's instruments, a note at a time.
 *
 * @import { Sound } from "theater/sound/synth.js"
 * @typedef {"pipe" | "whistle" | "fiddle" | "trumpet" | "lute" | "bass" | "tabor"} Instrument
 * @typedef {{t: number, instrument: Instrument, pitch: number, seconds: number, gain: number, slip?: number}} Note
 *   `pitch` is a MIDI note's number, and `slip` the semitones by which the player drifts off it while it is held.
 */
import { during, smooth, TAU } from "theater/maths.js";
import { knock } from "theater/sound/effects.js";
import { above, held } from "theater/sound/synth.js";

/** The most seconds that a note sounds for. */
export const LONGEST_NOTE = 1.6;
/** A held note lasts a whole number of these seconds, so that it can be used again. */
const LENGTH_STEP = 0.04;

/**
 * For each instrument that holds its notes: its harmonics, its peak, the seconds that a note takes to speak, and the
 * semitones of its vibrato.
 */
const HELD = {
  pipe: { harmonics: [1, 0.08, 0.45, 0.06, 0.22, 0.03, 0.1], peak: 0.05, attack: 0.022, vibrato: 0.14 },
  whistle: { harmonics: [1, 0.16, 0.09, 0.02], peak: 0.042, attack: 0.035, vibrato: 0.12 },
  fiddle: { harmonics: [1, 0.6, 0.45, 0.36, 0.2, 0.16, 0.08, 0.05], peak: 0.066, attack: 0.06, vibrato: 0.2 },
  trumpet: { harmonics: [1, 0.8, 0.62, 0.45, 0.3, 0.18, 0.1], peak: 0.17, attack: 0.022, vibrato: 0.2 },
};
/** For each plucked instrument: its harmonics, its peak, and the seconds for which a string rings. */
const PLUCKED = {
  lute: { harmonics: [1, 0.7, 0.5, 0.3, 0.12, 0.16, 0.12, 0.06], peak: 0.07, rings: 1.1 },
  bass: { harmonics: [1, 0.75, 0.4, 0.22, 0.1, 0.05], peak: 0.1, rings: 0.9 },
};

/** @type {(instrument: keyof typeof HELD, hertz: number, seconds: number, slip: number) => Float32Array} */
function hold(instrument, hertz, seconds, slip) {
  const { harmonics, peak, attack, vibrato } = HELD[instrument];
  const bend = (/** @type {number} */ t) =>
    vibrato * Math.sin(t * 5.5 * TAU) * smooth(t / 0.35) + slip * smooth((t / seconds - 0.55) * 3);
  return held({
    seconds,
    peak,
    harmonics,
    hertz: (t) => above(hertz, bend(t)),
    level: (t) => during(t, 0, seconds, Math.min(attack, seconds / 3)) * (1 - 0.3 * t / seconds),
  });
}

/** @type {(instrument: keyof typeof PLUCKED, hertz: number) => Float32Array} */
function pluck(instrument, hertz) {
  const { harmonics, peak, rings } = PLUCKED[instrument];
  return held({
    seconds: rings,
    peak,
    harmonics,
    hertz: () => hertz,
    level: (t) => Math.exp(-3 * t / rings) * smooth((rings - t) / rings * 3),
    brightness: (t) => hertz * (1.5 + 9 * Math.exp(-t * 12)),
  });
}

/** Make the sound of a note. Strings and the drum ring for their own time. @param {Note} note @returns {Sound} */
export function soundOf({ t, instrument, pitch, seconds, gain, slip = 0 }) {
  const hertz = above(440, pitch - 69);
  const common = { t, gain, long: true };
  if (instrument === "tabor") return { ...common, key: `tabor/${pitch}`, make: () => knock(0.13, 0.06, hertz) };
  if (instrument === "lute" || instrument === "bass") {
    return { ...common, key: `${instrument}/${pitch}`, make: () => pluck(instrument, hertz) };
  }
  const steps = Math.max(Math.round(Math.min(seconds * 0.93, LONGEST_NOTE) / LENGTH_STEP), 1);
  const make = () => hold(instrument, hertz, steps * LENGTH_STEP, slip);
  return { ...common, key: `${instrument}/${pitch}/${steps}/${slip}`, make };
}
