/**
 * Save the draft among the takes: ask before it replaces another cut, and offer to put back the cuts that it replaced.
 *
 * @import { Draft } from "theater/cutting/draft.js"
 * @import { Earlier, Post, Saved } from "theater/cutting/requests.js"
 */
import { SETTLING_MS } from "theater/cutting/draft.js";
import { button, link, make, setText } from "theater/page/dom.js";
import { inStudio, withQuery } from "theater/page/studio.js";
import { counted, dated } from "theater/page/wording.js";

const KEPT = "The cut that it replaced is kept below.";

/** Make a link to a page about a saved cut. @type {(words: string, page: string, saved: Saved) => Node | string} */
const linkTo = (words, page, { take }) => take ? link(words, withQuery(page, { take })) : "";

/**
 * Make the words that say what can be done with a cut that has been saved.
 * @param {Saved} saved
 * @param {string} command
 */
const nextSteps = (saved, command) =>
  inStudio
    ? [linkTo("Watch it", "", saved), " or ", linkTo("export it", "export", saved), "."]
    : [linkTo("Watch it", "", saved), ", or make the film:", make("code", "", command)];

/** Saves a draft, and shows in its `element` what came of that. It fires `put-back` when it has put a cut back. */
export class Saver extends EventTarget {
  #outcome = make("div", "outcome");
  #summary = make("summary", "");
  #list = make("ul", "");
  #earlier = make("details", "", this.#summary, this.#list);
  element = make("div", "saver", this.#outcome, this.#earlier);
  /**
   * What to do after a save that was given nothing else to do. It gets the cut's id, and the draft's `saved` as it was.
   * @type {(take: string, before: Record<string, string>) => void}
   */
  afterSaving = () => {};
  /** The name whose earlier cuts are listed. */
  #name = "";
  /** The draft as it stood when the outcome was shown, which the outcome is no longer true of once it is edited. */
  #shownFor = "";
  /** How many times the draft has been seen empty, by which a save's answer is known to be for a cut that is gone. */
  #emptied = 0;
  #busy = false;
  #draft;
  #post;

  /** @param {Draft} draft @param {Post} post */
  constructor(draft, post) {
    super();
    this.#draft = draft;
    this.#post = post;
    this.#outcome.role = "status";
    this.#earlier.hidden = true;
    this.#earlier.ontoggle = () => this.#earlier.scrollIntoView({ block: "nearest" });
    draft.addEventListener("change", () => this.#followDraft());
    addEventListener("focus", () => this.#listEarlier(this.#name));
    this.#followDraft();
  }

  /** Take away an outcome that an edit has outdated, and list the earlier cuts of the name if it has changed. */
  #followDraft() {
    const request = this.#draft.request();
    if (this.#draft.empty) this.#emptied++;
    if (JSON.stringify(request) !== this.#shownFor) this.#outcome.replaceChildren();
    if (request.name === this.#name) return;
    this.#name = request.name;
    this.#earlier.hidden = true;
    setTimeout(() => request.name === this.#name && this.#listEarlier(request.name), SETTLING_MS);
  }

  /** Show an outcome in place of the last. @param {(Node | string)[]} parts */
  #show(...parts) {
    this.#shownFor = JSON.stringify(this.#draft.request());
    this.#outcome.replaceChildren(...parts);
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** Run one save at a time, so that a double click is not taken for two. @param {() => Promise<void>} work */
  async #alone(work) {
    if (this.#busy) return;
    this.#busy = true;
    await work().finally(() => this.#busy = false);
  }

  /**
   * Save the draft. If its name belongs to a cut that this draft did not save, the user is asked first.
   * @param {(take: string) => void} [then] What to do once it is saved, given the cut's id.
   * @param {string} [agreed] The digest of a cut that the user has agreed to replace.
   */
  save(then, agreed) {
    return this.#alone(async () => {
      const [request, emptied, before] = [this.#draft.request(), this.#emptied, this.#draft.contents.saved];
      const { name } = request;
      const stored = (await this.#post("saved", { name })).name ?? name;
      const replaces = [agreed, before[stored]].filter((digest) => typeof digest === "string");
      const answer = await this.#post("cut", { ...request, save: true, replaces });
      if (!answer.fault && emptied === this.#emptied) this.#draft.noteSaved(request, stored, answer.digest);
      const saved = await this.#listEarlier(name);
      const isTaken = answer.taken || (answer.fault && saved.take && !saved.digest);
      if (isTaken && !saved.fault && name === this.#name) return this.#askToReplace(answer.taken, saved, then);
      if (answer.fault) return this.#show(make("p", "fault", `Not saved. ${answer.fault}`));
      const edited = JSON.stringify(request) !== JSON.stringify(this.#draft.request());
      const words = edited ? "Saved as it was before your last change. " : "Saved, and now in the lobby. ";
      this.#show(
        make("p", "", words, ...nextSteps(saved, answer.export)),
        ...[agreed && KEPT, saved.note].flatMap((note) => note ? make("p", "", note) : []),
      );
      if (saved.take && !edited) (then ?? this.afterSaving)(saved.take, before);
    });
  }

  /**
   * Ask whether to replace the cut that has the draft's name, or to save under a name that is free.
   * @param {string | undefined} digest Of that cut. A take has none, and is never replaced.
   * @param {Saved} saved
   * @param {(take: string) => void} [then]
   */
  #askToReplace(digest, saved, then) {
    const rename = button(`Save as “${saved.free}”`, "", () => {
      this.#draft.change((recipe) => recipe.name = saved.free);
      this.save(then);
    });
    const words = digest
      ? `There is already a cut named “${saved.name}”. If you replace it, you can put it back later.`
      : `A take is named “${saved.name}”.`;
    this.#show(make(
      "div",
      "question",
      make("p", "", words),
      rename,
      digest ? button("Replace it", "", () => this.save(then, digest)) : "",
      button("Cancel", "", () => this.#show(make("p", "", "Not saved."))),
    ));
    rename.focus();
  }

  /** Fetch what is saved under a name, and list its earlier cuts if it is still the draft's. @param {string} name */
  async #listEarlier(name) {
    const saved = await this.#post("saved", { name });
    if (name !== this.#name) return saved;
    const earlier = saved.fault ? [] : saved.earlier;
    this.#earlier.hidden = !earlier.length;
    setText(this.#summary, `${counted(earlier.length, "earlier cut")} named “${name}”`);
    this.#list.replaceChildren(...earlier.map((cut) =>
      make(
        "li",
        "",
        make("b", "", `No. ${cut.number}`),
        Object.assign(make("span", "words", dated(cut.saved_at * 1000)), { title: cut.path }),
        button("Put back", `Put back No. ${cut.number}`, () => this.#putBack(name, cut, saved.digest)),
      )
    ));
    return saved;
  }

  /**
   * Save an earlier cut under its name again. The draft is left as it is.
   * @param {string} name
   * @param {Earlier} cut
   * @param {string | null} digest Of the cut that has the name now.
   */
  #putBack(name, { number }, digest) {
    return this.#alone(async () => {
      const answer = await this.#post("put-back", { name, number, replaces: digest ? [digest] : [] });
      const saved = await this.#listEarlier(name);
      if (answer.fault) return this.#show(make("p", "fault", answer.fault));
      const kept = answer.replaced ? KEPT : "";
      this.#show(make("p", "", `No. ${number} is “${name}” again. `, linkTo("Watch it", "", saved), ". ", kept));
      this.dispatchEvent(new Event("put-back"));
    });
  }
}
