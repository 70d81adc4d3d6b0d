/**
 * A take's lines beside the stage: to jump to, star, mark out for the cut, drop from it and edit. In a cut or a
 * preview, each mark is made on the event that the line was copied from.
 *
 * @import { Draft, EventRef, Stretch } from "theater/cutting/draft.js"
 * @import { Tool } from "theater/cutting/line_row.js"
 * @import { Gap, Line, Opened, Original } from "theater/cutting/requests.js"
 * @import { Show } from "theater/player/show.js"
 * @typedef {{line: Line, t: number, item: HTMLElement, original?: Original}} Row A cut's own card has no `original`.
 */
import { ChosenLine } from "theater/cutting/chosen_line.js";
import { sameSource } from "theater/cutting/draft.js";
import { focusOn } from "theater/cutting/focus.js";
import { lineEditor } from "theater/cutting/line_editor.js";
import { LineFocus } from "theater/cutting/line_focus.js";
import { lineRow, markRow } from "theater/cutting/line_row.js";
import { Stars } from "theater/cutting/stars.js";
import { button, make, setAttribute, setText } from "theater/page/dom.js";
import { sceneName } from "theater/page/wording.js";

const HINTS = {
  take: "Choose a line to see its tools. “from” on one and “to” on another puts them in the cut.",
  cut: "Drop or edit lines here. To add some, open a take from the lobby: the cut goes with you.",
  arrows: "The up and down arrows go from line to line.",
  escape: "Escape goes to the cut, and back.",
};

/** @type {(line: Line) => string} */
const labelOf = ({ name, text }) => `${name ? `${name}: ` : ""}${text}`.slice(0, 140);

/** List the tools that a line has. Only a speech has a name. @type {(line: Line, canCut: boolean) => Tool[]} */
function toolsFor({ name }, canCut) {
  if (!canCut) return name ? ["star"] : [];
  return name ? ["star", "from", "to", "drop", "edit"] : ["from", "to", "drop"];
}

/** Make the pieces that have these rows in them: one for each unbroken run of a take. @param {Row[]} rows */
function stretchesOf(rows) {
  const copied = rows.flatMap(({ line, original }) => original ? { line, ...original } : []);
  return [...Map.groupBy(copied, ({ run }) => run).values()].map(/** @returns {Stretch} */ (run) => {
    const [{ take, digest, id, place }, last] = [run[0].event, run[run.length - 1].event];
    const label = labelOf((run.find(({ line }) => line.name) ?? run[0]).line);
    return { take, digest, text: id === last.id ? `${id}` : `${id}-${last.id}`, label, from: place, to: last.place };
  });
}

/**
 * The panel that lists a take's lines, with the tools for each. Put its `element` in the page. That fires `marking`
 * just before a line is dropped or edited.
 */
export class Transcript {
  element = make("section", "panel transcript");
  #list = make("ol", "");
  #hint = make("p", "hint");
  #stars = new Stars();
  /** @type {Row[]} */
  #rows = [];
  /** @type {Row | undefined} Where the piece being marked begins. */
  #from;
  /** @type {Gap[]} */
  #gaps = [];
  /** The index of the row that is drawn as chosen, which is the one that the keys act on. */
  #current = -1;
  /** @type {HTMLFormElement | undefined} */
  #editor;
  #chosen;
  #lineFocus;
  #digest;
  #show;
  #draft;
  #canCut;

