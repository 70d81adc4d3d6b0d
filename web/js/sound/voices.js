/**
 * Synthesise the voices: a blip for each letter as it is typed. Vowels are sung through their own resonances, and
 * consonants are short hums, taps and hisses.
 *
 * @import { Emotion, Play, WordsClip } from "theater/shared.js"
 * @import { Timbre } from "theater/sound/creature_voices.js"
 * @import { Sound } from "theater/sound/synth.js"
 * @typedef {{key: string, timbre: Timbre, hertz: number, notes?: number[], waver?: number}} Voice
 *   Voices with the same key have the same timbre. `notes` and `waver` are those of its accent.
 */
import { clamp, hash, TAU } from "theater/maths.js";
import { COURT } from "theater/shared.js";
import { kindOf } from "theater/art/made/design.js";
import { ACCENTS } from "theater/sound/creature_voices.js";
import { above, held } from "theater/sound/synth.js";

const DEFAULT_HERTZ = 250;
/** The lowest and the highest that a puppet's kind and size may together take its pitch, as multiples of the usual. */
const [DEEPEST, SHRILLEST] = [0.28, 3.6];
/** How many times a second a growl rattles, and a ghost's tune rises and falls. */
const [RATTLE, WAVER] = [31, 2.3];
/** For each voice that joins in a chorus: the seconds by which it lags, and the semitones by which it is off. */
const JOINING = [[0.019, 4], [0.037, -3], [0.052, 7], [0.028, -5]];
/** Over how many letters the pitch rises before a question mark, or falls before another stop. */
const QUESTION_LETTERS = 7;
/** By look, the range in which a puppet's name puts its pitch, if it is given none. @type {Record<string, number[]>} */
const RANGES = { man: [0.55, 1], woman: [1.2, 1.8], young: [1.7, 2.1], any: [0.6, 1.2] };

/**
 * The timbres, handed out in the order of the play's roles, so that no two of the first twelve are alike.
 * @type {Timbre[]}
 */
export const TIMBRES = [
  { slope: 0.9, even: 0.3, throat: 1.05, breath: 0.22, quaver: 1.1, glide: 0 },
  { slope: 0.55, even: 1, throat: 0.9, breath: 0.02, quaver: 0.2, glide: 2.5 },
  { slope: 2.3, even: 0.6, throat: 1.2, breath: 0.3, quaver: 0, glide: -1.2 },
  { slope: 0.9, even: 0.02, throat: 0.82, breath: 0, quaver: 0, glide: 0 },
  { slope: 1.7, even: 1, throat: 0.72, breath: 0.12, quaver: 0.5, glide: 1 },
  { slope: 0.35, even: 0.7, throat: 1.4, breath: 0.03, quaver: 0.1, glide: -0.4 },
  { slope: 1.1, even: 0.9, throat: 0.8, breath: 0.04, quaver: 0.3, glide: -2.2 },
  { slope: 1.5, even: 1.2, throat: 1.15, breath: 0.05, quaver: 0, glide: -3.2 },
  { slope: 0.6, even: 0.15, throat: 1.25, breath: 0.1, quaver: 0, glide: 0 },
  { slope: 2.8, even: 0.2, throat: 1, breath: 0, quaver: 0.8, glide: 3 },
  { slope: 0.4, even: 0.4, throat: 0.7, breath: 0.35, quaver: 0.4, glide: -1 },
  { slope: 1.2, even: 1.5, throat: 1.35, breath: 0.15, quaver: 1.5, glide: 1.5 },
];
const WHISPER = { slope: 2, even: 1, throat: 1.2, breath: 12, quaver: 0, glide: 0 };

/** The first two resonances of each vowel, in hertz. @type {Record<string, [number, number]>} */
const VOWELS = { a: [800, 1250], e: [520, 1900], i: [330, 2400], o: [500, 850], u: [340, 760] };
const HUM = [280, 1100];
/**
 * How long each kind of consonant lasts, and how much breath it adds.
 * @type {Record<string, {seconds: number, breath: number} | undefined>}
 */
