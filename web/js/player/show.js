/**
 * One take on the page: its timeline, its playhead, and the loop that draws it.
 *
 * @import { TakeInfo } from "theater/shared.js"
 * @import { Message } from "theater/timeline.js"
 * @import { Art } from "theater/art/loader.js"
 * @import { FeedState } from "theater/page/feed.js"
 * @import { AudioOutput } from "theater/player/audio.js"
 * @import { Presentation } from "theater/stage/display.js"
 */
import { clamp } from "theater/maths.js";
import { Painter } from "theater/painter.js";
import { Timeline } from "theater/timeline.js";
import { loadArt } from "theater/art/loader.js";
import { byId, setAttribute, setText } from "theater/page/dom.js";
import { ArtAhead } from "theater/player/art_ahead.js";
import { Backstage } from "theater/player/backstage.js";
import { showCaption } from "theater/player/caption.js";
import { Controls } from "theater/player/controls.js";
import { Navigation } from "theater/player/navigation.js";
import { Playhead } from "theater/player/playhead.js";
import { PLAIN, WIDTH } from "theater/stage/display.js";
import { zoomToFill } from "theater/stage/frame.js";
import { artScale } from "theater/stage/lenses.js";
import { scene } from "theater/stage/scene.js";

/** How many seconds behind a live take the viewer must be for "Jump to now" to be offered. */
const FAR_BEHIND = 20;
/**
 * The most seconds that one frame may move the show on. A longer frame means that the tab was hidden, and the show
 * should not have gone on without its viewer.
 */
const LONGEST_FRAME = 0.5;
/** The first frame waits for the line that the address names, until no message has come for this many milliseconds. */
const LINK_WAIT = 400;
/** A browser works a frame or two ahead of the screen, so the first is showing when this many have been drawn. */
const FRAMES_TO_SCREEN = 3;

/** Plays one take on the page, with its sound, controls, caption and backstage view. */
export class Show {
  /** @type {Art | undefined} */
  art;
  /** @type {AudioOutput | undefined} */
  audio;
  /** Whether the first frame is on the screen, or cannot be drawn. What the picture does not need waits for this. */
  hasOpened = false;
  /** The music to play once it is open. @type {import("theater/player/music.js").Choice} */
  music = "band";
  #painter = new Painter(byId("stage"));
  #calm = matchMedia("(prefers-reduced-motion: reduce)");
  #flash = { text: "", until: 0 };
  /** Whether the address may hold a link that has not been followed yet. */
  #linkPending = true;
  #lastArrival = 0;
  /** Whether a cut's changes of view open and shut backstage. Between them the viewer may. */
  followsViews = true;
  #view = "stage";
  /** @type {Presentation} */
  presentation = { ...PLAIN, camera: "auto" };

  /** @param {TakeInfo} info @param {{state: FeedState}} feed */
  constructor(info, feed) {
    this.feed = feed;
    this.timeline = new Timeline(info);
    this.playhead = new Playhead(this.timeline);
    this.navigation = new Navigation(this.timeline, this.playhead);
    this.backstage = new Backstage(this.timeline, (row) => this.navigation.event(row));
    document.title = `${info.play.title} · Hermes Puppet Theater`;
  }

  /** Add the take's next message. @param {Message} message */
  receive(message) {
    this.timeline.add(message);
    this.#lastArrival = performance.now();
    this.playhead.noteArrival(message.entry);
  }

