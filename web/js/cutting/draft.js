/**
 * The cut being made. The browser keeps it, so that a cut can draw on one take after another.
 *
 * @import { Play } from "theater/shared.js"
 * @typedef {{take: string, digest?: string | null}} Source
 *   A take's id. A cut also has the digest of its log, since its lines change when it is saved again.
 * @typedef {Source & {text: string, label: string, from: number, to: number}} Stretch
 *   A piece of a take. `text` follows the take's `@`. `from` and `to` are places in its log.
 * @typedef {{kind: "card" | "title" | "pause" | "shot" | "stage" | "backstage" | "credits", words?: string,
 *   seconds?: string, shot?: string}} Insert
 *   A piece that comes from no take.
 * @typedef {Source & {id: number, place: number, label?: string}} EventRef
 * @typedef {{text?: string, emotion?: string, hold?: number, shot?: string}} Change What is changed about a line.
 * @typedef {{pieces: (Stretch | Insert)[], drops: EventRef[], edits: (EventRef & {change: Change})[], fit: string,
 *   name: string}} Recipe
 * @typedef {Recipe & {saved: Record<string, string>, clean: string, outline: string}} Version
 *   `saved` has, under its name, the digest of the cut that this draft last opened or saved, which it may replace
 *   without asking. `clean` is its request as it was then. `outline` tells its play from others, or is empty if that
 *   is not known.
 * @typedef {Version & {undo: Version[], redo: Version[], aside: Version[], declined: string}} Contents
 *   `aside` has unsaved drafts that made way for a saved cut or for another play. `declined` is the digest of a cut
 *   that the user has closed again, to go back to one of those.
 */
import { DRAFT_KEY, recallJson, store } from "theater/page/stored.js";

const MOST_UNDONE = 40;
/** How long the draft must be left alone before the stage is asked about it. */
export const SETTLING_MS = 350;

/** Make a version that has nothing in it. @type {(name: string, outline: string) => Version} */
const blank = (name, outline) => ({ pieces: [], drops: [], edits: [], fit: "", name, saved: {}, clean: "", outline });

/** Read the stored draft, or make an empty one. @returns {Contents} */
const load = () => ({ ...blank("film", ""), undo: [], redo: [], aside: [], declined: "", ...recallJson(DRAFT_KEY) });

/**
 * Write down what takes must share to be in one cut, as `Play.same_as` in `stage_server/play/model.py` has it.
 * @param {Play} play
 */
function outlineOf({ title, roles, scenes }) {
  const parts = Object.entries(roles).flatMap(([role, { puppets }]) => puppets.map((puppet) => `${role}/${puppet}`));
  return JSON.stringify([title, parts.toSorted(), scenes.map(({ name }) => name)]);
}

/** Copy the present version of a draft, without its history. @type {(contents: Version) => Version} */
const versionOf = ({ pieces, drops, edits, fit, name, saved, clean, outline }) =>
  structuredClone({ pieces, drops, edits, fit, name, saved, clean, outline });

/** Write an insert as `theater cut` takes it. @param {Insert} insert */
function pieceText({ kind, words = "", seconds, shot }) {
  if (kind === "card" || kind === "title") return `${kind}:${seconds}:${words}`;
  if (kind === "pause" || kind === "shot") return `${kind}:${seconds ?? shot}`;
  return kind === "credits" ? kind : `view:${kind}`;
}

/**
 * Say whether two things are from the same take and, if that is a cut and both know which save of it, the same save.
 * @type {(one: Source, other: Source) => boolean}
 */
export const sameSource = (one, other) =>
  one.take === other.take && (!one.digest || !other.digest || one.digest === other.digest);

/** Say whether two events are the same. @type {(one: EventRef, other: EventRef) => boolean} */
export const sameEvent = (one, other) => sameSource(one, other) && one.place === other.place;

/** The cut being made, and its history. It fires `change` when it is edited, here or in another tab. */
export class Draft extends EventTarget {
  contents = load();
  /** The text box whose typing was the last change, if any. All its keystrokes are undone as one. @type {unknown} */
  #typedIn;
  /** The draft with which a cut of this page's play begins. */
  #blank;

  /** @param {Play} [play] The play that this page shows, if any. */
  constructor(play) {
    super();
    this.#blank = play ? blank(`${play.title} (cut)`, outlineOf(play)) : blank("", "");
    addEventListener("storage", ({ key }) => key === DRAFT_KEY && this.#reload());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#reload());
  }

  #reload() {
    [this.contents, this.#typedIn] = [load(), undefined];
    this.dispatchEvent(new Event("change"));
  }

  /** Take on some new contents, store them, and tell the listeners. @param {Partial<Contents>} contents */
  #keep(contents, /** @type {unknown} */ typedIn = undefined) {
    Object.assign(this.contents, contents);
    this.#typedIn = typedIn;
    store(DRAFT_KEY, JSON.stringify(this.contents));
    this.dispatchEvent(new Event("change"));
  }

  /** Whether the cut has no piece of any take. */
  get empty() {
    return !this.contents.pieces.some((piece) => "take" in piece);
  }

  /** Whether the cut has changed since it was last opened or saved. */
  get unsaved() {
    return !this.empty && JSON.stringify(this.request()) !== this.contents.clean;
  }

