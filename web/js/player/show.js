/**
 * One take on the page: its timeline, its playhead, and the loop that draws it.
 *
 * @import { TakeInfo } from "theater/shared.js"
 * @import { Message } from "theater/timeline.js"
 * @import { Art } from "theater/art/loader.js"
 * @import { FeedState } from "theater/page/feed.js"
 */
import { clamp } from "theater/maths.js";
import { Painter } from "theater/painter.js";
import { Timeline } from "theater/timeline.js";
import { loadArt } from "theater/art/loader.js";
import { needsOf } from "theater/art/needs.js";
import { byId, setText } from "theater/page/dom.js";
import { AudioOutput } from "theater/player/audio.js";
import { Backstage } from "theater/player/backstage.js";
import { showCaption } from "theater/player/caption.js";
import { Controls } from "theater/player/controls.js";
import { Navigation } from "theater/player/navigation.js";
import { Playhead } from "theater/player/playhead.js";
import { WIDTH } from "theater/stage/display.js";
import { scene } from "theater/stage/scene.js";

/** How many seconds behind a live take the viewer must be for "Jump to now" to be offered. */
const FAR_BEHIND = 20;
/**
 * The most seconds that one frame may move the show on. A longer frame means that the tab was hidden, and the show
 * should not have gone on without its viewer.
 */
const LONGEST_FRAME = 0.5;

/** Plays one take on the page, with its sound, controls, caption and backstage view. */
export class Show {
  /** @type {Art | undefined} */
  art;
  /** @type {AudioOutput | undefined} */
  audio;
  #painter = new Painter(byId("stage"));
  #calm = matchMedia("(prefers-reduced-motion: reduce)");
  #flash = { text: "", until: 0 };
  /** Whether the address may hold a link that has not been followed yet. */
  #linkPending = true;
  /** Whether a cut's changes of view open and shut backstage. Between them the viewer may. */
  followsViews = true;
  #view = "stage";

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
    this.playhead.noteArrival(message.entry);
  }

  /**
   * Load the art and start playing. If that fails, the page says why.
   * @param {(name: string) => Promise<Blob>} fetchPicture
   */
  open(fetchPicture) {
    // For the tests and the benchmarks. It is no part of the public surface.
    Object.assign(globalThis, { theater: this });
    this.#open(fetchPicture).catch((error) => setText(byId("notice"), `The show cannot open. ${error.message}`));
  }

  /** @param {(name: string) => Promise<Blob>} fetchPicture */
  async #open(fetchPicture) {
    const [frame, stage] = [byId("frame"), byId("stage")];
    new ResizeObserver(([{ contentRect }]) => stage.style.scale = String(contentRect.width / WIDTH)).observe(frame);
    const density = clamp(Math.max(screen.width, screen.height) * devicePixelRatio / WIDTH, 0.25, 1.5);
    /** Draw the closed curtain, which need not wait for the puppets to be cut out. @param {Art} theatre */
    const onTheatre = (theatre) => {
      if (this.timeline.at(0, "curtain")?.up) return; // a cut that opens cold
      this.#painter.paint(scene(this.timeline, 0, theatre, { calm: true }));
      document.body.classList.add("seated");
    };
    const needs = () => this.feed.state === "complete" ? needsOf(this.timeline, 0, Infinity) : undefined;
    this.art = await loadArt(this.timeline.play, fetchPicture, density, { onTheatre, needs });
    this.audio = new AudioOutput(this.timeline, this.playhead);
    const controls = new Controls({
      ...this,
      flash: (text) => this.#flash = { text, until: performance.now() + 2500 },
    });
    byId("offer-now").onclick = () => this.navigation.now();
    addEventListener("hashchange", () => this.#linkPending = true);
    let last = performance.now();
    const tick = () => {
      const now = performance.now();
      this.#followLink();
      this.playhead.advance(Math.min((now - last) / 1000, LONGEST_FRAME), this.complete);
      last = now;
      this.draw();
      this.audio?.update();
      controls.update();
      this.#showNotice(now);
      requestAnimationFrame(tick);
    };
    tick();
    document.body.classList.add("seated", "ready");
  }

  /** Whether no more events will arrive. */
  get complete() {
    return this.feed.state === "complete" || this.feed.state === "unknown";
  }

  /** Make the display list for where the playhead is. */
  frame() {
    const { t, drift, waiting } = this.playhead;
    return this.art ? scene(this.timeline, t, this.art, { drift, waiting, calm: this.#calm.matches }) : [];
  }

  /** Draw the stage, the backstage view and the caption for where the playhead is. */
  draw() {
    const view = this.timeline.at(this.playhead.t, "view")?.name ?? "stage";
    if (view !== this.#view && this.followsViews) this.backstage.open = view === "backstage";
    this.#view = view;
    this.#painter.paint(this.frame());
    this.backstage.draw(this.playhead.t);
    showCaption(this.timeline, this.playhead.t);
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
