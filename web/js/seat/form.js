/**
 * The form with which a person acts: their line, how it is said, the buttons that end a cue, and those for business.
 *
 * @import { CueCard, Play } from "theater/shared.js"
 * @import { Choice } from "theater/seat/choices.js"
 * @import { Draft } from "theater/seat/draft.js"
 * @import { Command } from "theater/seat/requests.js"
 */
import { COURT } from "theater/shared.js";
import { button, byId, setText } from "theater/page/dom.js";
import { business, manners, scripted } from "theater/seat/choices.js";
import { send } from "theater/seat/requests.js";

/** How long the buttons that end a cue are off when a cue comes, so that a double tap cannot end two. */
const SETTLING_MILLISECONDS = 400;

/** Turns what the person does in the form into commands, and shows why one was refused. */
export class TurnForm {
  /** @type {CueCard?} */
  #cue = null;
  #isSending = false;
  #manner = /** @type {HTMLSelectElement} */ (byId("manner"));
  #enders = /** @type {HTMLButtonElement[]} */ ([byId("scripted"), byId("pass")]);
  #role;
  #draft;
  #ways;
  #usualBusiness;

  /** Fill in the form for this role, and show it. @param {Play} play @param {string} role @param {Draft} draft */
  constructor(play, role, draft) {
    this.#role = role;
    this.#draft = draft;
    this.#ways = manners(play, role);
    this.#usualBusiness = business(play, role).map((choice) => this.#businessButton(choice, ""));
    this.#manner.replaceChildren(...this.#ways.map(({ label }) => new Option(label)));
    const form = /** @type {HTMLFormElement} */ (byId("turn"));
    form.onsubmit = (submission) => {
      submission.preventDefault();
      this.#say();
    };
    byId("words").onkeydown = (key) => {
      if (key.key !== "Enter" || key.shiftKey || key.isComposing) return;
      key.preventDefault();
      form.requestSubmit();
    };
    byId("words").oninput = () => this.clearRefusal();
    byId("pass").onclick = () => this.#cue && this.#send({ do: "finish", beat: this.#cue.beat });
    byId("scripted").onclick = () => this.#cue && this.#send({ do: "as-written", beat: this.#cue.beat });
    this.#drawButtons();
    form.hidden = false;
  }

  /** Offer what this cue calls for, or with null, what may be done at any time. @param {CueCard?} cue */
  offer(cue) {
    const before = this.#cue;
    this.#cue = cue;
    this.#draft.cue = cue?.beat ?? null;
    if (cue?.beat !== before?.beat) {
      this.clearRefusal();
      if (cue) this.#announce();
    }
    if (cue?.beat === before?.beat && JSON.stringify(cue?.steps) === JSON.stringify(before?.steps)) return;
    this.#drawButtons();
    const voice = this.#ways.findIndex(({ args }) => args.from && args.from === this.#nextSpeaker());
    if (voice >= 0 && !this.#draft.text.trim()) this.#manner.selectedIndex = voice;
  }

  clearRefusal() {
    setText(byId("refusal"), "");
  }

  /** Buzz a phone for a new cue, and keep a tap that was meant for the last cue from ending it. */
  #announce() {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
    for (const ender of this.#enders) ender.disabled = true;
    setTimeout(() => this.#enders.forEach((ender) => ender.disabled = false), SETTLING_MILLISECONDS);
  }

  #drawButtons() {
    const cue = this.#cue;
    for (const ender of this.#enders) ender.hidden = !cue;
    setText(byId("pass"), this.#role === COURT && !cue?.is_begun ? "Pass" : "Done");
    const wanted = (cue?.steps ?? []).filter(({ args }) => !args.text).map(scripted);
    byId("business").replaceChildren(
      ...wanted.map((choice) => this.#businessButton(choice, "wanted")),
      ...this.#usualBusiness,
    );
    byId("business").scrollTo(0, 0);
  }

  /** @param {Choice} choice @param {string} className */
  #businessButton({ label, tool, args }, className) {
    return Object.assign(button(label, "", () => this.#send({ do: "act", tool, args })), { type: "button", className });
  }

  /** The puppet that the script has speak next in this cue, if any. */
  #nextSpeaker() {
    return this.#cue?.steps.find(({ args }) => args.text)?.puppet;
  }

  /**
   * The beat whose cue the typed line answers, if any. A line that was begun for an earlier cue is late, and answers
   * none. An actor may type its line before its cue comes, but a heckle that is begun then is about something else.
   */
  #beatAnswered() {
    const { begunIn } = this.#draft;
    const beat = this.#cue?.beat;
    return begunIn === beat || (begunIn === null && this.#role !== COURT) ? beat : undefined;
  }

  /** Say the typed line. It stays in the box until the stage has accepted it. */
  async #say() {
    const { text } = this.#draft;
    if (!text.trim()) return byId("words").focus();
    if (this.#isSending) return;
    const { tool, args } = this.#ways[this.#manner.selectedIndex];
    const beat = this.#beatAnswered();
    const puppet = beat !== undefined && this.#role !== COURT && this.#nextSpeaker();
    this.#isSending = true;
    if (await this.#send({ do: "act", tool, args: { ...puppet && { puppet_id: puppet }, ...args, text }, beat })) {
      this.#draft.remove(text);
    }
    this.#isSending = false;
  }

  /** Send a command, show why if it is refused, and return whether it was done. @param {Command} command */
  async #send(command) {
    const refusal = await send(command);
    setText(byId("refusal"), refusal);
    return !refusal;
  }
}
