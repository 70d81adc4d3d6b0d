/**
 * The part of the form that says how much of the take is wanted: all of it, a length, a range or a suggested clip.
 *
 * @import { About, KindName, PartName } from "theater/studio/export/kinds.js"
 * @typedef {{pieces: [number, number][], start_s: number, seconds: number, lines: string[]}} Passage
 */
import { faultLine, link, make, setText } from "theater/page/dom.js";
import { ask, withQuery } from "theater/page/studio.js";
import { clock } from "theater/page/wording.js";
import { element, tick } from "theater/studio/controls.js";
import { KINDS } from "theater/studio/export/kinds.js";

/** A take of more seconds than this is better cut before it is exported. */
const LONG_SECONDS = 240;
/** The length that a long take is fitted to at first. */
const FIT_SECONDS = 180;

/** Make the radio button for one part, in its label. @param {string} value @param {(Node | string)[]} words */
const radio = (value, ...words) => tick({ type: "radio", name: "part", value }, ...words).label;

/** Make a box for a time. @param {string} name @param {string} ariaLabel @param {string} value */
const timeBox = (name, ariaLabel, value) =>
  element("input", { type: "text", name, value, ariaLabel, className: "time", autocomplete: "off", maxLength: 12 });

/** The choices of part for one kind of export. */
export class Parts {
  element = Object.assign(make("div", "parts"), { role: "radiogroup", ariaLabel: "How much of it" });
  /** The suggested clips, by the values of their radio buttons. @type {Map<string, Passage>} */
  passages = new Map();
  #take;
  #digest;
  #fault = faultLine();
  #kind;

  /** @param {string} take @param {About} about @param {KindName} kind */
  constructor(take, about, kind) {
    this.#take = take;
    this.#digest = about.digest;
    this.#kind = kind;
    const { parts, seconds } = KINDS[kind];
    const start = seconds ? Math.max(Math.floor(about.poster_s - seconds + 1), 0) : 0;
    const end = seconds ? clock(Math.ceil(Math.min(start + seconds, about.seconds))) : "";
    const fit = Math.min(FIT_SECONDS, Math.ceil(about.seconds * 0.75));
    /** @type {Record<PartName, (Node | string)[]>} */
    const rows = {
      whole: [radio("whole", `All of it, ${clock(about.seconds)}`)],
      fit: [
        radio("fit", "Fit to"),
        timeBox("fit", "Fit to", clock(fit)),
        make("span", "hint", "keeps the story and the best jokes"),
      ],
      range: [
        radio("range", "From"),
        timeBox("start", "From", clock(start)),
        "to",
        Object.assign(timeBox("end", "To", end), { placeholder: seconds ? "" : "the end" }),
      ],
    };
    this.element.append(make("div", "plain", ...parts.map((part) => make("div", "part", ...rows[part]))));
    this.element.classList.toggle("short", Boolean(seconds));
    this.element.querySelector("input")?.setAttribute("checked", "");
    // To type a time is to choose its row.
    this.element.addEventListener("input", ({ target }) => {
      const chosen = /** @type {HTMLElement} */ (target).closest(".part")?.querySelector("input");
      if (chosen) chosen.checked = true;
    });
    if (parts.includes("fit") && about.seconds > LONG_SECONDS) {
      const cut = link("cut it first", `${withQuery("./", { take })}#transcript`);
      this.element.append(
        make("p", "hint", "All of it will take several minutes to make. You can ", cut, ", or fit it."),
      );
    }
  }

  /** List the suggested clips, for a kind that has them. Returns the value of the best one's radio button. */
  async suggest() {
    if (!KINDS[this.#kind].seconds) return;
    const list = make("div", "passages", make("p", "hint", "Looking for the best passages …"));
    this.element.prepend(list);
    /** @type {{passages?: Passage[], fault?: string}} */
    const { passages = [], fault } = await ask(
      withQuery("studio/exports/passages", { take: this.#take, kind: this.#kind }),
    );
    for (const passage of passages) this.passages.set(JSON.stringify(passage.pieces), passage);
    const rows = [...this.passages].map(([value, passage]) => this.#row(value, passage));
    const none = make("p", "hint", fault ?? "None this short stands alone here. Choose the times yourself.");
    list.replaceChildren(...rows.length ? rows : [none], this.#fault);
    return [...this.passages.keys()].at(0);
  }

  /** Go to the player with a cut of these pieces, and nothing that lies between them. @param {Passage["pieces"]} runs */
  async #watchCut(runs) {
    const pieces = runs.map((ends) => ({ take: this.#take, digest: this.#digest, text: ends.join("-") }));
    /** @type {{preview: string, fault?: string}} */
    const { preview, fault } = await ask("lobby/cut", { pieces });
    if (fault) setText(this.#fault, fault);
    else location.assign(withQuery("./", { take: preview }));
  }

  /** @param {string} value @param {Passage} passage */
  #row(value, { pieces, start_s, seconds, lines }) {
    const words = make("span", "words", ...lines.map((line) => Object.assign(make("span", "", line), { title: line })));
    const watch = link("Watch", `${withQuery("./", { take: this.#take })}#t=${start_s}`);
    if (pieces.length > 1) watch.onclick = (click) => (click.preventDefault(), this.#watchCut(pieces));
    watch.ariaLabel = `Watch from ${clock(start_s)}`;
    const length = clock(seconds) + (pieces.length > 1 ? `, ${pieces.length} pieces` : "");
    return make("div", "part passage", radio(value, words), make("span", "facts", length, watch));
  }
}