  /**
   * Load the art and start playing. If that fails, the page says why.
   * @param {(name: string) => Promise<Blob>} fetchPicture
   */
  open(fetchPicture) {
    // For the tests and the benchmarks. It is no part of the public surface.
    Object.assign(globalThis, { theater: this });
    this.#open(fetchPicture).catch((error) => {
      setText(byId("notice"), `The show cannot open. ${error.message}`);
      this.hasOpened = true;
    });
  }

  /** Load the code for the sound, and offer it. */
  async #addSound() {
    const { AudioOutput } = await import("theater/player/audio.js");
    this.audio = new AudioOutput(this.timeline, this.playhead, this.music);
  }

  /** @param {(name: string) => Promise<Blob>} fetchPicture */
  async #open(fetchPicture) {
    const screenful = byId("frame").getBoundingClientRect();
    this.#painter.resize(screenful);
    new ResizeObserver(([{ contentRect }]) => this.#painter.resize(contentRect)).observe(byId("frame"));
    const { zoom, closeness } = artScale(this.#painter.frame);
    const fullScreen = Math.max(screen.width, screen.height) / WIDTH;
    const asItIs = zoomToFill(screenful, this.#painter.frame) * zoom;
    const density = clamp(Math.max(fullScreen, asItIs) * devicePixelRatio, 0.25, 1.5);
    const art = this.art = await loadArt(this.timeline.play, fetchPicture, density, { closeness });
    const ahead = new ArtAhead({ ...this, art }, (t) => this.frame(t));
    const controls = new Controls({ ...this, flash: (text) => this.#say(text) });
    byId("camera").onclick = () => this.#switchCamera();
    byId("offer-now").onclick = () => this.navigation.now();
    addEventListener("hashchange", () => this.#linkPending = true);
    let last = performance.now();
    let isDrawn = false;
    let framesDrawn = 0;
    for (;; await new Promise(requestAnimationFrame)) {
      const now = performance.now();
      this.#followLink();
      // The show waits for art that is not ready.
      if (isDrawn) this.playhead.advance(Math.min((now - last) / 1000, LONGEST_FRAME), this.complete);
      last = now;
      if (!isDrawn && this.#linkPending && now - this.#lastArrival < LINK_WAIT) continue;
      isDrawn = this.draw();
      ahead.update(isDrawn);
      if (!isDrawn) continue;
      this.audio?.update();
      controls.update();
      this.#showNotice(now);
      document.body.classList.toggle("ready", true);
      if (++framesDrawn !== FRAMES_TO_SCREEN) continue;
      this.hasOpened = true;
      this.#addSound().catch(() => {}); // without it the take still plays
    }
  }

  /** Whether no more events will arrive. */
  get complete() {
    return this.feed.state === "complete" || this.feed.state === "unknown";
  }

  /** The shape of the frame, and the viewer's choices about what is in it. */
  get #choices() {
    return { frame: this.#painter.frame, presentation: this.presentation };
  }

  /** Go from the camera's own shots to the wide shot, or back, and say which it now is. */
  #switchCamera() {
    const camera = this.presentation.camera === "auto" ? "wide" : "auto";
    this.presentation = { ...this.presentation, camera };
    this.#say(camera === "auto" ? "The camera follows the play." : "The camera stays back.");
  }

  /** Show a notice for a moment. @param {string} text */
  #say(text) {
    this.#flash = { text, until: performance.now() + 2500 };
  }

  /** Make the display list for where the playhead is, or for another time. */
  frame(t = this.playhead.t) {
    const { drift, waiting } = this.playhead;
    const options = { ...this.#choices, drift, waiting, calm: this.#calm.matches };
    return this.art ? scene(this.timeline, t, this.art, options) : [];
  }

  /** Draw the stage, the backstage view and the caption. Returns false if the stage's art is not ready yet. */
  draw() {
    const view = this.timeline.at(this.playhead.t, "view")?.name ?? "stage";
    if (view !== this.#view && this.followsViews) this.backstage.open = view === "backstage";
    this.#view = view;
    const items = this.art?.ifReady(() => this.frame());
    if (items) this.#painter.paint(items);
    this.backstage.draw(this.playhead.t);
    showCaption(this.timeline, this.playhead.t, this.presentation.tags);
    setAttribute(byId("camera"), "aria-pressed", String(this.presentation.camera === "auto"));
    return Boolean(items);
  }

  /** Go to the address's `#line=ID` or `#t=SECONDS`, as soon as the timeline reaches that far. */
  #followLink() {
    if (!this.#linkPending) return;
    const link = new URLSearchParams(location.hash.slice(1));
    const row = link.has("line") && this.timeline.rows.find(({ id }) => id === Number(link.get("line")));
    const t = Number(link.get("t") ?? NaN);
    if (row) this.navigation.event(row);
    else if (t <= this.timeline.end || (t > 0 && this.complete)) this.playhead.seek(t);
    else if (location.hash && !this.complete) return;
    this.#linkPending = false;
  }

  /** Show the notice that is due, if any, and offer "Jump to now" to a viewer who is far behind. @param {number} now */
  #showNotice(now) {
    const { timeline, playhead, feed } = this;
    byId("offer-now").hidden = this.complete || (timeline.lines.at(-1)?.t ?? 0) - playhead.t < FAR_BEHIND;
    const early = playhead.waiting && !timeline.track("curtain").length;
    let notice = early ? "Waiting for the cast …" : "";
    if (feed.state === "lost") notice = "The stage is out of reach. Trying again …";
    setText(byId("notice"), now < this.#flash.until ? this.#flash.text : notice);
  }
}
