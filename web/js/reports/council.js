/**
 * A council: the critics, the landscape, the figures, and the debate. A citation opens the player at its line.
 *
 * @import { State } from "theater/reports/main.js"
 * @import { Content } from "theater/reports/parts.js"
 * @typedef {{before: number, after: number}} Shift
 * @typedef {{name: string, background: string, bias: string, method: string, lost: string | null,
 *   said: Record<string, Record<string, any>>}} Critic
 * @typedef {{critics: Record<string, Shift>, mean: Shift, spread: Shift, meaning: string}} Confidence
 * @typedef {{question: string, model: string, mode: string, takes: Record<string, string>, critics: Critic[],
 *   landscape: Record<string, string[]> | null, confidence: Confidence | null,
 *   estimates: {what: string, unit: string, median: number, low: number, high: number}[],
 *   cut: {command: string | null, running_time_s: number, refused: string[]} | null}} Council
 */
import { button, byId, clock, make, setText, some } from "theater/player/dom.js";
import { card, faint, headline, table, ticket, tinted, titled } from "theater/reports/parts.js";
import { portraits } from "theater/reports/portraits.js";
import { posterOf, watch } from "theater/reports/takes.js";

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

/** `stage_server/training/council/exhibits.py` has checked each citation, and written it so. @param {string} text */
function cited(text) {
  return text.split(/(\[[A-Z]@\d+(?:-\d+)?\]|\[[^[\]]*: no such event\])/).map((piece, place) => {
    if (place % 2 === 0) return piece;
    const [inner, [, label, event]] = [piece.slice(1, -1), piece.match(/^\[([A-Z])@(\d+)[-\d]*\]$/) ?? []];
    if (!label) return make("span", "false", make("s", "", inner.split(":")[0]), " no such event");
    const open = () => watch(label, `Take ${label}, at event ${event}`, Number(event));
    return Object.assign(button(inner, `Watch take ${label} at event ${event}`, open), { className: "citation" });
  });
}

/** @param {State} state */
export function drawCouncil({ figures, posters }) {
  const council = /** @type {Council} */ (figures);
  const { question, model, mode, takes, critics, landscape, confidence, estimates, cut } = council;
  const letters = Object.entries(takes).map(([label, take]) => `${label} is ${take}`);
  headline(
    question,
    [`${titled(mode)} mode`, `${some(critics.length, "critic")}, each played by ${model}`, ...letters].join(" · "),
  );
  byId("heading").classList.toggle("long", question.length > 44);
  const faces = portraits(critics);
  const bills = Object.entries(takes).map(([label, take]) =>
    make("div", "bill", posterOf(label, `take ${label}`, posters[label]), make("p", "", `Take ${label}: ${take}`))
  );
  const guesses = estimates.map((
    { what, unit, median, low, high },
  ) => [what, `${low} to ${high}`, make("b", "", `${median} ${unit}`)]);
  const figured = [
    ...confidence ? [confidenceCard(confidence)] : [],
    ...guesses.length ? [card("Estimates", table(["", ">Range", ">Median"], guesses))] : [],
    ...cut ? [cutCard(cut)] : [],
  ];
  byId("sheet").replaceChildren(
    make("div", "bench", ...critics.map((critic, place) => seat(critic, faces[place]))),
    landscape
      ? make(
        "div",
        "columns",
        ...PARTS.map(([part, title, hue]) => tinted(hue, card(title, list(landscape[part], part)))),
      )
      : card("There is no landscape", make("p", "", "The council did not finish. What was said is below.")),
    ...figured.length ? [make("div", "columns", ...figured)] : [],
    card("The debate", ...Object.keys(PHASES).flatMap((phase) => phaseOf(phase, critics))),
    ...bills.length ? [make("div", "columns exhibits", ...bills)] : [],
  );
}

/** @param {string[]} lines @param {string} part */
const list = (lines, part) =>
  lines.length
    ? make(part === "path" ? "ol" : "ul", "", ...lines.map((line) => make("li", "", ...cited(line))))
    : faint("None.");

/** @param {Critic} critic @param {HTMLElement} face */
function seat({ name, background, bias, method, lost, said }, face) {
  const stance = said.reflect?.stance ?? said.position?.stance ?? said.premortem?.warning;
  const about = make(
    "details",
    "",
    make("summary", "faint", "Who is this?"),
    faint(background),
    faint(`Bias: ${bias}`),
    faint(`Method: ${method}`),
  );
  const words = lost ? make("p", "false", `Lost. ${lost}`) : make("p", "", ...cited(stance ?? ""));
  return make("div", lost ? "critic lost" : "critic", face, card(name, words, about));
}

/** @param {Confidence} confidence */
function confidenceCard({ critics, mean, spread, meaning }) {
  /** @param {Shift} shift */
  function arrow({ before, after }) {
    const move = make("span", after === before ? "still" : after > before ? "up" : "down");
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
function cutCard({ command, running_time_s, refused }) {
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
    ...left,
  );
}

/** A reply's parts, each under its own name. @param {unknown} value @returns {Content[]} */
function spelt(value) {
  if (Array.isArray(value)) {
    return value.length ? [make("ul", "", ...value.map((each) => make("li", "", ...spelt(each))))] : ["none"];
  }
  if (typeof value !== "object") return cited(String(value));
  return Object.entries(value ?? {}).map(([key, each]) =>
    make("div", "", make("span", "faint", `${key.replaceAll("_", " ")}: `), ...spelt(each))
  );
}

/** @param {string} phase @param {Critic[]} critics */
function phaseOf(phase, critics) {
  const heard = critics.filter(({ said }) => said[phase]).map(({ name, said }) =>
    make("div", "", make("h3", "", name), ...spelt(said[phase]))
  );
  return heard.length
    ? [make("details", "written", make("summary", "", PHASES[phase]), make("div", "columns", ...heard))]
    : [];
}
