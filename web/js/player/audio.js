/**
 * Play the soundtrack through the browser, a little ahead of the playhead. Browsers allow no sound before a click, so
 * until then the picture runs and a button offers it.
 *
 * @import { Timeline } from "theater/timeline.js"
 * @import { Playhead } from "theater/player/playhead.js"
 * @import { Choice, Music } from "theater/player/music.js"
 */
import { byId, inputById, setAttribute } from "theater/page/dom.js";
import { musicFor } from "theater/player/music.js";
import { Run } from "theater/player/run.js";
import { LONGEST_SOUND, soundsBetween } from "theater/sound/soundtrack.js";
import { limit } from "theater/sound/synth.js";

/** How many seconds ahead of the playhead sounds are scheduled. */
const LOOK_AHEAD = 0.2;
/** How far the limiter's curve reaches on either side of silence. */
const HEADROOM = 4;

/** Plays the sounds that the playhead is about to reach, and runs the mute button and the volume. */
export class AudioOutput {
  on = false;
  /** @type {{context: AudioContext, input: GainNode, volume: GainNode} | undefined} */
  #mixer;
  /** @type {{run: Run, music: Music, until: number, state: string} | undefined} What has been scheduled so far. */
  #playing;
  /** Where the volume's slider last was, from 0 to 1. */
  #level = inputById("volume").valueAsNumber;
  #timeline;
  #playhead;
  #music;

  /** @param {Timeline} timeline @param {Playhead} playhead @param {Choice} music */
  constructor(timeline, playhead, music) {
    this.#music = music;
    this.#timeline = timeline;
    this.#playhead = playhead;
    byId("offer-sound").hidden = false;
    byId("offer-sound").onclick = byId("mute").onclick = () => this.#switch(!this.on);
    inputById("volume").oninput = () => this.#changeVolume();
    // A hidden page gets no frames, so its playhead stops, and the sounds that loop must stop with it.
    document.addEventListener("visibilitychange", () => this.update());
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
    const { t, speed, seeks, limit } = this.#playhead;
    const isHeard = this.on && this.#playhead.playing && !document.hidden && context.state === "running";
    const state = isHeard ? `${seeks}/${speed}` : "";
    if (this.#playing && this.#playing.state !== state) {
      this.#playing.run.stop();
      this.#playing = undefined;
    }
    if (!state) return;
    const playing = this.#playing ??= this.#begin(new Run(input, this.#playhead), state);
    const until = Math.min(t + LOOK_AHEAD * speed, limit + 1e-6);
    for (const sound of soundsBetween(this.#timeline, Math.max(playing.until, t - 0.1), until)) playing.run.play(sound);
    playing.until = Math.max(playing.until, until);
    playing.music.update(t + LOOK_AHEAD * speed);
    playing.run.keepRoom();
  }

  /**
   * Begin a run where the playhead is, in the middle of any long sounds there.
   * @param {Run} run
   * @param {string} state
   */
  #begin(run, state) {
    const { t } = this.#playhead;
    for (const sound of soundsBetween(this.#timeline, t - LONGEST_SOUND, t)) if (sound.long) run.join(sound);
    return { run, music: musicFor(this.#music, this.#timeline, this.#playhead, run), until: t, state };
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