  /** @param {Show} show @param {Opened} opened @param {Draft} draft @param {boolean} canCut */
  constructor(show, { lines, sources, digest }, draft, canCut) {
    this.#digest = digest;
    /** Whether the lines are a take's own, and not a cut's copies. */
    this.isOfTake = !sources;
    this.#show = show;
    this.#draft = draft;
    this.#canCut = canCut;
    const starred = button("★ only", "Show the starred lines only", () => {
      setAttribute(starred, "aria-pressed", String(this.#list.classList.toggle("starred")));
      this.#lineFocus.stopAt(this.chosen?.item);
    });
    starred.ariaPressed = "false";
    const key = make("span", "key", make("mark", "", "Marked words"), " are made up");
    this.element.append(make("header", "", make("h2", "", "The transcript"), key, starred), this.#hint, this.#list);
    this.#list.after(make("p", "hint for-keys", HINTS.arrows, canCut ? ` ${HINTS.escape}` : ""));
    this.element.ariaLabel = "The transcript";
    this.#hint.role = "status";
    // A take that is still being recorded may have grown since the page was sent it.
    for (const line of lines.filter(({ place }) => place < show.timeline.rows.length)) {
      const { id, place } = line;
      this.#addRow(
        line,
        sources ? sources[place] : { event: { take: show.timeline.info.take, id, place }, run: 0, played: line },
      );
    }
    this.#chosen = new ChosenLine(show, this.#rows);
    this.#lineFocus = new LineFocus(this.#list);
    draft.addEventListener("change", () => this.#mark());
    addEventListener("pagehide", () => this.finishEditing());
    this.#stars.addEventListener("change", () => this.#mark());
    this.#mark();
  }

  /** The row that is drawn as chosen. @returns {Row | undefined} */
  get chosen() {
    return this.#rows[this.#current];
  }

  /** Find the event that has a row's star, if it has one. An older star is on a cut's own copy. @param {Row} row */
  #starOn({ line: { id, place }, original }) {
    const own = { take: this.#show.timeline.info.take, digest: this.#digest, id, place };
    return [original?.event, own].find((event) => event && this.#stars.has(event));
  }

  /** Make pieces of every starred line of this take, with neighbours as one piece. */
  starred() {
    /** @type {Row[][]} */
    const runs = [[]];
    for (const row of this.#rows) {
      if (this.#starOn(row)) runs[runs.length - 1].push(row);
      else if (row.line.name) runs.push([]);
    }
    return runs.flatMap(stretchesOf);
  }

  /** Make the piece that is the whole take. @returns {Stretch} */
  whole() {
    const { info: { take }, rows } = this.#show.timeline;
    return { take, text: "", label: "The whole take", from: 0, to: rows.length };
  }

  /** Mark the lines that fitting drops. @param {Gap[]} gaps */
  showGaps(gaps) {
    this.#gaps = gaps;
    this.#mark();
  }

  /**
   * Add a line's row, under a heading if it begins a scene.
   * @param {Line} line
   * @param {Original | undefined} original
   */
  #addRow(line, original) {
    const [index, shown] = [this.#rows.length, this.#show.timeline.rows[line.place]];
    if (line.scene && line.scene !== this.#rows.at(-1)?.line.scene) this.#list.append(this.#heading(line.scene, index));
    const item = lineRow(line, shown.t, original ? toolsFor(line, this.#canCut) : [], (tool) => {
      if (tool === "jump") this.#show.navigation.event(shown);
      else this.#use(tool, this.#rows[index]);
    });
    item.onclick = () => this.#choose(index); // after the button's own work, so after a jump
    // A pointer's focus must wait for its click: choosing a row can move the button from under it.
    item.addEventListener("focusin", () => item.querySelector(":focus-visible") && this.#choose(index));
    this.#rows.push({ line, t: shown.t, item: this.#list.appendChild(item), original });
  }

  /** Make the row that heads a scene. @param {string} scene @param {number} first The index of its first line. */
  #heading(scene, first) {
    const add = () => {
      const next = this.#rows.findIndex(({ line }, index) => index > first && line.scene !== scene);
      this.#draft.add(stretchesOf(this.#rows.slice(first, next < 0 ? undefined : next)));
    };
    const tools = this.#canCut ? [button("add scene", `Add the scene ${scene} to the cut`, add)] : [];
    return make("li", "scene", make("h3", "", sceneName(scene)), ...tools);
  }

  /** Make a row the chosen one, because the user has clicked it or come to it by the keys. @param {number} index */
  #choose(index) {
    this.#chosen.pick(index);
    this.#drawChosen(index);
  }

  /** Use a tool on the line that is shown as chosen, if one is showing. @param {Tool} tool */
  useOnChosen(tool) {
    if (this.#chosen.jumped) this.update(); // a key can follow a jump before the next frame is drawn
    const row = this.chosen;
    if (row?.item.offsetParent && row.item.querySelector(`[name="${tool}"]`)) this.#use(tool, row);
  }

  /** Star a line, drop it, edit it, or begin or end a piece at it. @param {Tool} tool @param {Row} row */
  #use(tool, row) {
    if (!row.original) return;
    const event = { ...row.original.event, label: labelOf({ ...row.line, ...row.original.played }) };
    if (tool === "star") return this.#stars.toggle(this.#starOn(row) ?? row.original.event);
    if (tool === "edit" || tool === "drop") this.element.dispatchEvent(new Event("marking"));
    if (tool === "edit") return this.#openEditor(row, event, row.original.played);
    if (tool === "drop") {
      this.#draft.toggleDrop(event);
      return this.#sayIfLeftOut(row, event);
    }
    const [first, last] = [this.#from ?? row, row].map((each) => this.#rows.indexOf(each)).sort((a, b) => a - b);
    this.#from = tool === "from" && this.#from !== row ? row : undefined;
    if (tool === "to") this.#draft.add(stretchesOf(this.#rows.slice(first, last + 1)));
    else this.#mark();
  }

  /** Open the form for a line, under it. @param {Row} row @param {EventRef} event @param {Original["played"]} played */
  #openEditor(row, event, played) {
    if (this.#editor && !this.#editor.reportValidity()) return;
    const wasHere = row.item.contains(this.#editor ?? null);
    this.#editor?.requestSubmit(); // what has been typed in another is kept
    if (wasHere) return;
    this.#show.playhead.playing = false;
    const editor = this.#editor = lineEditor(
      this.#show.timeline.play,
      played,
      this.#draft.changeTo(event) ?? {},
      (change) => {
        editor.remove();
        this.#editor = undefined;
        if (change) this.#draft.edit(event, change);
        /** @type {HTMLElement} */ (row.item.querySelector('[name="edit"]')).focus();
        this.#sayIfLeftOut(row, event);
      },
    );
    row.item.append(editor);
    editor.scrollIntoView({ block: "nearest" });
    editor.querySelector("textarea")?.focus();
  }

  /** Keep what has been typed in the form for a line, if one is open. */
  finishEditing() {
    this.#editor?.requestSubmit();
  }

  /** Tell the user if a mark changes nothing, as its line is in no piece. @param {Row} row @param {EventRef} event */
  #sayIfLeftOut({ line }, event) {
    if (this.#draft.holds(event) || !(this.#draft.drops(event) || this.#draft.changeTo(event))) return;
    this.complain(`#${line.id} is not in the cut, so this changes nothing until a piece has it.`);
  }

  /** Say why something has no effect, in place of the hint, until the marks next change. @param {string} words */
  complain(words) {
    setText(this.#hint, words);
    this.#hint.classList.add("fault");
  }

  /** Show which lines are starred, dropped, edited and in the cut. */
  #mark() {
    for (const row of this.#rows) {
      const { line, item, original } = row;
      if (!original) {
        markRow(item, line, undefined, {});
        continue;
      }
      const { event } = original;
      markRow(item, line, this.#draft.changeTo(event), {
        star: Boolean(this.#starOn(row)),
        drop: this.#draft.drops(event),
        from: row === this.#from,
        held: this.#canCut && this.#draft.holds(event),
        unfit: this.#gaps.some(({ source, runs }) =>
          sameSource(source, event) && runs.some((ids) => ids.includes(event.id))
        ),
      });
    }
    const marking = this.#from && `The piece begins at #${this.#from.line.id}. Press “to” on its last line.`;
    setText(this.#hint, this.#canCut ? marking ?? HINTS[this.isOfTake ? "take" : "cut"] : "");
    this.#hint.classList.remove("fault");
    this.#lineFocus.stopAt(this.chosen?.item);
  }

  /** Draw this row as the chosen one, and no other. @param {number} index */
  #drawChosen(index) {
    const [before, item] = [this.#rows[this.#current]?.item, this.#rows[index]?.item];
    if (item === before) return;
    this.#current = index;
    before?.classList.remove("current");
    item?.classList.add("current");
    this.#lineFocus.stopAt(item);
    // With the focus's outline still round it, the row before would look chosen too.
    if (before?.contains(document.activeElement)) focusOn(item ?? this.element);
  }

  /** Put the focus on the chosen line, or on the panel if no such line is showing. */
  focus() {
    const item = this.chosen?.item;
    focusOn(item?.offsetParent ? item : this.element);
    item?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Follow the playhead to the chosen line, and scroll to it unless the pointer is over the list or a line is being
   * edited.
   */
  update() {
    if (this.#editor) return;
    const index = this.#chosen.follow();
    if (index === this.#current) return;
    this.#drawChosen(index);
    const item = this.#rows[index]?.item;
    if (item && !this.#list.matches(":hover")) this.#list.scrollTop = item.offsetTop - this.#list.clientHeight / 3;
  }
}
