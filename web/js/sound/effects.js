/** Synthesise the sound effects and the room tone. No recordings are used. */
import { during, keyed, mix, seeded, smooth, TAU } from "theater/maths.js";
import { SAMPLE_RATE } from "theater/shared.js";
import { addInto, finish, noise, render, tone, whiteNoise } from "theater/sound/synth.js";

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
export function knock(seconds, peak, hertz) {
  const [body, skin] = [tone([1, 0.4, 0.15]), noise("knock", 0.8)];
  return render(seconds, peak, (t) => {
    const u = t / seconds;
    return body(hertz * (1 + Math.exp(-u * 9))) * Math.exp(-u * 5) + skin(hertz * 6) * 3 * Math.exp(-u * 14);
  });
}

/**
 * Make a run of blips, one at each pitch. Each slides to `bend` times its pitch.
 * @type {(seconds: number, peak: number, pitches: number[], bend?: number) => Float32Array}
 */
function blips(seconds, peak, pitches, bend = 1) {
  const voice = tone([1, 0.3, 0.12]);
  return render(seconds, peak, (t) => {
    const place = t / seconds * pitches.length;
    return voice(pitches[Math.floor(place)] * mix(1, bend, place % 1)) * during(place % 1, 0, 0.8, 0.18);
  });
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
 * @type {(seconds: number, hands: number, peak: number, seed?: string) => Float32Array}
 */
export function applause(seconds, hands, peak, seed = "applause") {
  const [random, room] = [seeded(seed), new Float32Array(Math.round(seconds * SAMPLE_RATE))];
  for (let pair = 0; pair < hands; pair++) {
    const [palm, hertz, period] = [noise(`${seed} ${pair}`, 0.55), 800 + random() * 1500, 0.2 + random() * 0.14];
    const clap = new Float32Array(1900);
    for (let i = 0; i < clap.length; i++) clap[i] = palm(hertz) * Math.exp(-i / 380) * Math.min(i / 24, 1);
    for (let t = random() * 0.4; t < seconds; t += period * (0.9 + random() * 0.2)) {
      const force = (0.5 + random() * 0.5) * smooth(t / 0.3) * smooth((seconds - t) / seconds * 2);
      addInto(room, clap, Math.round(t * SAMPLE_RATE), force);
    }
  }
  return finish(room, peak);
}

/** The root mean square of the room tone's samples. */
const ROOM_LEVEL = 0.003;

/** Make the soft, low air of a hall with people in it, as a loop whose end runs on into its start. */
export function roomTone() {
  const hiss = whiteNoise();
  const samples = new Float32Array(hiss.length);
  let [soft, softer, rumble, power] = [0, 0, 0, 0];
  // The filters first run over the end of the loop, so that they reach its start as they will every time round.
  for (let i = -SAMPLE_RATE / 10; i < samples.length; i++) {
    soft += (hiss[i < 0 ? i + hiss.length : i] - soft) * 0.04;
    softer += (soft - softer) * 0.2;
    rumble += (softer - rumble) * 0.012;
    if (i < 0) continue;
    samples[i] = softer - rumble;
    power += samples[i] * samples[i];
  }
  const gain = ROOM_LEVEL / Math.sqrt(power / samples.length);
  for (let i = 0; i < samples.length; i++) samples[i] *= gain;
  return samples;
}

function cricket() {
  const wing = tone([1]);
  return render(2.3, 0.05, (t) => wing(4100) * Math.sin(t * 22 * Math.PI) ** 4 * during(t % 0.8, 0, 0.19, 0.02));
}

/** Make the two ticks of a light switch: the lever, and then the spring. */
function click() {
  const snap = noise("click", 0.4);
  return render(
    0.09,
    0.12,
    (t) => t < 0.035 ? snap(3200) * Math.exp(-t * 220) * 0.6 : snap(1900) * Math.exp((0.035 - t) * 140),
  );
}

/** For each effect, the function that makes its samples. */
export const EFFECTS = {
  roar,
  cricket,
  click,
  applause: () => applause(4.4, 26, 0.42),
  clap: () => applause(1.3, 2, 0.14),
  curtain: () => swish(1.9, 0.13, [0, 350, 0.5, 1100, 1, 420]),
  flip: () => swish(0.22, 0.07, [0, 900, 1, 2600]),
  thud: () => knock(0.42, 0.55, 58),
  stab: () => knock(0.2, 0.3, 130),
  step: () => knock(0.07, 0.05, 170),
  stamp: () => knock(0.12, 0.12, 110),
  pop: () => glide(0.09, 0.1, [0, 380, 1, 820]),
  kiss: () => glide(0.13, 0.16, [0, 700, 0.5, 900, 1, 2300]),
  fall: () => glide(0.55, 0.13, [0, 1500, 1, 380]),
  rise: () => glide(0.45, 0.11, [0, 380, 1, 1250]),
  whimper: () => glide(0.7, 0.07, [0, 620, 0.2, 760, 0.4, 600, 0.6, 720, 0.8, 560, 1, 600]),
  boing: () => glide(0.36, 0.12, [0, 190, 0.2, 520, 0.35, 430, 0.55, 720, 0.7, 640, 1, 900]),
  plump: () => knock(0.18, 0.16, 95),
  dunno: () => glide(0.5, 0.08, [0, 400, 0.35, 560, 0.65, 370, 1, 480]),
  yes: () => blips(0.32, 0.09, [440, 587], 1.06),
  no: () => blips(0.4, 0.09, [330, 247], 0.92),
  hello: () => blips(0.46, 0.08, [880, 698]),
  giggle: () => blips(1.1, 0.1, [660, 700, 640, 590, 550, 500, 470], 0.85),
  sob: () => blips(1.4, 0.09, [620, 600, 560, 480], 0.72),
  squeeze: () => glide(0.6, 0.09, [0, 420, 0.3, 840, 0.5, 780, 1, 520]),
  whoosh: () => swish(0.24, 0.14, [0, 500, 1, 2200]),
  whack: () => knock(0.26, 0.45, 105),
  bonk: () => knock(0.16, 0.26, 290),
  twitter: () => blips(0.6, 0.04, [2100, 2500, 2100, 2500, 2100], 1.15),
  yawn: () => glide(0.75, 0.08, [0, 300, 0.3, 520, 1, 210]),
  snore: () => blips(0.45, 0.07, [82, 86, 90, 94, 98, 102, 106, 110]),
  ticking: () => blips(1.1, 0.05, [520, 390, 520, 390]),
};
