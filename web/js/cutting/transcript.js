/**
 * A take's lines beside the stage: to jump to, star, mark out for the cut, and drop from it.
 *
 * @import { Draft, Stretch } from "theater/cutting/draft.js"
 * @import { Show } from "theater/player/show.js"
 * @typedef {{place: number, id: number, scene: string | null, kind: string, text: string, name?: string,
 *   invented?: string[]}} Line
 * @typedef {"star" | "from" | "to" | "drop"} Tool
 */
import { ChosenLine } from "theater/cutting/chosen_line.js";
import { button, clock, make, setAttribute, setText } from "theater/page/dom.js";

/** @type {Record<Tool, [string, string]>} */
const TOOLS = {
  star: ["★", "Star this line (S)"],
  from: ["from", "Begin a piece here (I)"],
  to: ["to", "End the piece here (O)"],
  drop: ["drop", "Leave this out of the cut (X)"],
};
const HINT = "Press “from” on one line and “to” on another, to put them in the cut.";

/** Split a line's text into parts, with its ad-libs marked. @param {Line} line */
function marked({ text, invented = [] }) {
  const parts = invented.flatMap((phrase) => {
    const at = text.indexOf(phrase);
    if (at < 0) return [];
    const before = text.slice(0, at);
    text = text.slice(at + phrase.length);
    return [before, make("mark", "", phrase)];
  });
  return [...parts, text];
}

/** The panel that lists a take's lines, with the tools for each. Put its `element` in the page. */
export class Transcript {
  element = make("section", "panel transcript");
  #list = make("ol", "");
  #hint = make("p", "hint");
  /** @type {{line: Line, t: number, item: HTMLElement}[]} */
  #rows = [];
  /** @type {Line | undefined} Where the piece being marked begins. */
  #from;
  /** The index of the row that is drawn as chosen, which is the one that the keys act on. */
  #current = -1;
  #chosen;
  #source;
  #show;
  #draft;
  #canCut;

