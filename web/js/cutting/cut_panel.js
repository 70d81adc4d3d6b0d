/**
 * The cutting room's list of pieces: to arrange, time, preview and save. The stage does the cutting, as `theater cut`
 * would.
 *
 * @import { Draft, Insert, Stretch } from "theater/cutting/draft.js"
 * @import { Answer, Post } from "theater/cutting/requests.js"
 * @import { Transcript } from "theater/cutting/transcript.js"
 */
import { Saver } from "theater/cutting/saver.js";
import { button, clock, make, setText } from "theater/page/dom.js";

/** How long the draft must be left alone before the stage is asked to time it. */
const SETTLING_MS = 350;
/** The pieces that come from no take, each with the name on its button. @type {[string, Insert][]} */
const INSERTS = [
  ["Card", { kind: "card", words: "Meanwhile", seconds: "3" }],
  ["Pause", { kind: "pause", seconds: "1" }],
  ["Backstage view", { kind: "backstage" }],
  ["Stage view", { kind: "stage" }],
  ["Credits", { kind: "credits" }],
];

/** The panel in which a draft is edited. Put its `element` in the page. */
export class CutPanel {
  element = make("section", "panel cut-panel");
  #list = make("ol", "");
  #time = make("span", "time");
  #status = make("p", "status");
  #command = make("code", "");
  #buttons = [
    button("Preview", "Watch the cut", () => this.#preview()),
    button("Save", "Save the cut among the takes", () => this.saver.save()),
  ];
  /** A count of changes and requests, by which an answer that is out of date is known. */
  #asked = 0;
  #typing = false;
  #draft;
  #post;
  #fit;
  #name;

  /** @param {Draft} draft @param {Post} post @param {Transcript | undefined} transcript None in a preview. */
  constructor(draft, post, transcript) {
    this.#draft = draft;
    this.#post = post;
    this.saver = new Saver(draft, post);
    /** @type {(name: string, pieces: () => (Stretch | Insert)[]) => HTMLElement} */
    const adder = (name, pieces) => button(`+ ${name}`, "", () => this.#add(pieces()));
    const adders = [
      ...transcript
        ? [adder("Starred lines", () => transcript.starred()), adder("Whole take", () => [transcript.whole()])]
        : [],
      ...INSERTS.map(([name, insert]) => adder(name, () => [{ ...insert }])),
    ];
    const clear = button("Clear", "Take every piece out of the cut", () => {
      if (confirm("Take every piece out of the cut?")) {
        draft.change((contents) => Object.assign(contents, { pieces: [], drops: [] }));
      }
    });
    const fit = this.#fit = this.#field("short", "", draft.contents.fit, (value) => draft.contents.fit = value);
    const name = this.#name = this.#field("name", "", draft.contents.name, (value) => draft.contents.name = value);
    fit.placeholder = "m:ss";
    this.#status.role = "status";
    this.element.ariaLabel = "The cut";
    this.element.append(
      make("header", "", make("h2", "", "The cut"), this.#time, clear),
      this.#list,
      make("div", "adders", ...adders),
      make("footer", "", make("label", "", "Fit to ", fit), make("label", "", "Name ", name), ...this.#buttons),
      this.#status,
      this.#command,
      this.saver.element,
    );
    draft.addEventListener("change", () => this.#draw());
    this.#draw();
  }

  /** @param {(Stretch | Insert)[]} pieces */
  #add(pieces) {
    if (!pieces.length) return this.#showStatus("No line of this take is starred.", true);
    this.#draft.change((contents) => contents.pieces.push(...pieces));
    this.#list.scrollTop = this.#list.scrollHeight;
  }

  /**
   * Make a text box that changes the draft as it is typed in.
   * @param {string} className
   * @param {string} label
   * @param {string} value
   * @param {(value: string) => void} set
   */
  #field(className, label, value, set) {
    const input = Object.assign(document.createElement("input"), { className, value, ariaLabel: label || null });
    input.oninput = () => {
      this.#typing = true; // drawing the list again would take the caret away
      this.#draft.change(() => set(input.value));
      this.#typing = false;
    };
    return input;
  }

  /** Make one piece's row of the list. @param {Stretch | Insert} piece @param {number} index */
  #item(piece, index) {
    /** @param {number} by */
    const move = (by) => () =>
      this.#draft.change(({ pieces }) => pieces.splice(Math.max(index + by, 0), 0, ...pieces.splice(index, 1)));
    const tools = make(
      "span",
      "tools",
      button("↑", "Earlier", move(-1)),
      button("↓", "Later", move(1)),
      button("×", "Take it out", () => this.#draft.change(({ pieces }) => pieces.splice(index, 1))),
    );
    if ("take" in piece) {
      const name = make("b", "", piece.take.replace(/^\d{8}-\d{6}-/, "…") + (piece.text && `@${piece.text}`));
      return make("li", "", name, make("span", "words", piece.label), tools);
    }
    const { words, seconds } = piece;
    return make(
      "li",
      "insert",
      make("b", "", INSERTS.find(([, { kind }]) => kind === piece.kind)?.[0] ?? ""),
      words === undefined
        ? make("span", "words")
        : this.#field("words", "The card's words", words, (text) => piece.words = text),
      ...seconds === undefined ? [] : [this.#field("short", "Seconds", seconds, (text) => piece.seconds = text), "s"],
      tools,
    );
  }

  /** List the draft's pieces, and ask for its running time once it has settled. */
  #draw() {
    const { contents: { pieces, fit, name }, empty } = this.#draft;
    if (!this.#typing) {
      this.#list.replaceChildren(...pieces.map((piece, index) => this.#item(piece, index)));
      [this.#fit.value, this.#name.value] = [fit, name]; // another tab may have changed them
    }
    const asked = ++this.#asked;
    for (const each of this.#buttons) each.disabled = empty;
    setText(this.#time, empty ? "" : "…");
    if (empty) this.#showStatus("", false, "");
    else setTimeout(() => asked === this.#asked && this.#ask(), SETTLING_MS);
  }

  /** @param {string} text @param {boolean} fault @param {string} [command] */
  #showStatus(text, fault, command) {
    setText(this.#status, text);
    this.#status.classList.toggle("fault", fault);
    if (command !== undefined) setText(this.#command, command);
  }

  /**
   * Have the stage make the cut without saving it, and show what the stage says.
   * @returns {Promise<Answer | undefined>} Nothing if it failed, or the cut has changed since.
   */
  async #ask() {
    const asked = ++this.#asked;
    const answer = await this.#post("cut", this.#draft.request());
    if (asked !== this.#asked) return;
    setText(this.#time, answer.fault ? "" : clock(answer.running_time_s));
    if (answer.fault) return void this.#showStatus(answer.fault, true, "");
    const gaps = answer.dropped.length;
    const fitted = gaps ? [`To fit, it drops lines in ${gaps} ${gaps === 1 ? "place" : "places"}.`] : [];
    this.#showStatus([...fitted, ...answer.warnings].join(" "), false, answer.command);
    return answer;
  }

  async #preview() {
    const answer = await this.#ask();
    if (answer) location.assign(`?${new URLSearchParams({ take: answer.preview })}#transcript`);
  }
}
