/**
 * Play sounds through the browser for one unbroken stretch of playing, which a jump or a pause ends.
 *
 * @import { Playhead } from "theater/player/playhead.js"
 * @import { Sound } from "theater/sound/synth.js"
 */
import { SAMPLE_RATE } from "theater/shared.js";
import { samplesOf } from "theater/sound/samples.js";
import { ROOM } from "theater/sound/soundtrack.js";

/** The seconds by which every sound is delayed, so that none is due before the browser can start it. */
const LATENCY = 0.03;
/** The time constant, in seconds, of the fade at each end of a run. Cut dead, it would click. */
const FADE = 0.008;

/**
 * The browser's copy of each sound's samples, for as long as they are kept.
 * @type {WeakMap<Float32Array, AudioBuffer>}
 */
const buffers = new WeakMap();

/** @param {Sound} sound */
function bufferOf(sound) {
  const samples = samplesOf(sound);
  let buffer = buffers.get(samples);
  if (!buffer) {
    buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
    buffer.getChannelData(0).set(samples);
    buffers.set(samples, buffer);
  }
  return buffer;
}

/** Starts sounds at the times that the playhead will reach them, over the room tone. */
export class Run {
  /** @type {AudioBufferSourceNode[]} */
  #loops = [];
  /** The level to which each gain was last sent. @type {Map<GainNode, number>} */
  #levels = new Map();
  #isOver = false;
  #playhead;
  #bus;
  #room;
  #music;

  /** @param {AudioNode} output @param {Playhead} playhead */
  constructor(output, playhead) {
    this.context = output.context;
    this.#playhead = playhead;
    this.#bus = new GainNode(output.context, { gain: 0 });
    this.#room = new GainNode(output.context, { gain: 0 });
    this.#music = new GainNode(output.context, { gain: 0 });
    this.#bus.gain.setTargetAtTime(1, this.context.currentTime, FADE);
    this.#bus.connect(output);
    this.#room.connect(this.#bus);
    this.#music.connect(this.#bus);
    this.#loop(bufferOf(ROOM), playhead.t, this.#room);
  }

  /** Play a sound from its start, at its time, or at once if that has gone by. @param {Sound} sound */
  play(sound, isMusic = false) {
    const { t, speed } = this.#playhead;
    this.#source(sound, isMusic).start(this.context.currentTime + Math.max(LATENCY + (sound.t - t) / speed, 0));
  }

  /** Play what is left of a sound that has begun. @param {Sound} sound */
  join(sound, isMusic = false) {
    this.#source(sound, isMusic).start(this.context.currentTime + LATENCY, this.#playhead.t - sound.t);
  }

  /**
   * Play a recording round and round as the music, from so many seconds in.
   * @param {AudioBuffer} buffer
   * @param {number} from
   */
  loopMusic(buffer, from) {
    if (!this.#isOver) this.#loop(buffer, from, this.#music);
  }

  /** Bring the music to a level, from 0 to 1. @param {number} level */
  setMusicLevel(level) {
    this.#glide(this.#music, level, 0.015);
  }

  /** Keep the room tone going, until the take is over. */
  keepRoom() {
    this.#glide(this.#room, this.#playhead.ended ? 0 : 1, 0.1);
  }

  /** Fade out all that is playing or scheduled. */
  stop() {
    this.#isOver = true;
    this.#bus.gain.setTargetAtTime(0, this.context.currentTime, FADE);
    for (const loop of this.#loops) loop.stop(this.context.currentTime + 0.1);
    setTimeout(() => this.#bus.disconnect(), 150);
  }

  /**
   * Send a gain toward a level, with this time constant.
   * @param {GainNode} node
   * @param {number} level
   * @param {number} seconds
   */
  #glide(node, level, seconds) {
    if (this.#levels.get(node) !== level) node.gain.setTargetAtTime(level, this.context.currentTime, seconds);
    this.#levels.set(node, level);
  }

  /** @param {Sound} sound @param {boolean} isMusic */
  #source(sound, isMusic) {
    const source = new AudioBufferSourceNode(this.context, { buffer: bufferOf(sound) });
    source.connect(new GainNode(this.context, { gain: sound.gain })).connect(isMusic ? this.#music : this.#bus);
    return source;
  }

  /** @param {AudioBuffer} buffer @param {number} from @param {AudioNode} into */
  #loop(buffer, from, into) {
    const source = new AudioBufferSourceNode(this.context, { buffer, loop: true });
    source.connect(into);
    source.start(this.context.currentTime + LATENCY, from % buffer.duration);
    this.#loops.push(source);
  }
}
