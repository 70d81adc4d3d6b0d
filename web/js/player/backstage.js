/**
 * Draw the backstage view: the seats, the bill, the log or one actor's transcript, and the script beside what was said.
 * It shows the timeline at the playhead, so it can be scrubbed and filmed like the stage.
 *
 * @import { PrompterMode, SeatClip, Trace } from "theater/shared.js"
 * @import { Row, Timeline } from "theater/timeline.js"
 */
import { STAGE } from "theater/shared.js";
import { begun } from "theater/timeline.js";
import { button, byId, make, setAttribute, setText } from "theater/page/dom.js";
import { dollars } from "theater/page/wording.js";
import { drawBook, keepBookScrolled } from "theater/player/book.js";
import { FollowingList } from "theater/player/following_list.js";
import { isWhole, lineShown, shareShown } from "theater/player/spoilers.js";
import { Transcripts } from "theater/player/transcripts.js";

/** What is shown in place of a transcript that is empty so far. */
const NO_TRACES = [{ kind: "", tool: "", text: "Nothing is on record here." }];
/** @type {Record<PrompterMode, string>} */
const PROMPTERS = { cues: "Prompter: first words", lines: "Prompter: whole lines", off: "Prompter: off" };

/** Sum up the seats' model calls and their cost, in words. @param {SeatClip[]} seats */
function bill(seats) {
  const calls = seats.reduce((sum, seat) => sum + seat.calls, 0);
  if (!calls && seats.some((seat) => seat.player === "guest")) return ""; // the stage cannot see what a guest spends
  const spent = seats.reduce((sum, seat) => sum + (seat.cost ?? 0), 0);
  const unpriced = seats.some((seat) => seat.cost === null);
  let money = dollars(spent);
  if (unpriced) money = spent ? `over ${money}` : "cost unknown";
  return `${calls} model calls · ${money}`;
}

/** Say who is waiting for a provider, and why. @param {string[]} roles @param {(SeatClip | undefined)[]} seats */
function delays(roles, seats) {
  return roles.flatMap((role, i) => seats[i]?.state === "delayed" ? `${role} is delayed. ${seats[i].why}` : [])
    .join("\n");
}

/** The backstage view's panels. Each is drawn again only when what it shows has changed. */
export class Backstage {
  #timeline;
  /** @type {Record<string, unknown[] | undefined>} What each part was last drawn from. */
  #drawn = {};
  #changes = 0;
  /** The role whose transcript is shown in place of the log, if any. */
  #reading = "";
  /** The actors' transcripts. A one-file page has none. */
  #transcripts;
  #log = new FollowingList(byId("log"), byId("follow"));
  #jump;

