/**
 * Backstage: the seats, the bill, the log, and the script beside what was said. It shows the timeline at the playhead
 * and keeps no state of its own, so it can be scrubbed and filmed like the stage.
 *
 * @import { Row, SeatClip, Timeline } from "theater/timeline.js"
 */
import { begun } from "theater/timeline.js";
import { byId, make, setAttribute, setText } from "theater/player/dom.js";

const ROWS_SHOWN = 36;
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
  const dollars = seats.reduce((sum, seat) => sum + (seat.cost ?? 0), 0);
  const unpriced = seats.some((seat) => seat.cost === null);
  const money = !unpriced ? `$${dollars.toFixed(2)}` : dollars ? `over $${dollars.toFixed(2)}` : "cost unknown";
  return `${calls} model calls · ${money}`;
}

export class Backstage {
  #timeline;
  /** @type {Record<string, unknown>} What each part was last drawn from. */
  #drawn = {};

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

  /** @param {number} t */
  draw(t) {
    if (!this.open) return;
    const timeline = this.#timeline;
    const roles = Object.keys(timeline.play.roles);
    const seats = roles.map((role) => timeline.at(t, "seat", role));
    const words = timeline.at(t, "words");
    const speaker = words && t < words.t + words.dur ? words.role : "";
    this.#fill(
      "seats",
      JSON.stringify([seats, speaker]),
      () => roles.map((role, i) => seatRow(role, seats[i], role === speaker)),
    );
    setText(byId("bill"), bill(seats.flatMap((seat) => seat ?? [])));

    // Usage is a third of all events, and the seats already show it.
    const count = begun(timeline.rows, t);
    const first = Math.max(count - ROWS_SHOWN, 0);
    const current = timeline.lines[begun(timeline.lines, t) - 1];
    this.#fill(
      "log",
      count,
      () =>
        timeline.rows.slice(first, count)
          .flatMap((row, i) => row.tool === "usage" ? [] : logRow(row, first + i, row === current)),
    );

    const book = timeline.at(t, "book");
    setText(byId("written-title"), book?.beat ? `The script, beat ${book.beat}` : "The script");
    setText(byId("said-title"), book ? `What ${book.speaker} said` : "What was said");
    this.#fill("written", book, () => {
      if (book && !book.script.length) return [make("p", "unwritten", "Nothing. This is not in the script.")];
      return (book?.script ?? []).map((line) => make("p", "", line));
    });
    this.#fill(
      "said",
      book,
      () => (book?.said ?? []).map((line) => make("p", "", ...markAdLibs(line, book?.script ?? []))),
    );
  }

  /** @param {string} id @param {unknown} source @param {() => Node[]} children */
  #fill(id, source, children) {
    if (id in this.#drawn && this.#drawn[id] === source) return;
    this.#drawn[id] = source;
    byId(id).replaceChildren(...children());
  }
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
