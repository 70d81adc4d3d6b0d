/**
 * Arrange the band's music: turn a section of the score into the notes that each instrument plays.
 *
 * @import { Instrument, Note } from "theater/sound/instruments.js"
 * @import { Bar, Tune } from "theater/sound/tunes.js"
 * @typedef {"merry" | "tender" | "tense" | "sad"} Mood
 * @typedef {"title" | "fanfare" | "scene" | "jig" | "flourish" | "rest"} SectionKind
 *   A `flourish` is the close of a tune, fitted to a card or to the final curtain.
 * @typedef {{t: number, kind: SectionKind, name: string, mood: Mood, verse: number, seconds: number}} Section
 *   What the band plays from `t` until the next section: the name that the tune follows from, the verse to begin at,
 *   and for a flourish the seconds that it has.
 * @typedef {{lead?: Instrument, chords?: "strummed" | "broken", drum?: boolean, gain: number}} Scoring
 *   Who has the melody, how the lute accompanies it, and whether the tabor joins in. The bass always plays.
 */
import { hash } from "theater/maths.js";
import { BARS, compose } from "theater/sound/tunes.js";

export const FANFARE_SECONDS = 1.9;
/** The key note of the fanfare, and so of the title's tune, which leads into it. */
const FANFARE_KEY = 65;
const [MAJOR, MINOR] = [[0, 2, 4, 5, 7, 9, 11], [0, 2, 3, 5, 7, 8, 10]];
/** The MIDI numbers of the tabor's low and high strokes. */
const [THUMP, TAP] = [48, 57];
/** The seconds that a flourish leaves for its last chord. */
const LAST_CHORD = 1;

/** @type {Scoring} */
const WHOLE_BAND = { lead: "pipe", chords: "strummed", drum: true, gain: 1 };
/**
 * For each mood: its scale, how much slower it goes, and the scoring of its verses, which come round in turn. Most
 * verses are thin, and some have no melody, so that a long scene does not tire the ear.
 * @type {Record<Mood, {scale: number[], slower: number, verses: Scoring[]}>}
 */
const MOODS = {
  merry: {
    scale: MAJOR,
    slower: 1,
    verses: [
      WHOLE_BAND,
      { chords: "broken", gain: 0.8 },
      { lead: "lute", gain: 0.9 },
      { lead: "whistle", chords: "broken", gain: 0.75 },
      { chords: "strummed", gain: 0.8 },
      { lead: "fiddle", chords: "broken", gain: 0.75 },
      { lead: "lute", drum: true, gain: 0.85 },
    ],
  },
  tender: {
    scale: MAJOR,
    slower: 1.3,
    verses: [{ lead: "whistle", chords: "broken", gain: 0.75 }, { chords: "broken", gain: 0.8 }],
  },
  tense: {
    scale: MINOR,
    slower: 0.92,
    verses: [{ lead: "lute", drum: true, gain: 0.9 }, { chords: "strummed", gain: 0.8 }],
  },
  sad: {
    scale: MINOR,
    slower: 1.5,
    verses: [{ lead: "fiddle", chords: "broken", gain: 0.6 }, { lead: "lute", chords: "broken", gain: 0.6 }],
  },
};

/**
 * Write out a line of notes that follow one another.
 * @param {Instrument} instrument
 * @param {number[]} pitches
 * @param {(index: number) => number} secondsOf
 * @param {number} gain
 * @returns {Note[]}
 */
function line(instrument, pitches, secondsOf, gain) {
  let end = 0;
  return pitches.map((pitch, i) => {
    const note = { t: end, instrument, pitch, seconds: secondsOf(i), gain };
    end += note.seconds;
    return note;
  });
}

/** Two trumpets. The second does not quite stay on the last note. */
const FANFARE = [[0, 0, 0, 4, 7, 4, 12], [-5, -5, -5, 0, 4, 0, 7]].flatMap((part, player) =>
  line("trumpet", part.map((note) => FANFARE_KEY + note), (i) => [1, 0.5, 0.5, 1, 1, 1, 5][i] * 0.17, 1 - player / 5)
    .map((note, i) => ({ ...note, slip: i === 6 ? -1.4 * player : 0 }))
);

/** The seconds in a beat of the dance, and the beats in it. */
export const [JIG_BEAT, JIG_BEATS] = [0.4, 14];
const JIG_AIR = [7, 4, 4, 7, 9, 7, 5, 2, 2, 5, 7, 5, 4, 7, 12, 11, 9, 7, 5, 4, 2, 7, 4, 4, 7, 9, 11, 12, 7, 4, 9, 5, 2]
  .concat(4, 2, 4, 5, 2, -1, 0);
const JIG_BASS = [0, 0, 5, 7, 0, 7, 5, 0, 7, 0, 5, 0, 7, 0].flatMap((root) => [root, root + 7]).slice(0, -1);
const JIG = [
  ...line("pipe", JIG_AIR.map((note) => 67 + note), (i) => i < JIG_AIR.length - 1 ? JIG_BEAT / 3 : JIG_BEAT, 2.2),
  ...line("bass", JIG_BASS.map((note) => 43 + note), () => JIG_BEAT / 2, 0.9),
  ...line("tabor", Array(JIG_BEATS).fill(TAP), () => JIG_BEAT, 1.6),
];