  /** @param {Timeline} timeline @param {(row: Row) => void} jump */
  constructor(timeline, jump) {
    this.#timeline = timeline;
    this.#jump = jump;
    this.#transcripts = document.getElementById("packed") ? undefined : new Transcripts(timeline.info.take);
    for (const kind of ["pointerdown", "keydown"]) byId("seats").addEventListener(kind, (event) => this.#choose(event));
    setText(byId("prompter"), PROMPTERS[timeline.info.prompter]);
    byId("reveal").onclick = () => this.open = !this.open;
    keepBookScrolled();
  }

  /** Whether the backstage view is showing. */
  get open() {
    return document.body.classList.contains("backstage");
  }

  set open(open) {
    document.body.classList.toggle("backstage", open);
    setAttribute(byId("reveal"), "aria-pressed", String(open));
  }

  /**
   * Bring the panels up to time `t`, if the view is open.
   * @param {number} t
   * @returns {boolean} Whether anything changed.
   */
  draw(t) {
    if (!this.open) return false;
    const changes = this.#changes;
    const timeline = this.#timeline;
    const roles = Object.keys(timeline.play.roles);
    const seats = roles.map((role) => timeline.at(t, "seat", role));
    const words = timeline.at(t, "words");
    const speaker = words && t < words.t + words.dur ? words.role : "";
    const reading = this.#reading;
    if (this.#changed("seats", speaker, reading, ...seats)) {
      const focused = document.activeElement?.id;
      const rows = roles.map((role, i) => seatRow(role, seats[i], role === speaker, this.#transcripts && reading));
      byId("seats").replaceChildren(...rows);
      if (focused?.startsWith("read/")) byId(focused)?.focus();
      setText(byId("bill"), bill(seats.flatMap((seat) => seat ?? [])));
      setText(byId("delays"), delays(roles, seats));
    }
    const count = begun(timeline.rows, t);
    const traces = reading ? this.#transcripts?.of(reading) : undefined;
    const share = words ? shareShown(words, t) : 0;
    if (this.#changed("log", count, reading, traces, words, share)) {
      setText(byId("log-title"), reading ? `The transcript: ${reading}` : "The log");
      byId("log").classList.toggle("transcript", Boolean(traces));
      if (traces) this.#drawTranscript(traces, timeline.rows[count - 1]?.id ?? 0, t);
      else this.#drawLog(count, t);
    }
    // The cards go by the bubble, since a speech's event may come a little before its first page.
    const book = words && timeline.track("book").findLast(({ readings }) => readings[0]?.t <= t);
    const place = book?.readings[begun(book.readings, t) - 1];
    const shown = place?.t === words?.t ? share : 1;
    if (this.#changed("book", book, place, shown)) drawBook(book, place, shown);
    return this.#changes > changes;
  }

  /**
   * Open or shut the transcript of the seat that was pressed. It does not wait for a click, since a row may be drawn
   * anew before one is complete.
   * @param {Event} event
   */
  #choose(event) {
    const role = /** @type {HTMLElement} */ (event.target).closest("tr")?.querySelector("button")?.value;
    if (!role || (event instanceof KeyboardEvent && !["Enter", " "].includes(event.key))) return;
    if (event.defaultPrevented) return; // the controls took this Space to pause
    this.#reading = role === this.#reading ? "" : role;
  }

  /**
   * List the first `count` events as they stand at `t`, with the current speech picked out.
   * @param {number} count
   * @param {number} t
   */
  #drawLog(count, t) {
    const { lines } = this.#timeline;
    const current = lines[begun(lines, t) - 1];
    // Usage is a third of all events, and the seats already show it.
    const rows = this.#timeline.rows.slice(0, count).filter(({ tool }) => tool !== "usage");
    for (const row of rows) {
      const words = this.#log.rowOf(row)?.querySelector(".line");
      if (words instanceof HTMLElement) setText(words, lineShown(row, t));
    }
    this.#log.show(rows, (row) => Object.assign(logRow(row, t), { onclick: () => this.#jump(row) }));
    byId("log").querySelector(".current")?.classList.remove("current");
    if (current) this.#log.rowOf(current)?.classList.add("current");
  }

  /**
   * Show an actor's transcript in place of the log, as far as the playhead has got. The turn in which the actor wrote
   * a speech is held back until that has been said.
   * @param {Trace[]} traces
   * @param {number} reached The id of the last event that has been shown.
   * @param {number} t
   */
  #drawTranscript(traces, reached, t) {
    const next = this.#timeline.lines.find((row) => row.agent === this.#reading && !isWhole(row, t));
    const turnBegan = next ? next.seen ?? next.id - 1 : Infinity;
    const shown = traces.filter(({ after }) => after <= reached && after < turnBegan);
    this.#log.show(shown.length ? shown : NO_TRACES, traceRow);
  }

  /**
   * Say whether a part's sources differ from those that it was last drawn from, and remember them.
   * @param {string} part
   * @param {unknown[]} sources
   */
  #changed(part, ...sources) {
    const before = this.#drawn[part];
    this.#drawn[part] = sources;
    const changed = !before || sources.some((source, i) => source !== before[i]);
    this.#changes += Number(changed);
    return changed;
  }
}

/** Make the cell of a row that holds its words, in whichever direction they are read. @param {string} words */
const wordsCell = (words) => Object.assign(make("span", "line", words), { dir: "auto" });

/** Make one row of an actor's transcript. @param {{kind: string, tool: string, text: string}} trace */
function traceRow({ kind, tool, text }) {
  const words = kind === "call" ? `${tool} ${text === "{}" ? "" : text}` : text.replace(/\nsince=\d+$/, "");
  return make("li", kind, make("span", "tool", kind), wordsCell(words));
}

/**
 * Make one seat's row of the table.
 * @param {string} role
 * @param {SeatClip | undefined} seat
 * @param {boolean} speaking
 * @param {string} [reading] Whose transcript is open, or "" for nobody's, if there are any to be had.
 */
function seatRow(role, seat, speaking, reading) {
  const state = speaking && seat?.state === "waiting" ? "speaking" : seat?.state ?? "";
  const hasModel = seat?.player === "hermes" || seat?.calls;
  const cost = typeof seat?.cost === "number" ? dollars(seat.cost) : "?";
  const opener = Object.assign(button(role, `The transcript of ${role}`, () => {}), {
    id: `read/${role}`,
    value: role,
    ariaPressed: String(role === reading),
  });
  return make(
    "tr",
    speaking ? "current" : "",
    make("th", "", hasModel && reading !== undefined ? opener : role),
    make("td", "model", seat?.tag ?? ""),
    make("td", `state ${state}`, state),
    make("td", "figure", typeof seat?.thought === "number" ? `${seat.thought.toFixed(1)} s` : ""),
    make("td", "figure", hasModel ? cost : ""),
  );
}

/** Make one event's row of the log, as it stands at `t`. @param {Row} row @param {number} t */
function logRow(row, t) {
  const { id, agent, tool, spoken } = row;
  const kind = [agent === STAGE ? "notice" : "", spoken ? "spoken" : ""].join(" ");
  return make(
    "li",
    kind,
    make("span", "id", String(id)),
    make("span", "agent", agent),
    make("span", "tool", tool),
    wordsCell(lineShown(row, t)),
  );
}
