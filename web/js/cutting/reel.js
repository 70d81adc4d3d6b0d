/**
 * The cut being made, and the starred lines. The browser keeps them, so that a cut can draw on one take after another.
 *
 * @typedef {{take: string, text: string, label: string, from: number, to: number}} Stretch
 *   `text` follows the take's `@`. `from` and `to` are places in its log.
 * @typedef {{kind: "card" | "pause" | "stage" | "backstage" | "credits", words?: string, seconds?: string}} Insert
 * @typedef {{take: string, id: number, place: number}} Spot
 * @typedef {{pieces: (Stretch | Insert)[], drops: Spot[], stars: Spot[], fit: string, name: string}} Kept
 */
import { recall, store } from "theater/player/stored.js";

const KEY = "hermes-puppet-theater/reel/1";

/** @returns {Kept} */
function load() {
  const empty = { pieces: [], drops: [], stars: [], fit: "", name: "film" };
  try {
    return { ...empty, ...JSON.parse(recall(KEY) ?? "{}") };
  } catch {
    return empty; // something else has been stored under its name
  }
}

/** @param {Insert} insert */
function written({ kind, words = "", seconds }) {
  if (kind === "card") return `card:${seconds}:${words}`;
  return kind === "pause" ? `pause:${seconds}` : kind === "credits" ? kind : `view:${kind}`;
}

export class Reel extends EventTarget {
  kept = load();

  constructor() {
    super();
    addEventListener("storage", ({ key }) => key === KEY && this.#take(load()));
    addEventListener("pageshow", ({ persisted }) => persisted && this.#take(load()));
  }

  /** @param {Kept} kept */
  #take(kept) {
    this.kept = kept;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {(kept: Kept) => unknown} edit */
  change(edit) {
    edit(this.kept);
    store(KEY, JSON.stringify(this.kept));
    this.#take(this.kept);
  }

  /** @param {"drops" | "stars"} list @param {Spot} spot */
  has(list, { take, place }) {
    return this.kept[list].some((other) => other.take === take && other.place === place);
  }

  /** @param {"drops" | "stars"} list @param {Spot} spot */
  toggle(list, spot) {
    const others = this.kept[list].filter(({ take, place }) => take !== spot.take || place !== spot.place);
    this.change((kept) => kept[list] = this.has(list, spot) ? others : [...others, spot]);
  }

  /** Whether any piece has this event in it. @param {Spot} spot */
  holds({ take, place }) {
    return this.kept.pieces.some((p) => "take" in p && p.take === take && p.from <= place && place <= p.to);
  }

  /** As `stage_server/app/library.py` reads it. @param {boolean} save */
  order(save) {
    const { pieces, drops, fit, name } = this.kept;
    return {
      pieces: pieces.map((piece) =>
        "take" in piece ? { take: piece.take, text: piece.text } : { text: written(piece) }
      ),
      drops: drops.filter((spot) => this.holds(spot)).map(({ take, id }) => ({ take, text: String(id) })),
      fit: fit.trim(),
      name: name.trim(),
      save,
    };
  }
}
