/**
 * Draw the card that tells a person how things stand: a heading, their cue's script, and the time that is left.
 *
 * @import { CueCard, PersonsView, Play, Step } from "theater/shared.js"
 */
import { COURT } from "theater/shared.js";
import { byId, make, setText } from "theater/page/dom.js";
import { clock } from "theater/page/wording.js";
import { scripted } from "theater/seat/choices.js";

/** With this many seconds left, or fewer, the countdown is drawn as a warning. */
const LAST_SECONDS = 15;

/** When the cue runs out, in milliseconds on the page's clock. Null if no time is being counted. @type {number?} */
let endsAt = null;
/** The lines that are on the card, as JSON, so that they are not redrawn, and read out, when only the time changes. */
let drawn = "";

/**
 * Show a heading, with no cue.
 * @param {string} heading
 * @param {string[]} notes Lines to put under it.
 */
export function showNotice(heading, ...notes) {
  draw(heading, notes.map((text) => ({ text })));
  document.body.classList.remove("cued");
  countDown(null);
}

/**
 * Show how a seat stands in a running take.
 * @param {Play} play
 * @param {string} role
 * @param {PersonsView} view
 * @param {number} now The time on the clock that the view's deadline is on.
 */
export function showView(play, role, { has_begun, cue, is_held }, now) {
  if (!has_begun) return showNotice("Waiting for the rest of the cast …");
  if (!cue) return showNotice(is_held ? "The play is waiting while you type." : "Not your cue. You may still butt in.");
  const fresh = role === COURT ? "Your cue: heckle, or pass" : "Your cue";
  draw(cue.is_begun ? "Still you: go on, or press Done" : fresh, script(play, role, cue));
  document.body.classList.add("cued");
  setText(byId("then"), is_held ? "held as you type" : cue.has_second_wait ? "prompt in" : "play goes on in");
  countDown(cue.deadline === null ? null : cue.deadline - now);
}

/** @typedef {{text: string, speaker?: string, isDirection?: boolean}} Line */

/**
 * Write what is left of a cue as lines of script. Speakers are named if the role has more than one.
 * @param {Play} play
 * @param {string} role
 * @param {CueCard} cue
 * @returns {Line[]}
 */
function script(play, role, { steps, directions }) {
  /** @type {(text: string) => Line} */
  const direction = (text) => ({ text: `[${text}]`, isDirection: true });
  if (directions.length) {
    const part = steps.map((step) => scripted(step).label).join(", then ");
    return [...directions.map(direction), ...part ? [{ speaker: "You", text: part }] : []];
  }
  const hasVoices = role === COURT || play.roles[role].puppets.length > 1;
  return steps.flatMap((step, index) => {
    const lines = step.direction ? [direction(step.direction)] : [];
    if (!step.args.text) return lines.length || isDescribed(steps, index) ? lines : [direction(scripted(step).label)];
    const isNewVoice = hasVoices && steps.slice(0, index).findLast(({ args }) => args.text)?.puppet !== step.puppet;
    return [...lines, { text: step.args.text, speaker: isNewVoice ? play.puppets[step.puppet].name : "" }];
  });
}

/**
 * Say whether a step of business comes from the same line of the script as an earlier step that has the direction.
 * @param {Step[]} steps
 * @param {number} index
 */
const isDescribed = (steps, index) =>
  steps.slice(0, index).some(({ line, direction }) => direction && line === steps[index].line);

/** @param {string} heading @param {Line[]} lines */
function draw(heading, lines) {
  setText(byId("state"), heading);
  if (JSON.stringify(lines) === drawn) return;
  drawn = JSON.stringify(lines);
  const rows = lines.map(({ text, speaker, isDirection }) =>
    make("div", isDirection ? "direction" : "", ...speaker ? [make("b", "", `${speaker}: `)] : [], text)
  );
  byId("cue").replaceChildren(...rows.map((row) => Object.assign(row, { dir: "auto" })));
  byId("cue").scrollTop = 0;
}

/** Count down from this many seconds, or hide the countdown if that is null. @param {number?} seconds */
function countDown(seconds) {
  endsAt = seconds === null ? null : performance.now() + seconds * 1000;
  drawTime();
}

function drawTime() {
  byId("countdown").hidden = endsAt === null;
  if (endsAt === null) return;
  const seconds = Math.max(Math.ceil((endsAt - performance.now()) / 1000), 0);
  setText(byId("time"), clock(seconds));
  byId("countdown").classList.toggle("short", seconds <= LAST_SECONDS);
}

setInterval(drawTime, 250);