const CONSONANTS = {
  hum: { seconds: 0.055, breath: 0 },
  hiss: { seconds: 0.04, breath: 2.2 },
  tap: { seconds: 0.04, breath: 1.2 },
};

/**
 * How each emotion or manner changes a voice: semitones up, how far the tune wanders, loudness, and added shake.
 * @type {Record<Emotion | "aside" | "whisper", number[]>}
 */
const MOODS = {
  neutral: [0, 1, 1, 0],
  happy: [3, 1.6, 1.1, 0],
  sad: [-3, 0.5, 0.8, 0.7],
  angry: [1, 0.6, 1.35, 0.3],
  afraid: [4, 0.8, 0.8, 1.6],
  proud: [-1, 1.4, 1.2, 0.2],
  loving: [2, 1.2, 0.85, 0.5],
  weary: [-4, 0.15, 0.8, 0],
  confused: [1, 2, 0.95, 0],
  aside: [-1, 0.5, 0.55, 0],
  whisper: [0, 0.5, 0.5, 0],
};

/**
 * Choose a speaker's timbre and pitch. A role keeps its timbre in every costume, but for what its kind and size change.
 * Each of the court has their own.
 * @param {Play} play
 * @param {string} role
 * @param {string} puppet
 * @returns {Voice}
 */
function voiceOf(play, role, puppet) {
  const speakers = Object.entries(play.roles).flatMap(([role, { puppets }]) => role === COURT ? puppets : [role]);
  const index = speakers.indexOf(role === COURT ? puppet : role);
  const { pitch: given, look = [], size = 1 } = play.puppets[puppet] ?? {};
  const kind = kindOf(look);
  const accent = (kind && ACCENTS[kind]) ?? {};
  const person = look.find((word) => word === "young") ?? look.find((word) => word in RANGES);
  const [low, high] = accent.range?.map((pitch) => pitch * (person === "woman" || person === "young" ? 1.4 : 1)) ??
    RANGES[person ?? "any"];
  const pitch = given ?? clamp(low * (high / low) ** hash(puppet) / size ** 1.2, DEEPEST, SHRILLEST);
  const timbre = { ...index < 0 ? WHISPER : TIMBRES[index % TIMBRES.length], ...accent.timbre };
  return {
    key: [index, ...kind || size !== 1 ? [kind, size] : []].join(),
    timbre: { ...timbre, throat: timbre.throat / size ** 0.35 },
    hertz: DEFAULT_HERTZ * pitch,
    notes: accent.notes,
    waver: accent.waver,
  };
}

/**
 * Choose how a grapheme sounds: a vowel, `hiss`, `tap`, `hum`, or nothing for spaces and stops. Other scripts get
 * vowels.
 * @param {string} grapheme
 */
