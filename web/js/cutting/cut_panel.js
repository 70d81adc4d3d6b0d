/**
 * The panel in which a cut is arranged, timed, previewed and saved. The stage does the cutting, as `theater cut` would.
 *
 * @import { Play } from "theater/shared.js"
 * @import { Draft, Insert, Stretch } from "theater/cutting/draft.js"
 * @import { Answer, Post } from "theater/cutting/requests.js"
 * @import { Transcript } from "theater/cutting/transcript.js"
 */
import { ChangeList } from "theater/cutting/change_list.js";
import { SETTLING_MS } from "theater/cutting/draft.js";
import { field } from "theater/cutting/fields.js";
import { keepFocusIn } from "theater/cutting/focus.js";
import { INSERTS, PieceList } from "theater/cutting/piece_list.js";
import { Saver } from "theater/cutting/saver.js";
import { button, make, setText } from "theater/page/dom.js";
import { inStudio, withQuery } from "theater/page/studio.js";
import { clock } from "theater/page/wording.js";

/** @param {string} take */
const goToExport = (take) => location.assign(withQuery("export", { take }));

/** The panel in which a draft is edited. Put its `element` in the page. It fires `answer` when `answer` is new. */
export class CutPanel extends EventTarget {
  element = make("section", "panel cut-panel");
  /** What the stage made of the draft as it now stands. Nothing if that failed. @type {Answer | undefined} */
  answer;
  #time = make("span", "time");
  #status = make("p", "status");
  #command = make("code", "");
  #undo = button("↶ Undo", "Undo (Ctrl+Z)", () => this.#draft.step("undo"));
  #redo = button("↷", "Redo (Ctrl+Shift+Z)", () => this.#draft.step("redo"));
  #buttons = [
    button("Preview", "Watch the cut", () => this.preview()),
    button("Save", "Save the cut among the takes (Ctrl+S)", () => this.saver.save()),
    ...inStudio ? [button("Export", "Save and export the cut", () => this.saver.save(goToExport))] : [],
  ];
  /** A count of changes and requests, by which an answer that is out of date is known. */
  #asked = 0;
  #draft;
  #post;
  #pieces;
  #changes;
  #fit;
  #name;

  /** @param {Draft} draft @param {Post} post @param {Play} play @param {Transcript | undefined} transcript */
  constructor(draft, post, play, transcript) {
    super();
    this.#draft = draft;
    this.#post = post;
    this.saver = new Saver(draft, post);
    this.#pieces = new PieceList(draft, play);
    this.#changes = new ChangeList(draft);
    /** @type {(name: string, pieces: () => (Stretch | Insert)[]) => HTMLElement} */
    const adder = (name, pieces) => button(`+ ${name}`, "", () => this.#add(pieces()));
    const adders = [
      ...transcript?.isOfTake ? [adder("Whole take", () => [transcript.whole()])] : [],
      ...transcript ? [adder("Starred lines", () => transcript.starred())] : [],
      ...INSERTS.map(([name, insert]) => adder(name, () => [{ ...insert }])),
    ];
    const clear = button("Clear", "Take every piece out of the cut", () => draft.clear());
    this.#fit = field(draft, { className: "short", value: "", placeholder: "m:ss" }, (cut, text) => cut.fit = text);
    this.#name = field(draft, { className: "name", value: "" }, (cut, text) => cut.name = text);
    const boxes = [make("label", "", "Fit to ", this.#fit), make("label", "", "Name ", this.#name)];
    const command = make("details", "command", make("summary", "", "The same cut as a command"), this.#command);
    this.#status.role = "status";
    this.element.ariaLabel = "The cut";
    this.element.append(
      make("header", "", make("h2", "", "The cut"), this.#time, this.#undo, this.#redo, clear),
      make("div", "contents", this.#pieces.element, this.#changes.element, command),
      make("div", "adders", ...adders),
      make("footer", "", ...boxes, ...this.#buttons),
      this.#status,
      this.saver.element,
    );
    keepFocusIn(this.element);
    draft.addEventListener("change", () => this.refresh());
    this.refresh();
  }

  /** @param {(Stretch | Insert)[]} pieces */
  #add(pieces) {
    if (!pieces.length) return this.#showStatus("No line of this take is starred.", true);
    this.#draft.add(pieces);
    this.#pieces.showLast();
  }

  /** Show the draft as it stands, and ask for its running time once it has settled. */
  refresh() {
    const { contents: { fit, name, undo, redo }, empty } = this.#draft;
    if (this.#fit.value !== fit) this.#fit.value = fit;
    if (this.#name.value !== name) this.#name.value = name;
    this.#undo.ariaDisabled = String(!undo.length);
    this.#redo.ariaDisabled = String(!redo.length);
    const asked = ++this.#asked;
    for (const each of this.#buttons) each.disabled = empty;
    setText(this.#time, empty ? "" : "…");
    if (empty) this.#show(undefined);
    else setTimeout(() => asked === this.#asked && this.#ask(), SETTLING_MS);
  }

  /** @param {string} text @param {boolean} fault */
  #showStatus(text, fault) {
    setText(this.#status, text);
    this.#status.classList.toggle("fault", fault);
  }

  /** Show what the stage made of the draft, or why it could not. @param {Answer | undefined} reply */
  #show(reply) {
    const answer = this.answer = reply?.fault ? undefined : reply;
    setText(this.#time, answer ? clock(answer.running_time_s) : "");
    if (answer && this.#draft.unsaved) this.#time.append(make("small", "", " not saved"));
    setText(this.#command, answer?.command ?? "");
    this.#showStatus(reply?.fault ?? answer?.warnings.join(" ") ?? "", Boolean(reply?.fault));
    this.#changes.showGaps(answer?.dropped ?? []);
    this.dispatchEvent(new Event("answer"));
  }

  /**
   * Have the stage make the cut without saving it, and show what the stage says.
   * @returns {Promise<Answer | undefined>} Nothing if it failed, or the cut has changed since.
   */
  async #ask() {
    const asked = ++this.#asked;
    const reply = await this.#post("cut", this.#draft.request());
    if (asked !== this.#asked) return;
    this.#show(reply);
    return this.answer;
  }

  /**
   * Play the draft as it stands.
   * @param {number} [t] Where to begin.
   * @param {boolean} [inPlace] Whether Back skips this page.
   */
  async preview(t = 0, inPlace = false) {
    const answer = await this.#ask();
    if (answer) showPreview(answer, t, inPlace);
  }
}

/**
 * Go to the page that plays a cut which the stage has made.
 * @type {(answer: Answer, t: number, inPlace: boolean) => void}
 */
export function showPreview({ preview }, t, inPlace) {
  const isHere = new URLSearchParams(location.search).get("take") === preview;
  location[inPlace || isHere ? "replace" : "assign"](
    `${withQuery("", { take: preview })}#transcript&t=${t.toFixed(2)}`,
  );
  if (isHere) location.reload();
}