  /**
   * @param {Show} show
   * @param {Line[]} lines
   * @param {Draft} draft
   * @param {boolean} canCut
   * @param {string | null} digest Of the take's log, if it is a cut.
   */
  constructor(show, lines, draft, canCut, digest) {
    this.#source = { take: show.timeline.info.take, digest };
    this.#show = show;
    this.#draft = draft;
    this.#canCut = canCut;
    const starred = button("★ only", "Show the starred lines only", () => {
      setAttribute(starred, "aria-pressed", String(this.#list.classList.toggle("starred")));
    });
    starred.ariaPressed = "false";
    const key = make("span", "key", make("mark", "", "not in the script"));
    this.element.append(make("header", "", make("h2", "", "The transcript"), key, starred), this.#hint, this.#list);
    this.element.ariaLabel = "The transcript";
    this.#hint.role = "status";
    // A take that is still being recorded may have grown since the page was sent it.
    const known = lines.filter(({ place }) => place < show.timeline.rows.length);
    known.forEach((line, index) => {
      if (line.scene && line.scene !== known[index - 1]?.scene) this.#list.append(this.#heading(known, index));
      const item = this.#list.appendChild(this.#item(line, index));
      this.#rows.push({ line, t: show.timeline.rows[line.place].t, item });
    });
    this.#chosen = new ChosenLine(show, this.#rows);
    draft.addEventListener("change", () => this.#mark());
    this.#mark();
  }

  /** @param {Line} line */
  #eventRef({ id, place }) {
    return { ...this.#source, id, place };
  }

  /**
   * Make the piece that runs from one line to another.
   * @param {Line} first
   * @param {Line} last
   * @returns {Stretch}
   */
  #stretch(first, last) {
    const spoken = this.#rows.find(({ line }) => line.name && line.place >= first.place && line.place <= last.place);
    const { name, text } = spoken?.line ?? first;
    const range = first === last ? `${first.id}` : `${first.id}-${last.id}`;
    const label = `${name ? `${name}: ` : ""}${text}`.slice(0, 140);
    return { ...this.#source, text: range, label, from: first.place, to: last.place };
  }

  /** Make pieces of every starred line of this take, with neighbours as one piece. */
  starred() {
    /** @type {Line[][]} */
    const runs = [[]];
    for (const { line } of this.#rows) {
      if (this.#draft.has("stars", this.#eventRef(line))) runs[runs.length - 1].push(line);
      else if (line.name) runs.push([]);
    }
    return runs.filter((run) => run.length).map((run) => this.#stretch(run[0], run[run.length - 1]));
  }

  /** Make the piece that is the whole take. @returns {Stretch} */
  whole() {
    return { ...this.#source, text: "", label: "The whole take", from: 0, to: this.#show.timeline.rows.length };
  }

  /** Make the row that heads a scene. @param {Line[]} lines @param {number} index Of the scene's first line. */
  #heading(lines, index) {
    const scene = lines[index].scene ?? "";
    const last = lines.find((_, i) => i >= index && lines[i + 1]?.scene !== scene) ?? lines[index];
    const add = () => this.#draft.change(({ pieces }) => pieces.push(this.#stretch(lines[index], last)));
    const tools = this.#canCut ? [button("add scene", `Add the scene ${scene} to the cut`, add)] : [];
    return make("li", "scene", make("h3", "", scene.replaceAll("-", " ")), ...tools);
  }

  /** Make one line's row. @param {Line} line @param {number} index */
  #item(line, index) {
    const row = this.#show.timeline.rows[line.place];
    const words = Object.assign(make("span", "words", ...marked(line)), { dir: "auto" });
    const jump = make(
      "button",
      "jump",
      make("small", "", `#${line.id}`, make("br", ""), line.name ? clock(row.t) : ""),
    );
    jump.append(make("span", "", ...line.name ? [make("b", "", line.name), " "] : [], words));
    jump.onclick = () => this.#show.navigation.event(row);
    const offered = /** @type {Tool[]} */ (Object.keys(TOOLS)).filter((tool) =>
      tool === "star" ? line.name : this.#canCut
    );
    const tools = offered.map((tool) =>
      Object.assign(button(...TOOLS[tool], () => this.#use(tool, line)), { name: tool })
    );
    const item = make("li", line.kind, jump, make("span", "tools", ...tools));
    item.dataset.id = String(line.id);
    item.onclick = () => this.#choose(index); // after the button's own work, so after a jump
    // A pointer's focus must wait for its click: choosing a row can move the button from under it.
    item.addEventListener("focusin", () => item.querySelector(":focus-visible") && this.#choose(index));
    return item;
  }

  /** Make a row the chosen one, because the user has clicked it or tabbed to it. @param {number} index */
  #choose(index) {
    this.#chosen.pick(index);
    this.#drawChosen(index);
  }

  /** Use a tool on the line that is shown as chosen, if one is showing. @param {Tool} tool */
  useOnChosen(tool) {
    if (this.#chosen.jumped) this.update(); // a key can follow a jump before the next frame is drawn
    const row = this.#rows[this.#current];
    if (row?.item.offsetParent && row.item.querySelector(`[name="${tool}"]`)) this.#use(tool, row.line);
  }

  /** Star a line, drop it, or begin or end a piece at it. @param {Tool} tool @param {Line} line */
  #use(tool, line) {
    if (tool === "star" || tool === "drop") return this.#draft.toggle(`${tool}s`, this.#eventRef(line));
    const [first, last] = [this.#from ?? line, line].sort((a, b) => a.place - b.place);
    this.#from = tool === "from" && this.#from !== line ? line : undefined;
    this.#draft.change(({ pieces }) => tool === "to" && pieces.push(this.#stretch(first, last)));
  }

  /** Show which lines are starred, dropped and in the cut. */
  #mark() {
    for (const { line, item } of this.#rows) {
      const eventRef = this.#eventRef(line);
      const states = {
        star: this.#draft.has("stars", eventRef),
        drop: this.#draft.has("drops", eventRef),
        from: line === this.#from,
      };
      item.classList.toggle("held", this.#canCut && this.#draft.holds(eventRef));
      for (const [tool, on] of Object.entries(states)) {
        item.classList.toggle(tool, on);
        item.querySelector(`[name="${tool}"]`)?.setAttribute("aria-pressed", String(on));
      }
    }
    const marking = this.#from && `The piece begins at #${this.#from.id}. Press “to” on its last line.`;
    setText(this.#hint, this.#canCut ? marking ?? HINT : "");
  }

  /** Draw this row as the chosen one, and no other. @param {number} index */
  #drawChosen(index) {
    const [before, item] = [this.#rows[this.#current]?.item, this.#rows[index]?.item];
    if (item === before) return;
    this.#current = index;
    before?.classList.remove("current");
    // With the focus's outline still round it, the row before would look chosen too.
    /** @type {HTMLElement | null | undefined} */ (before?.querySelector(":focus"))?.blur();
    item?.classList.add("current");
  }

  /** Follow the playhead to the chosen line, and scroll to it unless the pointer is over the list. */
  update() {
    const index = this.#chosen.follow();
    if (index === this.#current) return;
    this.#drawChosen(index);
    const item = this.#rows[index]?.item;
    if (item && !this.#list.matches(":hover")) this.#list.scrollTop = item.offsetTop - this.#list.clientHeight / 3;
  }
}