/**
 * Write out one bar for the band, with times from the start of the bar.
 * @param {Bar} bar
 * @param {Tune} tune
 * @param {{scale: number[], scoring: Scoring, step: number, last: boolean}} manner
 *   `step` is the seconds in a step. The `last` bar of a verse is one chord, which is left to ring.
 * @returns {Note[]}
 */
function arrange({ chord, melody }, { key, metre }, { scale, scoring, step, last }) {
  const { lead, chords, drum } = scoring;
  /** @type {Note[]} */
  const notes = [];
  /** @type {(instrument: Instrument, at: number, pitch: number, gain: number, steps?: number) => void} */
  const play = (instrument, at, pitch, gain, steps = 1) => {
    notes.push({ t: at * step, instrument, pitch, seconds: steps * step, gain: gain * scoring.gain });
  };
  const pitchOf = (/** @type {number} */ degree) => key + 12 * Math.floor(degree / 7) + scale[(degree + 14) % 7];
  /** Find a degree's pitch in the octave from a MIDI number up. @type {(degree: number, lowest: number) => number} */
  const within = (degree, lowest) => lowest + (pitchOf(degree) - lowest + 24) % 12;
  const triad = [0, 2, 4].map((third) => within(chord + third, 53)).sort((a, b) => a - b);

  if (lead) {
    const octave = lead === "whistle" ? 12 : 0;
    for (const note of melody) {
      play(
        lead,
        note.step,
        pitchOf(note.degree) + octave,
        (note.step ? 0.85 : 1) * (lead === "lute" ? 1.3 : 1),
        note.steps,
      );
    }
  }
  const beats = last || chords === "broken" ? [0] : metre.bass;
  beats.forEach((at, i) => play("bass", at, within(chord + 4 * i, 41), i ? 0.7 : 1));
  if (last || chords === "strummed") {
    for (const at of last ? [0] : metre.strums) {
      triad.forEach((pitch, string) => play("lute", at + string * 0.014 / step, pitch, last ? 0.6 : 0.36));
    }
  } else if (chords === "broken") {
    const plucks = [...metre.bass.slice(1), ...metre.strums].sort((a, b) => a - b);
    plucks.forEach((at, i) => play("lute", at, triad[(i + chord) % 3], 0.8));
  }
  if (drum) beats.forEach((at, i) => play("tabor", at, i ? TAP : THUMP, i ? 0.6 : 1));
  return notes;
}

/**
 * Find how a section's bars go: the seconds in each, the bar of the tune to begin at, and how many are played. A
 * flourish bends its pace a little, so as to end on the tune's last bar in the time that it has.
 * @param {Section} section
 */
export function barsOf({ kind, name, mood, seconds }) {
  const { metre } = compose(name);
  const usual = metre.steps * metre.seconds * MOODS[mood].slower;
  if (kind !== "flourish") return { barSeconds: usual, first: 0, count: Infinity };
  const before = Math.max(Math.round((seconds - LAST_CHORD) / usual + 0.25), 0);
  const fitted = before ? (seconds - LAST_CHORD) / before : usual;
  if (fitted < usual / 2) return { barSeconds: usual, first: BARS - 1, count: 1 };
  return { barSeconds: fitted, first: BARS - 1 - before % BARS, count: before + 1 };
}

/**
 * List the notes of a section that begin at or after one time and before another, both counted from its start.
 * @param {Section} section
 * @param {number} from
 * @param {number} to
 * @returns {Note[]}
 */
export function notesOf(section, from, to) {
  const { kind, name, mood } = section;
  const due = (/** @type {Note} */ { t }) => t >= from && t < to;
  if (kind === "rest") return [];
  if (kind === "fanfare" || kind === "jig") return (kind === "jig" ? JIG : FANFARE).filter(due);
  const { scale, verses } = MOODS[mood];
  const { barSeconds, first, count } = barsOf(section);
  const notes = [];
  for (let n = Math.max(Math.floor(from / barSeconds - 1e-6), 0); n < count && n * barSeconds < to; n++) {
    const [verse, bar] = [section.verse + Math.floor((first + n) / BARS), (first + n) % BARS];
    // The tune itself comes back every third verse, and the others have melodies of their own.
    const tune = compose(name, verse % 3 ? verse : 0);
    if (kind === "title") tune.key = FANFARE_KEY;
    const scoring = verses[verse % verses.length];
    const manner = { scale, scoring, step: barSeconds / tune.metre.steps, last: bar === BARS - 1 };
    const forward = kind === "scene" ? 1 : 1.35;
    for (const note of arrange(tune.bars[bar], tune, manner)) {
      const t = n * barSeconds + note.t;
      const touch = 0.88 + 0.24 * hash(`${note.pitch} ${t.toFixed(3)}`);
      notes.push({ ...note, t, gain: note.gain * touch * forward });
    }
  }
  return notes.filter(due);
}
