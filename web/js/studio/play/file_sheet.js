/**
 * The sheet on which one of a play's files is edited and saved.
 *
 * @import { Refusal } from "theater/page/studio.js"
 * @import { OpenPlay } from "theater/studio/play/open_play.js"
 * @typedef {{text: string, digest: string, caution: string}} Saved A file as it is on the disk.
 */
import { button, faultLine, make, setText } from "theater/page/dom.js";
import { ask } from "theater/page/studio.js";
import { element } from "theater/studio/controls.js";
import { draftOf, keepDraft } from "theater/studio/play/drafts.js";
import { Editor } from "theater/studio/play/editor.js";
import { marksFor } from "theater/studio/play/notes.js";

/** Edits one file at a time. It fires `edit` when the text, or whether it is saved, changes. */
export class FileSheet extends EventTarget {
  file = "";
  #play;
  /** Undefined until the file has been read. @type {Saved | undefined} */
  #saved;
  /** The digest of the file that the text in the editor was made from. */
  #basis = "";
  #isSaving = false;
  #editor = new Editor(() => this.#keep());
  #state = element("span", { className: "hint", role: "status" });
  #caution = make("p", "hint caution");
  #fault = faultLine();
  #save = Object.assign(button("Save", "", () => this.save()), { className: "main", title: "Ctrl+S" });
  #discard = button("Discard changes", "", () => this.#revert());
  #other = element("textarea", { readOnly: true, ariaLabel: "The other version" });
  #conflict = make(
    "div",
    "conflict caution",
    element("p", { role: "alert", textContent: "This file has been changed elsewhere since you began to edit it." }),
    button("Save mine, and keep the other in replaced/", "", () => this.save(true)),
    button("Use the other", "", () => this.#revert()),
    make("details", "", make("summary", "", "See the other"), this.#other),
  );

  /** @param {OpenPlay} play @param {HTMLElement} heading What stands beside the buttons. */
  constructor(play, heading) {
    super();
    this.#play = play;
    const bar = make("div", "file-bar", heading, this.#state, this.#discard, this.#save);
    const notices = [this.#caution, this.#fault, this.#conflict];
    this.element = make("section", "sheet file-sheet", bar, ...notices, ...this.#editor.elements);
    play.addEventListener("change", () => this.catchUp());
  }

  /** Show a file, with any text that was left unsaved in it. @param {string} file @param {number} [line] */
  async open(file, line) {
    if (file !== this.file || !this.#saved) {
      this.file = file;
      this.#saved = undefined;
      this.#editor.text = "";
      this.#editor.box.ariaLabel = file;
      this.#draw();
      await this.#read();
      this.#editor.rewind();
    }
    if (line && this.#saved && file === this.file) this.#editor.goTo(line, this.#saved.text);
  }

  /** Read the file again if the play's view says that it has changed, and mark its lines afresh. */
  async catchUp() {
    if (this.#isSaving || !this.file) return;
    if (this.#play.view.files[this.file] !== this.#saved?.digest) await this.#read();
    this.#mark();
  }

  /** Save the text. @param {boolean} [overOther] Whether to replace a version that was saved elsewhere. */
  async save(overOther = false) {
    const { file } = this, { text } = this.#editor, { folder } = this.#play.view;
    if (!this.#saved || this.#isSaving || this.#play.view.bundled) return;
    this.#isSaving = true;
    this.#draw();
    const values = { file, digest: overOther ? this.#saved.digest : this.#basis, keep_old: overOther };
    /** @type {{result: Saved} & Refusal} */
    const answer = await this.#play.change("save", { values, file: new Blob([text]) });
    this.#isSaving = false;
    if (!answer.fault) {
      const typed = draftOf(folder, file)?.text ?? text; // more may have been typed meanwhile
      keepDraft(folder, file, typed === text ? null : { text: typed, digest: answer.result.digest });
      if (file === this.file) [this.#saved, this.#basis] = [answer.result, answer.result.digest];
      if (overOther) this.#editor.box.focus({ preventScroll: true });
    }
    await this.catchUp();
    setText(this.#fault, answer.status === 409 ? "" : answer.fault ?? "");
    this.#draw();
  }

  get #isEdited() {
    return Boolean(this.#saved) && this.#editor.text !== this.#saved?.text;
  }

  async #read() {
    const { file } = this;
    const saved = /** @type {Saved & Refusal} */ (await ask(this.#play.address("file", { file })));
    if (file !== this.file) return;
    setText(this.#fault, saved.fault ?? "");
    if (!saved.fault) {
      const isOpening = !this.#saved;
      const typed = this.#isEdited ? { text: this.#editor.text, digest: this.#basis } : null;
      const draft = isOpening ? draftOf(this.#play.view.folder, file) : typed;
      this.#saved = saved;
      this.#basis = draft && draft.text !== saved.text && saved.digest ? draft.digest : saved.digest;
      this.#editor.text = (draft ?? saved).text;
      this.#keep();
      this.#mark();
    }
    this.#draw();
  }

  #revert() {
    if (!this.#saved || !confirm("Throw away the changes that you have not saved?")) return;
    [this.#editor.text, this.#basis] = [this.#saved.text, this.#saved.digest];
    this.#keep();
    this.#mark();
    this.#editor.box.focus({ preventScroll: true });
  }

  #keep() {
    if (!this.#isEdited) this.#basis = this.#saved?.digest ?? "";
    const draft = this.#isEdited ? { text: this.#editor.text, digest: this.#basis } : null;
    keepDraft(this.#play.view.folder, this.file, draft);
    this.#draw();
  }

  #mark() {
    this.#editor.mark(marksFor(this.#play, this.file), this.#saved?.text ?? "");
  }

  #draw() {
    const saved = this.#saved, { bundled } = this.#play.view;
    const isNew = saved?.digest === "";
    this.#editor.box.readOnly = bundled || !saved;
    this.#save.hidden = bundled || !saved;
    this.#discard.hidden = !this.#isEdited;
    this.#conflict.hidden = !saved || this.#basis === saved.digest;
    if (!this.#conflict.hidden) this.#other.value = saved?.text ?? "";
    setText(this.#caution, saved?.caution ?? "");
    const state = this.#isSaving ? "Saving …" : this.#isEdited || isNew ? "Not saved" : "Saved";
    setText(this.#state, bundled ? "Read-only" : saved ? state : "");
    this.dispatchEvent(new Event("edit"));
  }
}
