/**
 * The cut being made, and the starred lines. The browser keeps them, so that a cut can draw on one take after another.
 *
 * @typedef {{take: string, digest?: string | null}} Source
 *   A take's id. A cut also has the digest of its log, since its lines change when it is saved again.
 * @typedef {Source & {text: string, label: string, from: number, to: number}} Stretch
 *   A piece of a take. `text` follows the take's `@`. `from` and `to` are places in its log.
 * @typedef {{kind: "card" | "pause" | "stage" | "backstage" | "credits", words?: string, seconds?: string}} Insert
 *   A piece that comes from no take.
 * @typedef {Source & {id: number, place: number}} EventRef
 * @typedef {{pieces: (Stretch | Insert)[], drops: EventRef[], stars: EventRef[], fit: string, name: string,
 *   saved: Record<string, string>}} Contents
 *   `saved` has the digest of what this draft last saved under each name. Those it may replace without asking.
 */
import { recall, store } from "theater/page/stored.js";

/** Where the browser stores the draft. Another key would lose the drafts that users have. */
const KEY = "hermes-puppet-theater/reel/1";

/** Read the stored draft, or make an empty one. @returns {Contents} */
function load() {
  const empty = { pieces: [], drops: [], stars: [], fit: "", name: "film", saved: {} };
  try {
    return { ...empty, ...JSON.parse(recall(KEY) ?? "{}") };
  } catch {
    return empty; // something else has been stored under its name
  }
}

/** Write an insert as `theater cut` takes it. @param {Insert} insert */
function pieceText({ kind, words = "", seconds }) {
  if (kind === "card") return `card:${seconds}:${words}`;
  if (kind === "pause") return `pause:${seconds}`;
  return kind === "credits" ? kind : `view:${kind}`;
}

/**
 * Say whether two things are from the same take and, if that is a cut and both know which save of it, the same save.
 * @type {(one: Source, other: Source) => boolean}
 */
const sameSource = (one, other) =>
  one.take === other.take && (!one.digest || !other.digest || one.digest === other.digest);

/** @type {(one: EventRef, other: EventRef) => boolean} */
const sameEvent = (one, other) => sameSource(one, other) && one.place === other.place;

/** The cut being made, and the starred lines. It fires `change` when they are edited, here or in another tab. */
export class Draft extends EventTarget {
  contents = load();

  constructor() {
    super();
    addEventListener("storage", ({ key }) => key === KEY && this.#replace(load()));
    addEventListener("pageshow", ({ persisted }) => persisted && this.#replace(load()));
  }

  /** @param {Contents} contents */
  #replace(contents) {
    this.contents = contents;
    this.dispatchEvent(new Event("change"));
  }

  /** Whether the cut has no piece of any take. */
  get empty() {
    return !this.contents.pieces.some((piece) => "take" in piece);
  }

  /** Edit the contents, store them, and tell the listeners. @param {(contents: Contents) => unknown} edit */
  change(edit) {
    edit(this.contents);
    if (this.empty) this.contents.saved = {}; // what is chosen next is another cut
    store(KEY, JSON.stringify(this.contents));
    this.#replace(this.contents);
  }

  /** Say whether an event is dropped, or starred. @param {"drops" | "stars"} list @param {EventRef} event */
  has(list, event) {
    return this.contents[list].some((other) => sameEvent(other, event));
  }

  /** Drop or star an event, or undo that if it already is. @param {"drops" | "stars"} list @param {EventRef} event */
  toggle(list, event) {
    const others = this.contents[list].filter((other) => !sameEvent(other, event));
    this.change((contents) => contents[list] = this.has(list, event) ? others : [...others, event]);
  }

  /** Say whether any piece has this event in it. @param {EventRef} event */
  holds(event) {
    const { place } = event;
    return this.contents.pieces.some((p) => "take" in p && sameSource(p, event) && p.from <= place && place <= p.to);
  }

  /** Make the request for this cut, as `stage_server/app/cutting_room.py` reads it. */
  request() {
    const { pieces, drops, fit, name } = this.contents;
    return {
      pieces: pieces.map((piece) =>
        "take" in piece ? { take: piece.take, text: piece.text, digest: piece.digest } : { text: pieceText(piece) }
      ),
      drops: drops.filter((event) => this.holds(event)).map(({ take, id, digest }) => ({
        take,
        text: String(id),
        digest,
      })),
      fit: fit.trim(),
      name: name.trim(),
    };
  }
}
