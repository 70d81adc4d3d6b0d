/**
 * Backstage: the seats, the bill, the log, and the script beside what was said. It shows the timeline at the playhead
 * and keeps no state of its own, so it can be scrubbed and filmed like the stage.
 *
 * @import { BookClip, Row, SeatClip, Timeline } from "theater/timeline.js"
 */
import { begun } from "theater/timeline.js";
import { byId, make, setAttribute, setText } from "theater/player/dom.js";

const ROWS_SHOWN = 28;
/** @type {Record<string, string>} */
const PROMPTERS = { cues: "Prompter: first words", lines: "Prompter: whole lines", off: "Prompter: off" };

/** @param {string} word */
const bare = (word) => word.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** What was said, with the words that the script does not have picked out. @param {string} said @param {string[]} script */
function markAdLibs(said, script) {
  const written = new Set(script.join(" ").split(/\s+/).map(bare));
  return said.split(/(?<=\s)/).map((word) => !bare(word) || written.has(bare(word)) ? word : make("mark", "", word));
}

/** @param {SeatClip[]} seats */
function bill(seats) {
  const calls = seats.reduce((sum, seat) => sum + seat.calls, 0);
  if (!calls && seats.some((seat) => seat.player === "guest")) return ""; // the stage cannot see what a guest spends
  const dollars = seats.reduce((sum, seat) => sum + (seat.cost ?? 0), 0);
  const unpriced = seats.some((seat) => seat.cost === null);
  const money = !unpriced ? `$${dollars.toFixed(2)}` : dollars ? `over $${dollars.toFixed(2)}` : "cost unknown";
  return `${calls} model calls · ${money}`;
}

export class Backstage {
  #timeline;
  /** @type {Record<string, unknown[] | undefined>} What each part was last drawn from. */
  #drawn = {};
  #changes = 0;

  /** @param {Timeline} timeline @param {(row: Row) => void} jump */
  constructor(timeline, jump) {
    this.#timeline = timeline;
    setText(byId("prompter"), PROMPTERS[timeline.house.prompter]);
    byId("reveal").onclick = () => this.open = !this.open;
    byId("log").onclick = ({ target }) => {
      const index = /** @type {HTMLElement} */ (target).closest("li")?.dataset.index;
      if (index) jump(timeline.rows[Number(index)]);
    };
  }

  get open() {
    return document.body.classList.contains("backstage");
  }

  set open(open) {
    document.body.classList.toggle("backstage", open);
    setAttribute(byId("reveal"), "aria-pressed", String(open));
  }

  /** @param {number} t @returns {boolean} Whether anything changed. */
  draw(t) {
    if (!this.open) return false;
    const changes = this.#changes;
    const timeline = this.#timeline;
    const roles = Object.keys(timeline.play.roles);
    const seats = roles.map((role) => timeline.at(t, "seat", role));
    const words = timeline.at(t, "words");
    const speaker = words && t < words.t + words.dur ? words.role : "";
    if (this.#changed("seats", speaker, ...seats)) {
      byId("seats").replaceChildren(...roles.map((role, i) => seatRow(role, seats[i], role === speaker)));
      setText(byId("bill"), bill(seats.flatMap((seat) => seat ?? [])));
    }
    const count = begun(timeline.rows, t);
    if (this.#changed("log", count)) this.#drawLog(count, timeline.lines[begun(timeline.lines, t) - 1]);
    const book = timeline.at(t, "book");
    if (this.#changed("book", book)) drawBook(book);
    return this.#changes > changes;
  }

  /** @param {number} count @param {Row | undefined} current */
  #drawLog(count, current) {
    const first = Math.max(count - ROWS_SHOWN, 0);
    // Usage is a third of all events, and the seats already show it.
    const rows = this.#timeline.rows.slice(first, count)
      .flatMap((row, i) => row.tool === "usage" ? [] : logRow(row, first + i, row === current));
    byId("log").replaceChildren(...rows);
  }

  /** @param {string} part @param {unknown[]} sources */
  #changed(part, ...sources) {
    const before = this.#drawn[part];
    this.#drawn[part] = sources;
    const changed = !before || sources.some((source, i) => source !== before[i]);
    this.#changes += Number(changed);
    return changed;
  }
}

/** @param {BookClip | undefined} book */
function drawBook(book) {
  const { script = [], said = [] } = book ?? {};
  const unwritten = book && !script.length ? [make("p", "unwritten", "Nothing. This is not in the script.")] : [];
  setText(byId("written-title"), book?.beat ? `The script, beat ${book.beat}` : "The script");
  setText(byId("said-title"), book ? `What ${book.speaker} said` : "What was said");
  byId("written").replaceChildren(...unwritten, ...script.map((line) => make("p", "", line)));
  byId("said").replaceChildren(...said.map((line) => make("p", "", ...markAdLibs(line, script))));
}

/** @param {string} role @param {SeatClip | undefined} seat @param {boolean} speaking */
function seatRow(role, seat, speaking) {
  const state = speaking && seat?.state === "waiting" ? "speaking" : seat?.state ?? "";
  const modelled = seat?.player === "hermes" || seat?.calls;
  return make(
    "tr",
    speaking ? "current" : "",
    make("th", "", role),
    make("td", "model", seat?.tag ?? ""),
    make("td", `state ${state}`, state),
    make("td", "figure", typeof seat?.thought === "number" ? `${seat.thought.toFixed(1)} s` : ""),
    make("td", "figure", !modelled ? "" : seat.cost === null ? "?" : `$${seat.cost.toFixed(2)}`),
  );
}

/** @param {Row} row @param {number} index @param {boolean} current */
function logRow({ id, agent, tool, line, spoken }, index, current) {
  const kind = [agent === "stage" ? "notice" : "", spoken ? "spoken" : "", current ? "current" : ""].join(" ");
  const words = Object.assign(make("span", "line", line), { dir: "auto" });
  const item = make(
    "li",
    kind,
    make("span", "id", String(id)),
    make("span", "agent", agent),
    make("span", "tool", tool),
    words,
  );
  item.dataset.index = String(index);
  return item;
}
