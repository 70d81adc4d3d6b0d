/**
 * Play the soundtrack through the browser, a little ahead of the playhead. Browsers allow no sound before a click, so
 * until then the picture runs and a button offers it.
 *
 * @import { Timeline } from "theater/timeline.js"
 * @import { Playhead } from "theater/player/playhead.js"
 * @import { Sound } from "theater/sound/voices.js"
 */
import { SAMPLE_RATE } from "theater/shared.js";
import { byId, inputById, setAttribute } from "theater/page/dom.js";
import { samplesOf, soundsBetween } from "theater/sound/soundtrack.js";
import { limit } from "theater/sound/synth.js";

/** How many seconds ahead of the playhead sounds are scheduled. */
const LOOK_AHEAD = 0.2;
/** The seconds by which every sound is delayed, so that none is due before the browser can start it. */
const LATENCY = 0.03;
/** How far the limiter's curve reaches on either side of silence. */
const HEADROOM = 4;

/** Plays the sounds that the playhead is about to reach, and runs the mute button and the volume. */
export class AudioOutput {
  on = false;
  /** @type {{context: AudioContext, input: GainNode, volume: GainNode} | undefined} */
  #mixer;
  /** @type {{bus: GainNode, until: number, state: string} | undefined} An unbroken stretch of playing. */
  #run;
  /** @type {Map<string, AudioBuffer>} */
  #buffers = new Map();
  /** Where the volume's slider last was, from 0 to 1. */
  #level = inputById("volume").valueAsNumber;
  #timeline;
  #playhead;

  /** @param {Timeline} timeline @param {Playhead} playhead */
  constructor(timeline, playhead) {
    this.#timeline = timeline;
    this.#playhead = playhead;
    byId("offer-sound").hidden = false;
    byId("offer-sound").onclick = byId("mute").onclick = () => this.#switch(!this.on);
    inputById("volume").oninput = () => this.#changeVolume();
  }

  /** Follow the volume's slider. Turning it up also turns the sound on, and turning it down never does. */
  #changeVolume() {
    const level = inputById("volume").valueAsNumber;
    if (this.on || level > this.#level || level === 1) this.#switch(true);
    this.#level = level;
  }

  /** Turn the sound on or off, at the volume that the slider has. @param {boolean} on */
  #switch(on) {
    const { context, volume } = this.#mixer ??= openMixer();
    this.on = on;
    context.resume();
    volume.gain.setTargetAtTime(inputById("volume").valueAsNumber ** 2, context.currentTime, 0.02);
    byId("offer-sound").hidden = true;
    setAttribute(byId("mute"), "aria-label", on ? "Mute" : "Turn sound on");
    setAttribute(/** @type {Element} */ (byId("mute").querySelector("use")), "href", on ? "#i-sound" : "#i-mute");
  }

  /** Schedule the sounds that are nearly due, and fade out those from before a jump or a pause. Call it every frame. */
  update() {
    if (!this.#mixer) return;
    const { context, input } = this.#mixer;
    const { t, speed, seeks, playing, limit } = this.#playhead;
    const state = this.on && playing && context.state === "running" ? `${seeks}/${speed}` : "";
    if (this.#run && this.#run.state !== state) {
      const { bus } = this.#run;
      bus.gain.setTargetAtTime(0, context.currentTime, 0.008); // cut dead, it would click
      setTimeout(() => bus.disconnect(), 150);
      this.#run = undefined;
    }
    if (!state) return;
    const run = this.#run ??= { bus: new GainNode(context), until: t, state };
    run.bus.connect(input);
    const until = Math.min(t + LOOK_AHEAD * speed, limit + 1e-6);
    for (const sound of soundsBetween(this.#timeline, Math.max(run.until, t - 0.1), until)) {
      const source = new AudioBufferSourceNode(context, { buffer: this.#bufferFor(sound) });
      source.connect(new GainNode(context, { gain: sound.gain })).connect(run.bus);
      source.start(context.currentTime + Math.max(LATENCY + (sound.t - t) / speed, 0));
    }
    run.until = Math.max(run.until, until);
  }

  /** @param {Sound} sound */
  #bufferFor(sound) {
    let buffer = this.#buffers.get(sound.key);
    if (!buffer) {
      const samples = samplesOf(sound);
      buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
      this.#buffers.set(sound.key, buffer);
      buffer.getChannelData(0).set(samples);
    }
    return buffer;
  }
}

/** Start the browser's audio, with a limiter and then a volume control between its input and the speakers. */
function openMixer() {
  const context = new AudioContext();
  const curve = Float32Array.from({ length: 2049 }, (_, i) => limit((i / 1024 - 1) * HEADROOM));
  const [input, volume] = [new GainNode(context, { gain: 1 / HEADROOM }), new GainNode(context)];
  input.connect(new WaveShaperNode(context, { curve })).connect(volume).connect(context.destination);
  return { context, input, volume };
}
