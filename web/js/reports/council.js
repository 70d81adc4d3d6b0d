/**
 * Draw a council's report: the critics, the landscape, the figures, and the debate. A citation opens the player at its
 * line.
 *
 * @import { State } from "theater/reports/data.js"
 * @import { Content } from "theater/reports/parts.js"
 * @typedef {{before: number, after: number}} Shift
 * @typedef {{name: string, background: string, bias: string, method: string, lost: string | null,
 *   said: Record<string, Record<string, any>>}} Critic
 * @typedef {{critics: Record<string, Shift>, mean: Shift, spread: Shift, meaning: string}} Confidence
 * @typedef {{question: string, model: string, mode: string, takes: Record<string, string>, critics: Critic[],
 *   landscape: Record<string, string[]> | null, confidence: Confidence | null,
 *   citations: Record<string, {event_id: number, exists: boolean}>,
 *   estimates: {what: string, unit: string, median: number, low: number, high: number}[],
 *   cut: {command: string | null, running_time_s: number, refused: string[], lacks_folders?: boolean} |
 *   null}} Council
 */
import { button, byId, make, setText } from "theater/page/dom.js";
import { clock, counted } from "theater/page/wording.js";
import { card, faint, headline, table, ticket, tinted, titled } from "theater/reports/parts.js";
import { portraits } from "theater/reports/portraits.js";
import { posterOf, watch } from "theater/reports/takes.js";

/** For each part of the landscape: its key, its title and its colour. */
const PARTS = [
  ["shared_concerns", "Shared concerns", "teal"],
  ["disagreements", "Real disagreements", "red"],
  ["assumptions", "Assumptions", "violet"],
  ["evidence_gaps", "Gaps in the evidence", "ochre"],
  ["risks", "Risks", "red"],
  ["path", "A path", "green"],
];

/** @type {Record<string, string>} */
const PHASES = {
  premortem: "Premortem: how it failed, written alone",
  position: "Position: a stand, taken alone",
  estimates: "Estimates, made alone",
  probe: "Probe: asking for reasons",
  reflect: "Reflection",
  assumptions: "The assumption map: what must be true for a rival to be right",
};

/**
 * Split text round its citations, with a button for each that is true and a line through each that is not.
 * `stage_server/training/council/reviewed_takes.py` has checked them, and has put each in brackets that open with its key.
 * @param {string} text
 * @param {Council} council
 */
function cited(text, { citations, takes }) {
  return text.split(/(\[[^[\]]*\])/).map((piece) => {
    const key = piece.match(/^\[([^:\]]*)/)?.[1] ?? "";
    if (!Object.hasOwn(citations, key)) return piece;
    const { event_id: event, exists } = citations[key];
    const label = Object.keys(takes).find((label) => key.startsWith(`${label}@`));
    if (!exists || !label) return make("span", "false", make("s", "", key), " no such event");
    const open = () => watch(label, `Take ${label}, at event ${event}`, event);
    return Object.assign(button(key, `Watch take ${label} at event ${event}`, open), { className: "citation" });
  });
}

/** Fill the page with a council's report. @param {State} state */
export function drawCouncil({ figures, posters }) {
  const council = /** @type {Council} */ (figures);
  const { question, model, mode, takes, critics, landscape, confidence, estimates, cut } = council;
  const letters = Object.entries(takes).map(([label, take]) => `${label} is ${take}`);
  headline(
    question,
    [`${titled(mode)} mode`, `${counted(critics.length, "critic")}, each played by ${model}`, ...letters].join(" · "),
  );
  byId("heading").classList.toggle("long", question.length > 44);
  const faces = portraits(critics);
  const bills = Object.entries(takes).map(([label, take]) =>
    make("div", "bill", posterOf(label, `take ${label}`, posters[label]), make("p", "", `Take ${label}: ${take}`))
  );
  const guesses = estimates
    .map(({ what, unit, median, low, high }) => [what, `${low} to ${high}`, make("b", "", `${median} ${unit}`)]);
  const figured = [
    ...confidence ? [confidenceCard(confidence)] : [],
    ...guesses.length ? [card("Estimates", table(["", ">Range", ">Median"], guesses))] : [],
    ...cut ? [cutCard(cut)] : [],
  ];
  byId("sheet").replaceChildren(
    make("div", "bench", ...critics.map((critic, place) => criticCard(critic, faces[place], council))),
    landscape
      ? make(
        "div",
        "columns",
        ...PARTS.map(([part, title, hue]) => tinted(hue, card(title, list(landscape[part], part, council)))),
      )
      : card("There is no landscape", make("p", "", "The council did not finish. What was said is below.")),
    ...figured.length ? [make("div", "columns", ...figured)] : [],
    card("The debate", ...Object.keys(PHASES).flatMap((phase) => phaseOf(phase, council))),
    ...bills.length ? [make("div", "columns exhibits", ...bills)] : [],
  );
}