export function phoneOf(grapheme) {
  const letter = grapheme.normalize("NFD")[0].toLowerCase().replace("y", "i");
  if (Object.hasOwn(VOWELS, letter)) return letter;
  if (/[cfhjsvxz]/.test(letter)) return "hiss";
  if (/[bdgkpqt]/.test(letter)) return "tap";
  if (/[a-z]/.test(letter)) return "hum";
  return /[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(grapheme) ? "aeiou"[Math.floor(hash(grapheme) * 5)] : undefined;
}

/**
 * Find the harmonics of a voice that is making a phone at a pitch, and the breath that goes with them.
 * @param {Timbre} timbre
 * @param {string} phone
 * @param {number} hertz
 * @param {number} breath How much to add to the timbre's own.
 */
export function mouth(timbre, phone, hertz, breath) {
  const [first, second] = (VOWELS[phone] ?? HUM).map((resonance) => resonance * timbre.throat);
  const harmonics = Array.from({ length: Math.max(Math.min(Math.floor(4200 / hertz), 20), 1) }, (_, i) => {
    const at = hertz * (i + 1);
    const ring = 0.3 + 1.6 / (1 + ((at - first) / 150) ** 2) + 1.8 / (1 + ((at - second) / 220) ** 2);
    return ring * (i % 2 ? timbre.even : 1) / (i + 1) ** timbre.slope;
  });
  const strength = Math.hypot(...harmonics);
  return {
    harmonics: harmonics.map((each) => each / strength),
    breath: { amount: timbre.breath + breath, hertz: phone === "hiss" ? 3400 : second, seed: phone + hertz.toFixed(1) },
  };
}

/**
 * Make the samples of one letter.
 * @param {Timbre} timbre
 * @param {string} phone
 * @param {number} hertz
 * @param {number} shake
 */
function blip(timbre, phone, hertz, shake) {
  const { length = 1, rasp = 0, isFlat = false } = timbre;
  const { seconds: usual, breath } = CONSONANTS[phone] ?? { seconds: 0.092, breath: 0 };
  const [seconds, quaver] = [usual * length, isFlat ? 0 : (timbre.quaver + shake) * 0.6];
  const decay = phone === "tap" ? 0.014 : seconds * (isFlat ? 9 : 0.7);
  return held({
    ...mouth(timbre, phone, hertz, breath),
    seconds,
    peak: (Object.hasOwn(VOWELS, phone) ? 0.24 : 0.13) / Math.max(length, 1) ** 0.5 * (1 + rasp * 0.6),
    hertz: (t) => above(hertz, timbre.glide * (t / seconds - 0.5) + quaver * Math.sin(t * 28 * TAU)),
    level: (t) => Math.exp(-t / decay) * (1 - rasp * Math.sin(t * RATTLE * Math.PI) ** 2),
  });
}

/**
 * List the sounds of one voice saying a page, a blip for each letter.
 * @param {Voice} voice
 * @param {WordsClip} words
 * @returns {(Sound & {hertz: number})[]}
 */
function spoken({ key, timbre, hertz, notes, waver = 0 }, words) {
  const manner = words.kind === "aside" || words.kind === "whisper" ? words.kind : words.emotion;
  const [raised, wander, loud, shake] = MOODS[manner];
  const letters = words.rows.flat();
  return letters.flatMap((letter, at) => {
    const phone = phoneOf(letter);
    if (!phone) return [];
    const ahead = letters.slice(at + 1, at + 1 + QUESTION_LETTERS);
    const stop = ahead.findIndex((next) => /[.!?\u061f\u3002\uff01\uff1f]/.test(next));
    const nearness = stop < 0 ? 0 : 1 - stop / QUESTION_LETTERS;
    const asking = /[?\u061f\uff1f]/.test(ahead[stop] ?? "");
    const tune = (hash(letter.toLowerCase()) * 4 - 2) * wander * (asking ? 0.3 : 1) + nearness * (asking ? 8 : -2);
    const wanted = Math.round(raised + tune + waver * Math.sin(words.times[at] * WAVER * TAU));
    const note = notes?.reduce((best, each) => Math.abs(each - wanted) < Math.abs(best - wanted) ? each : best);
    // It is rounded as in the key, so that the samples do not depend on which puppet needed them first.
    const pitch = Math.round(above(hertz, note ?? wanted) * 10) / 10;
    return [{
      t: words.t + words.times[at],
      key: `${key}/${phone}/${pitch.toFixed(1)}/${shake}`,
      make: () => blip(timbre, phone, pitch, shake),
      gain: loud * (ahead[stop] === "!" ? 1.15 : 1),
      hertz: pitch,
    }];
  });
}

/**
 * List the sounds of one page of speech. In a chorus the voices are a little out of time and tune, or they would blend
 * into one.
 * @param {Play} play
 * @param {WordsClip} words
 * @returns {(Sound & {hertz: number})[]}
 */
export function speech(play, words) {
  const joining = words.chorus.slice(0, JOINING.length).map((role, index) => {
    const [voice, [lag, off]] = [voiceOf(play, role, play.roles[role].puppets[0]), JOINING[index]];
    return spoken({ ...voice, hertz: above(voice.hertz, off) }, { ...words, t: words.t + lag });
  });
  const share = (1 + joining.length) ** -0.35;
  return [spoken(voiceOf(play, words.role, words.puppet), words), ...joining].flat()
    .map((sound) => ({ ...sound, gain: sound.gain * share }));
}
