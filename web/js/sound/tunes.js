/**
 * Compose a country tune from a name. The same name always gives the same tune.
 *
 * Pitches are degrees of the scale, from 0 for the key note, so that a tune can be played in the major or the minor.
 * Times are steps, which are quavers.
 *
 * @typedef {{steps: number, seconds: number, bass: number[], strums: number[], rhythms: number[][]}} Metre
 *   The steps in a bar, the seconds in a step, the steps on which the bass and the chords fall, and the lengths of the
 *   notes in each rhythm that a bar of melody may have.
 * @typedef {{chord: number, melody: {step: number, steps: number, degree: number}[]}} Bar
 *   The degree on which its chord is built, and its notes.
 * @typedef {{key: number, metre: Metre, bars: Bar[]}} Tune `key` is the MIDI number of its key note.
 */
import { clamp, mix, seeded } from "theater/maths.js";

/** The bars in a tune: four phrases of four. */
export const BARS = 16;
/** The key notes: C, D, E flat, F and G, from middle C. */
const KEYS = [60, 62, 63, 65, 67];
/** The lowest and the highest degree of a melody. */
const [LOWEST, HIGHEST] = [-1, 9];

/** A jig, a waltz, a polka and a march. @type {Metre[]} */
const METRES = [
  { steps: 6, seconds: 0.21, bass: [0, 3], strums: [2, 5], rhythms: [[2, 1, 2, 1], [1, 1, 1, 2, 1], [2, 1, 1, 1, 1]] },
  { steps: 6, seconds: 0.25, bass: [0], strums: [2, 4], rhythms: [[2, 2, 2], [3, 1, 2], [2, 1, 1, 2], [4, 1, 1]] },
  {
    steps: 4,
    seconds: 0.29,
    bass: [0, 2],
    strums: [1, 3],
    rhythms: [[1, 1, 2], [1, 0.5, 0.5, 1, 1], [1.5, 0.5, 1, 1]],
  },
  { steps: 8, seconds: 0.22, bass: [0, 4], strums: [2, 6], rhythms: [[2, 1, 1, 2, 2], [3, 1, 2, 2], [2, 2, 1, 1, 2]] },
];
/**
 * The chords that the first two bars of the main phrase may have, and the four of the phrase that contrasts with it.
 */
const OPENINGS = [[0, 0], [0, 3], [0, 5], [0, 4]];
const MIDDLES = [[3, 0, 3, 4], [5, 3, 0, 4], [3, 3, 5, 4], [5, 5, 3, 4]];

/** Choose one item. @type {<T>(items: T[], random: () => number) => T} */
const pick = (items, random) => items[Math.floor(random() * items.length)];

/** Say whether a degree is in the triad on another. @type {(degree: number, chord: number) => boolean} */
const inChord = (degree, chord) => [0, 2, 4].includes((degree - chord + 14) % 7);

/**
 * Find the note of a chord that is nearest to a height, within a melody's range.
 * @type {(height: number, chord: number) => number}
 */
function nearestIn(height, chord) {
  const range = Array.from({ length: HIGHEST - LOWEST + 1 }, (_, i) => LOWEST + i);
  return range.filter((degree) => inChord(degree, chord))
    .reduce((best, degree) => Math.abs(degree - height) < Math.abs(best - height) ? degree : best);
}

/**
 * Write a bar of melody that starts on one degree and leads to the next bar's. Short notes go by step, and the longer
 * ones belong to the chord.
 * @param {number} chord
 * @param {number[]} rhythm
 * @param {number} from
 * @param {number} to
 * @param {number} arch The degrees by which it bows away from the straight way there.
 * @returns {Bar}
 */
function writeBar(chord, rhythm, from, to, arch) {
  let [step, previous] = [0, from];
  const melody = rhythm.map((steps, i) => {
    const u = i / rhythm.length;
    const height = clamp(mix(from, to, u) + arch * Math.sin(u * Math.PI), LOWEST, HIGHEST);
    let degree = from;
    if (i && steps >= 2) degree = nearestIn(height, chord);
    else if (i) degree = clamp(previous + (height > previous ? 1 : -1), LOWEST, HIGHEST);
    const note = { step, steps, degree };
    [step, previous] = [step + steps, degree];
    return note;
  });
  return { chord, melody };
}

/**
 * Write sixteen bars: a phrase that asks, the same phrase answered, a higher one for contrast, and the answer again.
 * @param {Metre} metre
 * @param {() => number} random
 */
function writeBars(metre, random) {
  const [motif, other] = [pick(metre.rhythms, random), pick(metre.rhythms, random)];
  const arch = pick([-2, 1.5, 2.5], random);
  /** Write four bars, each of which starts near its height. @type {(chords: number[], heights: number[]) => Bar[]} */
  const phrase = (chords, heights) => {
    const starts = chords.map((chord, i) => nearestIn(heights[i], chord));
    const rhythms = [motif, other, motif, [metre.steps]];
    return chords.map((chord, i) => writeBar(chord, rhythms[i], starts[i], starts[i + 1] ?? 0, i % 2 ? -arch : arch));
  };
  const opening = pick(OPENINGS, random);
  const first = pick([0, 2, 4, 7], random);
  const second = clamp(first + pick([-2, 1, 2, 3], random), 1, 7);
  const home = first + second > 9 ? 7 : 0;
  const question = phrase([...opening, opening[1] === 3 ? 0 : 3, 4], [first, second, pick([3, 5], random), 4]);
  const answer = phrase([...opening, 4, 0], [first, second, home ? pick([6, 8], random) : pick([1, 4], random), home]);
  const middle = phrase(pick(MIDDLES, random), [pick([5, 7], random), pick([7, 9], random), 6, 4]);
  return [...question, ...answer, ...middle, ...answer];
}

/**
 * Compose the tune for a name. Strain 0 is the tune itself, and each other is a new melody in its key and metre.
 * @param {string} name
 * @param {number} strain
 * @returns {Tune}
 */
export function compose(name, strain = 0) {
  const random = seeded(`tune ${name}`);
  const [metre, key, pace] = [pick(METRES, random), pick(KEYS, random), mix(0.94, 1.08, random())];
  const bars = writeBars(metre, seeded(`strain ${strain} of ${name}`));
  return { key, metre: { ...metre, seconds: metre.seconds * pace }, bars };
}
