/** Synthesise the sound effects and the music. No recordings are used. */
import { during, keyed, seeded, smooth, TAU } from "theater/maths.js";
import { SAMPLE_RATE } from "theater/shared.js";
import { above, noise, render, tone } from "theater/sound/synth.js";

/** The strength of each harmonic of a trumpet, and `REED` of a pipe. */
const BRASS = [1, 0.8, 0.62, 0.45, 0.3, 0.18, 0.1];
const REED = [1, 0.08, 0.45, 0.06, 0.22, 0.03, 0.1];

/**
 * Make one line of music, as a function from time to its sample. Call it with times in order.
 * @param {number[]} harmonics
 * @param {number} root In hertz.
 * @param {number} beat In seconds.
 * @param {number[][]} notes Each is semitones above the root, beats, and perhaps how far it slips while it is held.
 */
function tune(harmonics, root, beat, notes) {
  const voice = tone(harmonics);
  let [index, began] = [0, 0];
  return (/** @type {number} */ t) => {
    while (index < notes.length && t >= began + notes[index][1] * beat) began += notes[index++][1] * beat;
    if (index === notes.length) return 0;
    const [semitones, beats, slip = 0] = notes[index];
    const [age, length] = [t - began, beats * beat];
    const bend = Math.sin(age * 6 * TAU) * Math.min(age, 0.2) + slip * smooth((age / length - 0.55) * 3);
    return voice(above(root, semitones + bend)) * during(age, 0, length * 0.93, Math.min(0.022, length / 4));
  };
}

/**
 * Make a tone that glides through keyframes of time and hertz.
 * @type {(seconds: number, peak: number, keys: number[]) => Float32Array}
 */
function glide(seconds, peak, keys) {
  const voice = tone([1, 0.12]);
  return render(seconds, peak, (t) => voice(keyed(keys, t / seconds)) * during(t, 0, seconds, seconds / 5));
}

/**
 * Make a rush of air whose pitch follows keyframes of time and hertz.
 * @type {(seconds: number, peak: number, keys: number[]) => Float32Array}
 */
function swish(seconds, peak, keys) {
  const air = noise("swish", 0.9);
  return render(seconds, peak, (t) => air(keyed(keys, t / seconds)) * Math.sin(Math.PI * t / seconds) ** 2);
}

/** Make a drum-like knock at this pitch. @type {(seconds: number, peak: number, hertz: number) => Float32Array} */
function knock(seconds, peak, hertz) {
  const [body, skin] = [tone([1, 0.4, 0.15]), noise("knock", 0.8)];
  return render(seconds, peak, (t) => {
    const u = t / seconds;
    return body(hertz * (1 + Math.exp(-u * 9))) * Math.exp(-u * 5) + skin(hertz * 6) * 3 * Math.exp(-u * 14);
  });
}

function fanfare() {
  const rhythm = [1, 0.5, 0.5, 1, 1, 1, 5];
  // The second trumpet does not quite stay on the last note.
  const [first, second] = [[0, 0, 0, 4, 7, 4, 12], [-5, -5, -5, 0, 4, 0, 7]].map((line, player) =>
    tune(BRASS, 349, 0.17, line.map((note, i) => [note, rhythm[i], i === 6 ? -1.4 * player : 0]))
  );
  return render(1.75, 0.3, (t) => first(t) + second(t) * 0.8);
}

function jig() {
  const bar = 0.4;
  const air = [7, 4, 4, 7, 9, 7, 5, 2, 2, 5, 7, 5, 4, 7, 12, 11, 9, 7, 5, 4, 2, 7, 4, 4, 7, 9, 11, 12, 7, 4, 9, 5, 2];
  const pipe = tune(REED, 392, bar / 3, [...[...air, 4, 2, 4, 5, 2, -1].map((note) => [note, 1]), [0, 3]]);
  const bass = tune(
    BRASS.slice(0, 4),
    98,
    bar / 2,
    [0, 0, 5, 7, 0, 7, 5, 0, 7, 0, 5, 0, 7, 0].flatMap((n) => [[n, 1], [n + 7, 1]]),
  );
  const tabor = noise("tabor", 0.6);
  return render(
    14 * bar,
    0.3,
    (t) => pipe(t) + bass(t) * 0.55 + tabor(900) * 5 * Math.exp(-(t % bar) * 40) * smooth(t % bar / 0.003),
  );
}

function roar() {
  const [throat, gravel] = [tone(Array.from({ length: 22 }, (_, n) => 1 / (n + 1) ** 0.8)), noise("roar", 0.5)];
  const pitch = [0, 70, 0.15, 128, 0.6, 104, 1, 52];
  return render(1.35, 0.55, (t) => {
    const u = t / 1.35;
    const rasp = 0.65 + 0.35 * Math.sin(t * 31 * TAU + Math.sin(t * 47));
    return (throat(keyed(pitch, u)) + gravel(keyed(pitch, u) * 6) * 6) * rasp * smooth(u * 12) * smooth((1 - u) * 2.6);
  });
}

/**
 * Make applause, in which each pair of hands keeps its own time and has its own ring.
 * @type {(seconds: number, hands: number, peak: number) => Float32Array}
 */
function applause(seconds, hands, peak) {
  const [random, room] = [seeded("applause"), new Float32Array(Math.ceil((seconds + 0.1) * SAMPLE_RATE))];
  for (let pair = 0; pair < hands; pair++) {
    const [palm, hertz, period] = [noise(`hands ${pair}`, 0.55), 800 + random() * 1500, 0.2 + random() * 0.14];
    for (let t = random() * 0.4; t < seconds; t += period * (0.9 + random() * 0.2)) {
      const [start, force] = [Math.round(t * SAMPLE_RATE), 0.5 + random() * 0.5];
      for (let i = 0; i < 1900; i++) room[start + i] += palm(hertz) * force * Math.exp(-i / 380) * Math.min(i / 24, 1);
    }
  }
  return render(
    seconds,
    peak,
    (t) => room[Math.round(t * SAMPLE_RATE)] * smooth(t / 0.3) * smooth((seconds - t) / seconds * 2),
  );
}

function cricket() {
  const wing = tone([1]);
  return render(2.3, 0.05, (t) => wing(4100) * Math.sin(t * 22 * Math.PI) ** 4 * during(t % 0.8, 0, 0.19, 0.02));
}

/** For each effect, the function that makes its samples. */
export const EFFECTS = {
  fanfare,
  jig,
  roar,
  cricket,
  applause: () => applause(4.4, 26, 0.42),
  clap: () => applause(1.3, 2, 0.14),
  curtain: () => swish(1.9, 0.13, [0, 350, 0.5, 1100, 1, 420]),
  flip: () => swish(0.22, 0.07, [0, 900, 1, 2600]),
  thud: () => knock(0.42, 0.55, 58),
  stab: () => knock(0.2, 0.3, 130),
  step: () => knock(0.07, 0.05, 170),
  pop: () => glide(0.09, 0.1, [0, 380, 1, 820]),
  kiss: () => glide(0.13, 0.16, [0, 700, 0.5, 900, 1, 2300]),
  fall: () => glide(0.55, 0.13, [0, 1500, 1, 380]),
  rise: () => glide(0.45, 0.11, [0, 380, 1, 1250]),
  whimper: () => glide(0.7, 0.07, [0, 620, 0.2, 760, 0.4, 600, 0.6, 720, 0.8, 560, 1, 600]),
};