  /**
   * Edit the recipe, as a step that can be undone.
   * @param {(recipe: Recipe) => unknown} edit
   * @param {unknown} [typedIn] The text box, if the edit is a keystroke in one.
   */
  change(edit, typedIn) {
    const { undo } = this.contents;
    const steps = typedIn && typedIn === this.#typedIn ? undo : [...undo, versionOf(this.contents)].slice(-MOST_UNDONE);
    edit(this.contents);
    this.#keep({ undo: steps, redo: [] }, typedIn);
  }

  /** Put pieces at the end. Any of a take go in a cut of this page's play. @param {(Stretch | Insert)[]} pieces */
  add(pieces) {
    if (pieces.some((piece) => "take" in piece)) this.turnToThisPlay();
    this.change((recipe) => recipe.pieces.push(...pieces));
  }

  /** If the draft is of another play than this page's, go back to one that was set aside, or else begin a new one. */
  turnToThisPlay() {
    const { outline, aside } = this.contents;
    if (outline === this.#blank.outline || !(outline || this.empty)) return;
    const index = aside.findLastIndex((version) => version.outline === this.#blank.outline);
    if (index < 0) this.#makeWayFor(versionOf(this.#blank), "");
    else this.bringBack(index, "");
  }

  /** Take everything out. What is chosen next is another cut. */
  clear() {
    this.change((recipe) => Object.assign(recipe, { pieces: [], drops: [], edits: [], fit: "", saved: {}, clean: "" }));
  }

  /** Go back one step, or forward again. A save is not undone. @param {"undo" | "redo"} way */
  step(way) {
    const version = this.contents[way].pop();
    if (!version) return;
    const { saved, clean } = this.contents.clean ? this.contents : version;
    this.contents[way === "undo" ? "redo" : "undo"].push(versionOf(this.contents));
    this.#keep({ ...version, saved, clean });
  }

  /** Note that a request has been saved. @param {object} request @param {string} name @param {string} digest */
  noteSaved(request, name, digest) {
    this.#keep({ saved: { [name]: digest }, clean: JSON.stringify(request) });
  }

  /** Make a saved cut the draft. @param {Recipe} recipe @param {string} digest */
  open(recipe, digest) {
    this.#makeWayFor(versionOf({ ...this.#blank, ...recipe }), "");
    this.noteSaved(this.request(), recipe.name, digest);
  }

  /** Go back to a draft that was set aside. @param {number} index @param {string} declined As in `Contents`. */
  bringBack(index, declined) {
    this.#makeWayFor(this.contents.aside.splice(index, 1)[0], declined);
  }

  /** Forget a draft that was set aside. @param {number} index */
  discard(index) {
    this.#keep({ aside: this.contents.aside.toSpliced(index, 1) });
  }

  /** Begin on another draft, and set this one aside if it is unsaved. @param {Version} next @param {string} declined */
  #makeWayFor(next, declined) {
    const aside = [...this.contents.aside, ...this.unsaved ? [versionOf(this.contents)] : []];
    this.#keep({ ...next, outline: next.outline ?? "", aside, declined, undo: [], redo: [] });
  }

  /** Say whether an event is dropped. @param {EventRef} event */
  drops(event) {
    return this.contents.drops.some((other) => sameEvent(other, event));
  }

  /** Drop an event, or put it back if it is dropped. @param {EventRef} event */
  toggleDrop(event) {
    const others = this.contents.drops.filter((other) => !sameEvent(other, event));
    this.change((recipe) => recipe.drops = this.drops(event) ? others : [...others, event]);
  }

  /** Find what is changed about a line, if anything is. @param {EventRef} event */
  changeTo(event) {
    return this.contents.edits.find((other) => sameEvent(other, event))?.change;
  }

  /** Change a line. An empty change leaves it as it was played. @param {EventRef} event @param {Change} change */
  edit(event, change) {
    if (JSON.stringify(change) === JSON.stringify(this.changeTo(event) ?? {})) return;
    const others = this.contents.edits.filter((other) => !sameEvent(other, event));
    this.change((recipe) => recipe.edits = Object.keys(change).length ? [...others, { ...event, change }] : others);
  }

  /** Say whether any piece has this event in it. @param {EventRef} event */
  holds(event) {
    const { place } = event;
    return this.contents.pieces.some((p) => "take" in p && sameSource(p, event) && p.from <= place && place <= p.to);
  }

  /** Make the request for this cut, as `stage_server/app/cutting_room.py` reads it. */
  request() {
    const { pieces, drops, edits, fit, name } = this.contents;
    /** @type {<T extends EventRef>(events: T[]) => T[]} */
    const held = (events) => events.filter((event) => this.holds(event));
    return {
      pieces: pieces.map((piece) =>
        "take" in piece ? { take: piece.take, text: piece.text, digest: piece.digest } : { text: pieceText(piece) }
      ),
      drops: held(drops).map(({ take, id, digest }) => ({ take, text: String(id), digest })),
      edits: held(edits).map(({ take, id, digest, change }) => ({ take, event: id, digest, ...change })),
      fit: fit.trim(),
      name: name.trim(),
    };
  }
}
