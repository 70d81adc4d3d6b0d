/**
 * List what is wrong or doubtful in a play, each with a link to its line, and who speaks in it.
 *
 * @import { Mark } from "theater/studio/play/editor.js"
 * @import { Fault, OpenPlay, Quotation } from "theater/studio/play/open_play.js"
 */
import { button, faultLine, link, make, setText } from "theater/page/dom.js";
import { counted } from "theater/page/wording.js";
import { refill } from "theater/studio/controls.js";
import { SCRIPT } from "theater/studio/play/open_play.js";

const UNSTAGED = "Nothing will act this direction.";
/** The most lines that one list shows. The editor marks them all. */
const MOST_LISTED = 100;

/**
 * The address, within the page, of a file or one of its lines.
 * @type {(file: string, line?: number | null) => string}
 */
export const placeIn = (file, line) => `#${encodeURI(file)}${line ? `:${line}` : ""}`;

/** List the marks for one file's lines, the gravest first. @type {(play: OpenPlay, file: string) => Mark[]} */
export function marksFor({ faults, view }, file) {
  /** @type {(kind: Mark["kind"], message: string) => (at: {line: number | null}) => Mark} */
  const as = (kind, message) => ({ line }) => ({ line, kind, message });
  const marks = faults.filter((fault) => fault.file === file).map((fault) => as("fault", fault.message)(fault));
  if (file !== SCRIPT) return marks;
  const doubts = view.noted.flatMap(({ reason, lines }) => lines.map(as("doubt", `In doubt: ${reason}.`)));
  return [...marks, ...doubts, ...view.staging?.unstaged.map(as("unstaged", UNSTAGED)) ?? []];
}

/** @type {(title: string, kind: string, ...children: (Node | string)[]) => HTMLElement} */
const group = (title, kind, ...children) => make("section", kind, make("h2", "", title), ...children);

/** @param {HTMLElement[]} items */
function list(items) {
  const more = items.length > MOST_LISTED ? [make("li", "hint", `And ${items.length - MOST_LISTED} more.`)] : [];
  return make("ul", "", ...items.slice(0, MOST_LISTED), ...more);
}

/** @param {Quotation} quotation */
function quoted({ line, text }) {
  return make(
    "li",
    "",
    line ? link(`Line ${line}`, placeIn(SCRIPT, line)) : "",
    ` ${text}`,
  );
}

/** Make the sheet of notes, which follows the play. @param {OpenPlay} play */
export function notesSheet(play) {
  const [notes, fault] = [make("div", ""), faultLine()];
  /** @type {(...request: Parameters<OpenPlay["change"]>) => Promise<void>} */
  const change = async (...request) => setText(fault, (await play.change(...request)).fault ?? "");

  /** @param {Fault} fault */
  function faultItem({ file, line, message, newcomer }) {
    const words = file === SCRIPT && line ? `Line ${line}` : line ? `${file}, line ${line}` : file;
    const place = file in play.view.files ? link(words, placeIn(file, line)) : `${words}:`;
    const name = newcomer && play.view.staging?.play.puppets[newcomer]?.name;
    const seat = name &&
      button(`Add ${name} to the cast`, "", () => change("seat", { thing: { section: "puppets", id: newcomer } }));
    return make("li", "", place, ` ${message} `, seat || "");
  }

  function imported() {
    const { noted, bundled } = play.view;
    if (!noted.length) return "";
    const kinds = noted.map(({ is_doubt, reason, count, lines }) => {
      const summary = make("summary", "", `${is_doubt ? "In doubt" : "Left out"}: ${reason} (${count})`);
      return Object.assign(make("details", "", summary, list(lines.map(quoted))), { open: is_doubt });
    });
    const settle = bundled ? "" : button("Put these notes away", "", () => change("settle", {}));
    return group("From the import", "doubts", ...kinds, settle);
  }

  function draw() {
    const { faults, view: { staging }, scan } = play;
    const warnings = [...staging?.warnings ?? [], ...scan.warnings];
    const advice = make(
      "p",
      "hint",
      "Nothing will act these. Say them plainly, as in “Ann waves at Bob”. There are no sound effects.",
    );
    const speakers = Object.entries(staging?.speeches ?? {}).sort((a, b) => b[1] - a[1])
      .map(([id, count]) => `${staging?.play.puppets[id]?.name ?? id}\u00a0(${count})`);
    refill(
      notes,
      faults.length
        ? group(counted(faults.length, "fault"), "faults", list(faults.map(faultItem)))
        : group("No faults", "sound", make("p", "hint", "As it is saved, the script can be performed.")),
      warnings.length ? group("Warnings", "doubts", list(warnings.map((words) => make("li", "", words)))) : "",
      imported(),
      staging?.unstaged.length ? group("Unstaged directions", "", advice, list(staging.unstaged.map(quoted))) : "",
      speakers.length ? group("Speakers and speeches", "", make("p", "", speakers.join(" · "))) : "",
    );
  }
  play.addEventListener("change", draw);
  draw();
  return Object.assign(make("aside", "sheet notes", fault, notes), { ariaLabel: "Notes" });
}