/**
 * Make the list of one part of the landscape.
 * @param {string[]} lines
 * @param {string} part
 * @param {Council} council
 */
const list = (lines, part, council) =>
  lines.length
    ? make(part === "path" ? "ol" : "ul", "", ...lines.map((line) => make("li", "", ...cited(line, council))))
    : faint("None.");

/**
 * Make a critic's portrait and card, with their latest stance.
 * @param {Critic} critic
 * @param {HTMLElement} face
 * @param {Council} council
 */
function criticCard({ name, background, bias, method, lost, said }, face, council) {
  const stance = said.reflect?.stance ?? said.position?.stance ?? said.premortem?.warning;
  const about = make(
    "details",
    "",
    make("summary", "faint", "Who is this?"),
    faint(background),
    faint(`Bias: ${bias}`),
    faint(`Method: ${method}`),
  );
  const words = lost ? make("p", "false", `Lost. ${lost}`) : make("p", "", ...cited(stance ?? "", council));
  return make("div", lost ? "critic lost" : "critic", face, card(name, words, about));
}

/** @param {Confidence} confidence */
function confidenceCard({ critics, mean, spread, meaning }) {
  /** @param {Shift} shift */
  function arrow({ before, after }) {
    const way = after > before ? "up" : "down";
    const move = make("span", after === before ? "still" : way);
    Object.assign(move.style, { left: `${Math.min(before, after)}%`, width: `${Math.abs(after - before)}%` });
    return make("div", "gauge", move);
  }
  /** @type {(name: Content, shift: Shift, drawn: Content) => Content[]} */
  const row = (name, shift, drawn) => [name, drawn, String(shift.before), String(shift.after)];
  const rows = [
    ...Object.entries(critics).map(([name, shift]) => row(name, shift, arrow(shift))),
    row(make("b", "", "Mean"), mean, arrow(mean)),
    row(make("b", "", "Spread"), spread, ""),
  ];
  return card(
    "Confidence",
    table(["", "0 to 100", ">Before", ">After"], rows),
    ...meaning ? [make("p", "flag", meaning)] : [],
  );
}

/** @param {NonNullable<Council["cut"]>} cut */
function cutCard({ command, running_time_s, refused, lacks_folders }) {
  const left = refused.map((reason) => faint(`Left out: ${reason}`));
  if (!command) return card("A suggested cut", make("p", "", "It could not be made."), ...left);
  const copy = ticket(
    "Copy the command",
    () => navigator.clipboard.writeText(command).then(() => setText(copy, "Copied")),
  );
  const runs = make("p", "", `It has been tried, and runs ${clock(running_time_s)}.`);
  return card(
    "A suggested cut",
    runs,
    make("code", "command", ...command.split(/( )/).map((word) => word === " " ? word : make("span", "", word))),
    copy,
    ...lacks_folders
      ? [faint("This page names no folders, so put them back, or use the command that was printed.")]
      : [],
    ...left,
  );
}

/**
 * Lay out a critic's reply, with each part under its own name.
 * @param {unknown} value
 * @param {Council} council
 * @returns {Content[]}
 */
function replyContent(value, council) {
  if (Array.isArray(value)) {
    return value.length
      ? [make("ul", "", ...value.map((each) => make("li", "", ...replyContent(each, council))))]
      : ["none"];
  }
  if (typeof value !== "object") return cited(String(value), council);
  return Object.entries(value ?? {}).map(([key, each]) =>
    make("div", "", make("span", "faint", `${key.replaceAll("_", " ")}: `), ...replyContent(each, council))
  );
}

/**
 * Make the folded section of what each critic said in one phase, if any spoke.
 * @param {string} phase
 * @param {Council} council
 */
function phaseOf(phase, council) {
  const heard = council.critics.filter(({ said }) => said[phase]).map(({ name, said }) =>
    make("div", "", make("h3", "", name), ...replyContent(said[phase], council))
  );
  return heard.length
    ? [make("details", "written", make("summary", "", PHASES[phase]), make("div", "columns", ...heard))]
    : [];
}
