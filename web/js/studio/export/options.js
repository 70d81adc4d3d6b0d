/**
 * The options of one kind of export, as a form, and the request and the picture that they stand for.
 *
 * @import { About, KindName } from "theater/studio/export/kinds.js"
 * @import { Still } from "theater/studio/export/preview.js"
 */
import { make } from "theater/page/dom.js";
import { clock } from "theater/page/wording.js";
import { element, field, tick } from "theater/studio/controls.js";
import { KINDS } from "theater/studio/export/kinds.js";
import { Parts } from "theater/studio/export/parts.js";

/** @type {[string, string][]} */
const CAMERAS = [["auto", "With close-ups"], ["wide", "Stays back"]];

/** Read `m:ss` or seconds, only for the picture's sake: the studio checks what was typed. @param {string} text */
const secondsIn = (text) => text.split(":").reduce((total, part) => total * 60 + Number(part), 0) || 0;

/** Make a menu. @param {string} name @param {[value: string, words: string][]} choices */
function menu(name, choices) {
  const select = element("select", { name });
  for (const [value, words] of choices) select.add(new Option(words, value));
  return select;
}

/** Make a thumbnail's menu of lines, with the poster's chosen, and the box for its title. @param {About} about */
function stillFields({ lines, poster_s: poster, play, title_characters: maxLength }) {
  const select = menu("line", lines.map(({ id, start_s, text }) => [String(id), `${clock(start_s)} ${text}`]));
  if (!lines.length) select.add(new Option("Nobody speaks in this take", ""));
  select.selectedIndex = Math.max(lines.findLastIndex(({ start_s }) => start_s <= poster), 0);
  const value = [...play].slice(0, maxLength).join("");
  const box = element("input", { type: "text", name: "title", value, maxLength, placeholder: "No title" });
  return make("div", "still", field("Line", select), field("Title", box));
}

/** One kind's options. What is chosen is kept in the tab's history, so that Back and a reload find it again. */
export class Options {
  element = document.createElement("form");
  /** Settles when the suggested clips are listed. */
  ready;
  #take;
  #about;
  #kind;
  #parts;

  /** @param {string} take @param {About} about @param {KindName} kind */
  constructor(take, about, kind) {
    this.#take = take;
    this.#about = about;
    this.#kind = kind;
    this.#parts = new Parts(take, about, kind);
    const { sizes, hasMusic } = KINDS[kind];
    const isStill = kind === "thumbnail";
    const tags = tick({ name: "tags", checked: !isStill }, "Name tags");
    const music = tick({ name: "music", checked: true }, "Music");
    this.element.append(
      make("p", "hint", KINDS[kind].about),
      isStill ? stillFields(about) : this.#parts.element,
      make(
        "div",
        "looks",
        sizes.length ? field("Size", menu("size", sizes.map(({ label }) => [label, label]))) : "",
        field("Camera", menu("camera", isStill ? CAMERAS.toReversed() : CAMERAS)),
        make("div", "ticks", tags.label, hasMusic ? music.label : ""),
      ),
    );
    this.#restore();
    this.element.addEventListener("input", ({ target }) => this.#remember(/** @type {HTMLInputElement} */ (target)));
    this.ready = this.#chooseBest().then(() => this.#restore());
  }

  /** The request that the form stands for. `stage_server/app/studio/exports/request.py` explains each field. */
  request() {
    const { part, line, title, camera, tags, music, start, end, fit } = this.#values();
    const { size, draft } = this.#size() ?? {};
    const passage = this.#parts.passages.get(part);
    return {
      ...{ take: this.#take, digest: this.#about.digest, kind: this.#kind, size, draft, camera, title },
      ...{ tags: Boolean(tags), music: Boolean(music), line: line ? Number(line) : null, pieces: passage?.pieces },
      ...(part === "range" && { start, end }),
      ...(part === "fit" && { fit }),
      ...(passage && this.#kind === "loop" && { end: passage.seconds.toFixed(2) }),
    };
  }

  /** The picture that shows what has been chosen. @returns {Still} */
  still() {
    const { part, line, title = "", camera, tags, start, end } = this.#values();
    const [width, height] = this.#size()?.size ?? [1920, 1080];
    const last = this.#parts.passages.get(part)?.pieces.at(-1)?.[1];
    const [from, to] = part === "range" ? [secondsIn(start), secondsIn(end) || Infinity] : [0, Infinity];
    const { lines, poster_s: poster, seconds } = this.#about;
    let t = poster;
    if (poster < from || poster > to) t = lines.find((each) => from <= each.t && each.t <= to)?.t ?? from;
    const shown = line ? lines.find(({ id }) => id === Number(line)) : lines.findLast(({ id }) => id <= (last ?? -1));
    return {
      t: shown?.t ?? Math.min(t, seconds),
      size: { width, height },
      presentation: { camera: camera === "wide" ? "wide" : "auto", tags: Boolean(tags), title: title.trim() },
    };
  }

  #values() {
    return /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(this.element)));
  }

  #size() {
    const chosen = this.#values().size;
    return KINDS[this.#kind].sizes.find(({ label }) => label === chosen);
  }

  async #chooseBest() {
    const best = await this.#parts.suggest();
    if (best) this.#set("part", best);
  }

  /** @param {HTMLInputElement} control */
  #remember({ name, type, checked, value }) {
    const kept = { ...history.state?.[this.#kind], [name]: type === "checkbox" ? checked : value };
    if (["start", "end", "fit"].includes(name)) kept.part = this.#values().part;
    history.replaceState({ ...history.state, [this.#kind]: kept }, "");
  }

  #restore() {
    for (const [name, value] of Object.entries(history.state?.[this.#kind] ?? {})) this.#set(name, value);
    const chosen = /** @type {HTMLElement | null} */ (this.element.querySelector(".passage:has(:checked)"));
    chosen?.parentElement?.scrollTo(0, chosen.offsetTop - chosen.offsetHeight);
  }

  /** Set a control, unless the value is no longer among its choices. @param {string} name @param {unknown} value */
  #set(name, value) {
    for (const control of /** @type {NodeListOf<HTMLInputElement>} */ (this.element.querySelectorAll("[name]"))) {
      if (control.name !== name) continue;
      if (control.type === "checkbox") control.checked = Boolean(value);
      else if (control.type === "radio") control.checked ||= control.value === value;
      else if (control.type === "text" || [...control.querySelectorAll("option")].some((o) => o.value === value)) {
        control.value = String(value);
      }
    }
  }
}
