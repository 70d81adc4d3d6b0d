/**
 * The list of a cut's pieces, to arrange and to add to.
 *
 * @import { Play } from "theater/shared.js"
 * @import { Draft, Insert, Stretch } from "theater/cutting/draft.js"
 */
import { field, menu, shotsOf } from "theater/cutting/fields.js";
import { fetchNames } from "theater/cutting/requests.js";
import { button, make, setText } from "theater/page/dom.js";

/** The pieces that come from no take, each with the name on its button. @type {[string, Insert][]} */
export const INSERTS = [
  ["Card", { kind: "card", words: "Meanwhile", seconds: "3" }],
  ["Title", { kind: "title", words: "Meanwhile", seconds: "3" }],
  ["Pause", { kind: "pause", seconds: "1" }],
  ["Shot", { kind: "shot", shot: "wide" }],
  ["Backstage view", { kind: "backstage" }],
  ["Stage view", { kind: "stage" }],
  ["Credits", { kind: "credits" }],
];

/** Shorten a take's id to the part that tells it from the others. @param {string} take */
const shortId = (take) => take.replace(/^\d{8}-\d{6}-/, "…");

/** Shows a draft's pieces in its `element`. */
export class PieceList {
  element = make("ol", "pieces");
  /** Whether the change that is being made comes from one of the list's own boxes. */
  #isTyping = false;
  /** The names that the user has given to takes, by the takes' ids. @type {Map<string, string>} */
  #names = new Map();
  #draft;
  #play;

  /** @param {Draft} draft @param {Play} play */
  constructor(draft, play) {
    this.#draft = draft;
    this.#play = play;
    this.element.addEventListener("input", () => this.#isTyping = true, { capture: true });
    this.element.addEventListener("input", () => this.#isTyping = false);
    draft.addEventListener("change", () => this.#isTyping || this.#draw()); // drawing would take the caret away
    addEventListener("focus", () => this.#learnNames()); // a take is named in the lobby, which may be another tab
    this.#draw();
    this.#learnNames();
  }

  /** Fetch the takes' names, and write them in the rows that are there. */
  async #learnNames() {
    this.#names = await fetchNames() ?? this.#names;
    for (const name of this.element.querySelectorAll("bdi")) setText(name, this.#nameOf(name.title));
  }

  /** Scroll to the last piece. If it has words, whatever is typed next replaces them. */
  showLast() {
    const row = this.element.lastElementChild;
    const box = row?.querySelector("input.words");
    row?.scrollIntoView({ block: "nearest" });
    if (!(box instanceof HTMLInputElement)) return;
    box.focus();
    box.select();
  }

  /** @param {string} take */
  #nameOf(take) {
    return this.#names.get(take) ?? shortId(take);
  }

  #draw() {
    this.element.replaceChildren(...this.#draft.contents.pieces.map((piece, index) => this.#item(piece, index)));
  }

  /**
   * Put the focus on the same button of another row, as the list has been drawn again.
   * @type {(row: number, tool: number) => void}
   */
  #focus(row, tool) {
    const rows = this.element.children;
    rows[Math.min(row, rows.length - 1)]?.querySelectorAll("button")[tool].focus();
  }

  /** Make the buttons that move a piece and take it out. @param {number} index */
  #tools(index) {
    /** @type {(to: number, tool: number) => () => void} */
    const move = (to, tool) => () => {
      if (!this.#draft.contents.pieces[to]) return;
      this.#draft.change(({ pieces }) => pieces.splice(to, 0, ...pieces.splice(index, 1)));
      this.#focus(to, tool);
    };
    const takeOut = () => {
      this.#draft.change(({ pieces }) => pieces.splice(index, 1));
      this.#focus(index, 2);
    };
    const tools = [button("↑", "Earlier", move(index - 1, 0)), button("↓", "Later", move(index + 1, 1))];
    return make("span", "tools", ...tools, button("×", "Take it out", takeOut));
  }

  /** Make one piece's row. @param {Stretch | Insert} piece @param {number} index */
  #item(piece, index) {
    if ("take" in piece) {
      const name = Object.assign(make("bdi", "", this.#nameOf(piece.take)), { title: piece.take });
      const source = make("b", "source", name, piece.text && `@${piece.text}`);
      return make("li", "", source, make("span", "words", piece.label), this.#tools(index));
    }
    const { kind, words, seconds, shot } = piece;
    /** @type {(key: "words" | "seconds", className: string, ariaLabel: string) => HTMLElement} */
    const box = (key, className, ariaLabel) =>
      field(this.#draft, { className, ariaLabel, value: piece[key] ?? "" }, (_, text) => piece[key] = text);
    const shots = Object.assign(menu(shotsOf(this.#play), shot ?? ""), { ariaLabel: "The shot from here on" });
    shots.oninput = () => this.#draft.change(() => piece.shot = shots.value);
    return make(
      "li",
      "insert",
      make("b", "", INSERTS.find(([, insert]) => insert.kind === kind)?.[0] ?? ""),
      words === undefined ? make("span", "words", shot ? shots : "") : box("words", "words", `The ${kind}'s words`),
      ...seconds === undefined ? [] : [box("seconds", "short", "Seconds"), "s"],
      this.#tools(index),
    );
  }
}
