/**
 * The player's control bar and its keyboard shortcuts.
 *
 * @import { Timeline } from "theater/timeline.js"
 * @import { Navigation } from "theater/player/navigation.js"
 * @import { Playhead } from "theater/player/playhead.js"
 * @typedef {{timeline: Timeline, playhead: Playhead, navigation: Navigation, flash: (notice: string) => void}} Player
 *   What the controls act on. `flash` shows a notice for a moment.
 */
import { clamp } from "theater/maths.js";
import { begun } from "theater/timeline.js";
import { byId, inputById, isShortcut, make, setAttribute, setText } from "theater/page/dom.js";
import { clock, sceneName } from "theater/page/wording.js";

const HIDE_AFTER_MS = 2500;

/** Connects the buttons and keys to the player, and keeps the control bar up to date. */
export class Controls {
  #player;
  #lastActive = 0;
  /** What the scenes' marks on the bar were last drawn for. */
  #marked = "";
  /** Whether the controls were hidden when the pointer last went down. */
  #wasResting = false;
  /** Whether the focus is where a click or a tap left it, and not where the viewer has tabbed to. */
  #focusClicked = false;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    const { playhead, navigation } = player;
    const [scrub, speed] = [inputById("scrub"), inputById("speed")];
    byId("play").onclick = () => navigation.toggle();
    byId("previous").onclick = () => navigation.line(-1);
    byId("next").onclick = () => navigation.line(1);
    byId("link").onclick = () => this.#copyLink();
    byId("link").hidden = location.protocol === "about:"; // a player inside a report has no address of its own
    byId("full").onclick = toggleFullScreen;
    byId("full").hidden = !document.fullscreenEnabled;
    byId("stage").ondblclick = toggleFullScreen;
    byId("stage").onclick = (click) => {
      // A finger's first touch only wakes the controls.
      const waking = /** @type {PointerEvent} */ (click).pointerType === "touch" && this.#wasResting;
      if (!waking) navigation.toggle();
    };
    scrub.oninput = () => playhead.seek(scrub.valueAsNumber);
    speed.onchange = () => playhead.speed = Number(speed.value);
    addEventListener("pointerdown", () => {
      this.#wasResting = document.body.classList.contains("resting");
      this.#focusClicked = true;
    });
    for (const kind of ["pointermove", "pointerdown", "keydown"]) addEventListener(kind, () => this.#noteActivity());
    addEventListener("keydown", (key) => this.#press(key), { capture: true });
    this.#noteActivity();
  }

  #noteActivity() {
    this.#lastActive = performance.now();
  }

  /** Do what a key asks, unless the focused control has its own use for it. @param {KeyboardEvent} key */
  #press(key) {
    const { navigation } = this.#player;
    const target = /** @type {HTMLElement} */ (key.target);
    if (key.key === "Tab") this.#focusClicked = false;
    if (!isShortcut(key) || hasUseFor(target, key.key, !this.#focusClicked)) return;
    /** @type {(id: string) => () => void} */
    const press = (id) => () => byId(id).click();
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => navigation.toggle(),
      k: () => navigation.toggle(),
      arrowleft: () => navigation.skip(-5),
      arrowright: () => navigation.skip(5),
      j: () => navigation.skip(-10),
      l: () => navigation.skip(10),
      ",": () => navigation.line(-1),
      ".": () => navigation.line(1),
      "[": () => navigation.scene(-1),
      "]": () => navigation.scene(1),
      home: () => navigation.to(0),
      end: () => navigation.to(1),
      n: () => navigation.now(),
      "<": () => this.#nudgeSpeed(-1),
      ">": () => this.#nudgeSpeed(1),
      arrowup: () => nudgeVolume(1),
      arrowdown: () => nudgeVolume(-1),
      m: press("mute"),
      f: press("full"),
      b: press("reveal"),
      v: press("camera"),
      c: () => byId("link").hidden || this.#copyLink(),
    };
    const action = /^\d$/.test(key.key) ? () => navigation.to(Number(key.key) / 10) : actions[key.key.toLowerCase()];
    if (!action) return;
    key.preventDefault();
    // Or the browser would now ring the control that was clicked, and the bar would never hide.
    if (this.#focusClicked && target.matches("#controls *")) target.blur();
    action();
  }

  /** @param {1 | -1} way */
  #nudgeSpeed(way) {
    const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
    speed.selectedIndex = clamp(speed.selectedIndex + way, 0, speed.length - 1);
    this.#player.playhead.speed = Number(speed.value);
  }

