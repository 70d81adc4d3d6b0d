/**
 * The sheet on which an export is chosen and started.
 *
 * @import { Refusal } from "theater/page/studio.js"
 * @import { About, KindName } from "theater/studio/export/kinds.js"
 * @import { Preview } from "theater/studio/export/preview.js"
 */
import { button, faultLine, make, setText } from "theater/page/dom.js";
import { ask } from "theater/page/studio.js";
import { tick } from "theater/studio/controls.js";
import { KINDS } from "theater/studio/export/kinds.js";
import { Options } from "theater/studio/export/options.js";
import { status } from "theater/studio_bar/status.js";

/** Lets the user choose a kind of export and its options. It fires `chosen` at each change, and `started`. */
export class ExportForm extends EventTarget {
  #kinds = Object.assign(make("div", "kinds"), { role: "radiogroup", ariaLabel: "What to make" });
  #slot = make("div", "options");
  #go = Object.assign(button("", "", () => this.#start()), { className: "main" });
  #fault = faultLine();
  #commands = make("div", "");
  #folded = document.createElement("details");
  element = make("section", "sheet order", this.#kinds, this.#slot, make("div", "go", this.#go, this.#fault));
  /** The options of each kind that has been looked at. @type {Map<KindName, Options>} */
  #made = new Map();
  #options;
  #subject;
  #isAsking = false;
  /** The id of the job that each request has started, by its JSON. @type {Map<string, string>} */
  #jobs = new Map();

  /** @param {string} take @param {About} about @param {Preview} preview */
  constructor(take, about, preview) {
    super();
    this.#subject = { take, about, preview };
    const first = Object.hasOwn(KINDS, history.state?.kind) ? history.state.kind : "film";
    for (const [name, { label }] of Object.entries(KINDS)) {
      const choice = tick({ type: "radio", name: "kind", value: name, checked: name === first }, label);
      choice.input.after(make("i", name));
      choice.input.onchange = () => {
        this.#options = this.#choose(/** @type {KindName} */ (name));
        this.#changed();
      };
      this.#kinds.append(choice.label);
    }
    this.#folded.append(make("summary", "", "The same, as a command"), this.#commands);
    this.#folded.ontoggle = () => this.#showCommands();
    this.element.append(this.#folded);
    this.#options = this.#choose(first);
  }

  /** Show a fault beside the main button. @param {string} words */
  complain(words) {
    setText(this.#fault, words);
    if (words) this.#fault.scrollIntoView({ block: "nearest" }); // on a phone, Enter may be pressed far above it
  }

  /** Show a kind's options, and return them. @param {KindName} kind */
  #choose(kind) {
    const { take, about } = this.#subject;
    const options = this.#made.get(kind) ?? new Options(take, about, kind);
    this.#made.set(kind, options);
    options.element.oninput = () => this.#changed();
    options.element.onsubmit = (event) => event.preventDefault();
    options.element.onkeydown = ({ key, target, repeat }) => {
      if (key === "Enter" && !repeat && target instanceof HTMLInputElement) this.#start();
    };
    options.ready.then(() => this.#reflect());
    history.replaceState({ ...history.state, kind }, "");
    this.#slot.replaceChildren(options.element);
    setText(this.#go, `Make the ${KINDS[kind].label.toLowerCase()}`);
    return options;
  }

  #changed() {
    this.complain("");
    this.dispatchEvent(new Event("chosen"));
    this.#reflect();
  }

  /** Bring the picture and the command up to date. */
  #reflect() {
    this.#subject.preview.show(this.#options.still());
    this.#showCommands();
  }

  async #showCommands() {
    if (!this.#folded.open) return;
    const request = this.#options.request();
    /** @type {{commands?: string[]} & Refusal} */
    const { commands, fault = "" } = await ask("studio/exports/commands", request);
    if (JSON.stringify(request) !== JSON.stringify(this.#options.request())) return;
    this.#commands.replaceChildren(commands ? make("code", "", commands.join(" &&\n")) : make("p", "hint", fault));
  }

  /** Start the export, unless this very one is under way, as after a double click. */
  async #start() {
    const options = this.#options;
    await options.ready;
    const request = options.request();
    const key = JSON.stringify(request);
    if (this.#isAsking) return;
    if (status.report?.jobs.some(({ id, state }) => id === this.#jobs.get(key) && state === "running")) {
      return this.complain("That one is being made already.");
    }
    this.#isAsking = true;
    this.complain("");
    /** @type {{job?: string} & Refusal} */
    const { job, fault = "", status: code } = await ask("studio/exports/start", request);
    this.complain(code === 401 ? "Paste the studio's new address at the top, and try again." : fault);
    if (code === 409) this.#fault.append(" ", button("Show it as it is now", "", () => location.reload()));
    if (job) {
      this.#jobs.set(key, job);
      await status.refresh();
      this.dispatchEvent(new CustomEvent("started", { detail: job }));
    }
    this.#isAsking = false;
  }
}
