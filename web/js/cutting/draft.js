/**
 * The cut being made, and the starred lines. The browser keeps them, so that a cut can draw on one take after another.
 *
 * @typedef {{take: string, text: string, label: string, from: number, to: number}} Stretch
 *   A piece of a take. `text` follows the take's `@`. `from` and `to` are places in its log.
 * @typedef {{kind: "card" | "pause" | "stage" | "backstage" | "credits", words?: string, seconds?: string}} Insert
 *   A piece that comes from no take.
 * @typedef {{take: string, id: number, place: number}} EventRef
 * @typedef {{pieces: (Stretch | Insert)[], drops: EventRef[], stars: EventRef[], fit: string, name: string}} Contents
 */
import { recall, store } from "theater/page/stored.js";

/** Where the browser stores the draft. Another key would lose the drafts that users have. */
const KEY = "hermes-puppet-theater/reel/1";

/** Read the stored draft, or make an empty one. @returns {Contents} */
function load() {
  const empty = { pieces: [], drops: [], stars: [], fit: "", name: "film" };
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

  /** Edit the contents, store them, and tell the listeners. @param {(contents: Contents) => unknown} edit */
  change(edit) {
    edit(this.contents);
    store(KEY, JSON.stringify(this.contents));
    this.#replace(this.contents);
  }

  /** Say whether an event is dropped, or starred. @param {"drops" | "stars"} list @param {EventRef} event */
  has(list, { take, place }) {
    return this.contents[list].some((other) => other.take === take && other.place === place);
  }

  /** Drop or star an event, or undo that if it already is. @param {"drops" | "stars"} list @param {EventRef} event */
  toggle(list, event) {
    const others = this.contents[list].filter(({ take, place }) => take !== event.take || place !== event.place);
    this.change((contents) => contents[list] = this.has(list, event) ? others : [...others, event]);
  }

  /** Say whether any piece has this event in it. @param {EventRef} event */
  holds({ take, place }) {
    return this.contents.pieces.some((p) => "take" in p && p.take === take && p.from <= place && place <= p.to);
  }

  /** Make the request for this cut, as `stage_server/app/cutting_room.py` reads it. @param {boolean} save */
  request(save) {
    const { pieces, drops, fit, name } = this.contents;
    return {
      pieces: pieces.map((piece) =>
        "take" in piece ? { take: piece.take, text: piece.text } : { text: pieceText(piece) }
      ),
      drops: drops.filter((event) => this.holds(event)).map(({ take, id }) => ({ take, text: String(id) })),
      fit: fit.trim(),
      name: name.trim(),
      save,
    };
  }
}