  /** Put a link to the current line of this take in the address bar, and on the clipboard if the browser allows. */
  async #copyLink() {
    const { timeline, playhead, flash } = this.#player;
    const line = timeline.lines[begun(timeline.lines, playhead.t) - 1];
    const link = new URL(line ? `#line=${line.id}` : "#t=0", location.href);
    // With no take named, a server shows its newest. A one-file page holds only one.
    if (!document.getElementById("packed")) link.searchParams.set("take", timeline.info.take);
    history.replaceState(null, "", link);
    try {
      await navigator.clipboard.writeText(location.href);
      flash("Copied a link to this line.");
    } catch {
      flash("The address bar now has a link to this line.");
    }
  }

  /** Bring the bar up to date with the playhead, and hide it if the viewer has been idle. Call it every frame. */
  update() {
    const { timeline, playhead: { t, playing, ended } } = this.#player;
    const [scrub, play] = [inputById("scrub"), byId("play")];
    const pauseOrPlay = playing ? ["pause", "Pause"] : ["play", "Play"];
    const [icon, label] = ended ? ["again", "Play again"] : pauseOrPlay;
    setAttribute(play, "aria-label", label);
    setAttribute(/** @type {Element} */ (play.querySelector("use")), "href", `#i-${icon}`);
    const [played, length] = [t - timeline.start, timeline.end - timeline.start];
    setAttribute(scrub, "min", String(timeline.start));
    setAttribute(scrub, "max", String(timeline.end));
    setAttribute(scrub, "aria-valuetext", `${clock(played)} of ${clock(length)}`);
    scrub.valueAsNumber = t;
    byId("bar").style.setProperty("--played", `${(100 * played / (length || 1)).toFixed(1)}%`);
    setText(byId("clock"), `${clock(played)} / ${clock(length)}`);
    setText(byId("scene"), sceneName(timeline.at(t, "scene")?.name ?? ""));
    const idle = performance.now() - this.#lastActive > HIDE_AFTER_MS && !byId("controls").matches(":hover");
    document.body.classList.toggle("resting", idle && playing && !ended);
    this.#markScenes();
  }

  /** Mark on the bar where each scene begins. */
  #markScenes() {
    const { timeline } = this.#player;
    const scenes = timeline.track("scene").filter(({ t }) => t > timeline.start);
    if (this.#marked === `${scenes.length}/${timeline.end}`) return;
    this.#marked = `${scenes.length}/${timeline.end}`;
    byId("marks").replaceChildren(...scenes.map((scene) => {
      const mark = make("i", "");
      mark.style.left = `${100 * (scene.t - timeline.start) / (timeline.end - timeline.start)}%`;
      return mark;
    }));
  }
}

/**
 * Say whether the focused element has its own use for a key. Space presses a button only for a viewer who tabbed to it.
 * @param {HTMLElement} focused
 * @param {string} key
 * @param {boolean} tabbedTo
 */
function hasUseFor(focused, key, tabbedTo) {
  if (key === " ") return tabbedTo && focused.matches("button, select");
  const goesUpOrDown = /^(ArrowUp|ArrowDown|Home|End)/.test(key);
  if (focused.matches("#log, #written, #said")) return tabbedTo && goesUpOrDown;
  if (focused.matches(".transcript ol *")) return goesUpOrDown;
  return focused.matches("select, #volume") && /^(Arrow|Home|End)/.test(key);
}

function toggleFullScreen() {
  // A browser may refuse, and then there is nothing more to do.
  (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.())
    ?.catch(() => {});
}

/** @param {1 | -1} way */
function nudgeVolume(way) {
  const volume = inputById("volume");
  volume.stepUp(2 * way);
  volume.dispatchEvent(new Event("input"));
}
