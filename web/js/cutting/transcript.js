/**
 * A take's lines beside the stage: to jump to, star, mark out for the cut, and drop from it.
 *
 * @import { Draft, Stretch } from "theater/cutting/draft.js"
 * @import { Show } from "theater/player/show.js"
 * @typedef {{place: number, id: number, scene: string | null, kind: string, text: string, name?: string,
 *   invented?: string[]}} Line
 * @typedef {"star" | "from" | "to" | "drop"} Tool
 */
import { begun } from "theater/timeline.js";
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
  #current = -1;
  #show;
  #draft;
  #canCut;

  /** @param {Show} show @param {Line[]} lines @param {Draft} draft @param {boolean} canCut */
  constructor(show, lines, draft, canCut) {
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
      this.#rows.push({ line, t: show.timeline.rows[line.place].t, item: this.#list.appendChild(this.#item(line)) });
    });
    draft.addEventListener("change", () => this.#mark());
    this.#mark();
  }

  get #take() {
    return this.#show.timeline.info.take;
  }

  /** @param {Line} line */
  #eventRef({ id, place }) {
    return { take: this.#take, id, place };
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
    return { take: this.#take, text: range, label, from: first.place, to: last.place };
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
    return { take: this.#take, text: "", label: "The whole take", from: 0, to: this.#show.timeline.rows.length };
  }

  /** Make the row that heads a scene. @param {Line[]} lines @param {number} index Of the scene's first line. */
  #heading(lines, index) {
    const scene = lines[index].scene ?? "";
    const last = lines.find((_, i) => i >= index && lines[i + 1]?.scene !== scene) ?? lines[index];
    const add = () => this.#draft.change(({ pieces }) => pieces.push(this.#stretch(lines[index], last)));
    const tools = this.#canCut ? [button("add scene", `Add the scene ${scene} to the cut`, add)] : [];
    return make("li", "scene", make("h3", "", scene.replaceAll("-", " ")), ...tools);
  }

  /** Make one line's row. @param {Line} line */
  #item(line) {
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
      Object.assign(button(...TOOLS[tool], () => this.use(tool, line)), { name: tool })
    );
    const item = make("li", line.kind, jump, make("span", "tools", ...tools));
    item.dataset.id = String(line.id);
    return item;
  }

  /**
   * The index of the row at the playhead. A key can come before the next frame, while the row drawn as current is an
   * older one.
   */
  get #reached() {
    return begun(this.#rows, this.#show.playhead.t + 0.001) - 1;
  }

  /**
   * Use a tool on a line, which by default is the one at the playhead.
   * @param {Tool} tool
   * @param {Line | undefined} line
   */
  use(tool, line = this.#rows[this.#reached]?.line) {
    if (!line || (tool !== "star" && !this.#canCut)) return;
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

  /** Pick out the line at the playhead, and scroll to it unless the pointer is over the list. */
  update() {
    const current = this.#reached;
    if (current === this.#current) return;
    this.#rows[this.#current]?.item.classList.remove("current");
    const item = this.#rows[this.#current = current]?.item;
    item?.classList.add("current");
    if (item && !this.#list.matches(":hover")) this.#list.scrollTop = item.offsetTop - this.#list.clientHeight / 3;
  }
}
