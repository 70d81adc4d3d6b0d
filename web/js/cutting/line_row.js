/**
 * One line of the transcript: its words, its tools, and how it stands in the cut.
 *
 * @import { Change } from "theater/cutting/draft.js"
 * @import { Line } from "theater/cutting/requests.js"
 * @typedef {"star" | "from" | "to" | "drop" | "edit"} Tool
 */
import { describeChange } from "theater/cutting/change_list.js";
import { button, make } from "theater/page/dom.js";
import { clock } from "theater/page/wording.js";

/** @type {Record<Tool, [string, string]>} */
const TOOLS = {
  star: ["★", "Star this line (S)"],
  from: ["from", "Begin a piece here (I)"],
  to: ["to", "End the piece here (O)"],
  drop: ["drop", "Leave this out of the cut (X)"],
  edit: ["edit", "Change this line in the cut (E)"],
};
/** The tools that stay pressed. */
const SWITCHES = ["star", "from", "drop"];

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

/**
 * Make a line's row.
 * @param {Line} line
 * @param {number} t When it is shown.
 * @param {Tool[]} offered
 * @param {(tool: Tool | "jump") => void} use
 */
export function lineRow(line, t, offered, use) {
  const words = Object.assign(make("span", "words"), { dir: "auto" });
  const jump = make(
    "button",
    "jump",
    make("small", "", `#${line.id}`, make("br", ""), line.name ? clock(t) : ""),
    make("span", "", ...line.name ? [make("b", "", line.name), " "] : [], words),
  );
  jump.onclick = () => use("jump");
  const tools = offered.map((tool) => {
    const ariaPressed = SWITCHES.includes(tool) ? "false" : null;
    return Object.assign(button(...TOOLS[tool], () => use(tool)), { name: tool, ariaPressed });
  });
  const item = make("li", line.kind, jump, make("span", "tools", ...tools));
  item.dataset.id = String(line.id);
  return item;
}

/**
 * Bring a row up to date.
 * @param {HTMLElement} item
 * @param {Line} line
 * @param {Change | undefined} change What the draft changes about it.
 * @param {Record<string, boolean>} states Each is a class of the row, and presses the tool of that name.
 */
export function markRow(item, line, change, states) {
  for (const [state, on] of Object.entries(states)) {
    if (item.classList.contains(state) === on) continue; // every row is marked at each change, and few differ
    item.classList.toggle(state, on);
    item.querySelector(`[name="${state}"]`)?.setAttribute("aria-pressed", String(on));
  }
  const shown = JSON.stringify(change ?? null);
  if (item.dataset.shown === shown) return;
  item.dataset.shown = shown;
  const note = change ? describeChange(change) : line.edited && "edited";
  item.querySelector(".words")?.replaceChildren(
    ...change?.text ? [change.text] : marked(line),
    ...note ? [" ", make("i", "edited", note)] : [],
  );
}
