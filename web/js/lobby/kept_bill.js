/**
 * A playbill in the studio, where its take can also be named, made a favourite, exported and deleted.
 *
 * @import { Card } from "theater/lobby/playbill.js"
 * @import { Entry, Shelf } from "theater/lobby/shelf.js"
 */
import { onSingleClick, putBack } from "theater/lobby/bin.js";
import { nameForm } from "theater/lobby/name_form.js";
import { plainHeading, playbill, posterQuote, transcriptLink, watchAddress } from "theater/lobby/playbill.js";
import { tell } from "theater/page/toast.js";
import { button, link, make, setAttribute, setText } from "theater/page/dom.js";
import { withQuery } from "theater/page/studio.js";
import { counted } from "theater/page/wording.js";

const NAMED_CUTS = 3;

/** Say that saved cuts were made from a deleted take, if any were. @param {string[]} cuts */
function aboutItsCuts(cuts) {
  if (!cuts.length) return "";
  const named = cuts.slice(0, NAMED_CUTS).map((cut) => `“${cut}”`);
  const all = new Intl.ListFormat("en-GB").format(
    cuts.length > NAMED_CUTS ? [...named, `${cuts.length - NAMED_CUTS} more`] : named,
  );
  return cuts.length > 1
    ? ` The cuts ${all} were made from it, and still play.`
    : ` The cut ${all} was made from it, and still plays.`;
}

/** One take's place on the wall. It is drawn again only where it has changed, and keeps the focus. */
export class KeptBill {
  element = make("li", "bill");
  #shelf;
  #entry;
  /** @type {Card | undefined} */
  #card;
  /** The entry's facts that the playbill was last made with. */
  #made = "";
  /** @type {HTMLElement | undefined} */
  #form;
  #isDeleting = false;
  #heart = button("♥\uFE0E", "Favourite", () => this.#favour());
  #rename = button("Name", "", () => this.#openForm());
  #delete = make("button", "", "Delete");
  #stars = make("span", "starred");
  #tools = make("div", "tools", this.#rename, this.#delete);

  /** @param {Shelf} shelf @param {Entry} entry */
  constructor(shelf, entry) {
    this.#shelf = shelf;
    this.#entry = entry;
    onSingleClick(this.#delete, () => this.#remove());
    this.#heart.className = "heart";
    this.element.dataset.take = entry.take;
  }

  /** Show the take as it now is. @param {Entry} entry @param {Card} card @param {string} line One that a search found. */
  draw(entry, card, line) {
    this.#entry = entry;
    const made = JSON.stringify([entry.name, entry.recording]);
    if (!this.#form && (card !== this.#card || made !== this.#made)) this.#make(card);
    if (!this.#form) this.#made = made;
    setAttribute(this.#heart, "aria-pressed", String(entry.favourite));
    setText(this.#rename, entry.name || card.kind === "cut" ? "Rename" : "Name");
    setText(this.#stars, entry.stars ? ` · ★ ${counted(entry.stars, "line")}` : "");
    this.#delete.hidden = entry.bundled || entry.recording;
    const quote = this.element.querySelector(".quote");
    if (quote && !card.fault) setText(quote, line || posterQuote(card));
    quote?.classList.toggle("found", Boolean(line));
  }

  /** @param {Card} card */
  #make(card) {
    const { take, name, recording } = this.#entry;
    const links = recording ? [] : [transcriptLink(take, "Cut"), link("Export", withQuery("export", { take }))];
    const bill = playbill({ ...card, name, cause: recording ? "finished" : card.cause }, links);
    if (recording && card.fault) { // its first event has yet to be written
      bill.replaceChildren(make("h2", "", name || take), make("footer", "", link("Watch", watchAddress(take))));
    }
    if (recording) bill.prepend(make("p", "recording", "Being recorded"));
    // A poster that is kept does not blink.
    const isSamePoster = card === this.#card || (recording && card.poster?.t === this.#card?.poster?.t);
    const poster = isSamePoster && this.element.querySelector(".poster");
    if (poster) bill.querySelector(".poster")?.replaceWith(poster);
    const focused = this.element.contains(document.activeElement) && document.activeElement;
    const place = focused ? [...this.element.querySelectorAll("a")].findIndex((each) => each === focused) : -1;
    bill.querySelector("h2")?.after(this.#heart);
    bill.querySelector("footer")?.append(this.#tools);
    bill.querySelector("footer p")?.append(this.#stars);
    this.element.className = bill.className;
    this.element.replaceChildren(...bill.children);
    const refocused = place < 0 ? focused : this.element.querySelectorAll("a")[place];
    if (refocused instanceof HTMLElement) refocused.focus({ preventScroll: true });
    this.#card = card;
  }

  async #favour() {
    const { take, favourite } = this.#entry;
    const { fault } = await this.#shelf.change("favourite", { take, favourite: !favourite });
    if (fault) tell(fault);
  }

  #openForm() {
    this.#form ??= nameForm(this.#shelf, this.#entry, this.#card ? plainHeading(this.#card) : "", () => {
      this.#form?.remove();
      this.#form = undefined;
      this.#rename.focus({ preventScroll: true });
      this.#shelf.dispatchEvent(new Event("change"));
    });
    this.element.querySelector("h2")?.before(this.#form);
    this.#form.querySelector("input")?.focus();
    this.#form.querySelector("input")?.select();
  }

  async #remove() {
    if (this.#isDeleting) return;
    this.#isDeleting = true;
    const { take, name } = this.#entry;
    const { entry, cuts, fault } = /** @type {{entry: string, cuts: string[], fault?: string}} */ (
      await this.#shelf.change("delete", { take, version: this.#shelf.cards.get(take)?.version ?? "" })
    );
    this.#isDeleting = false;
    if (fault) return tell(fault);
    tell(`“${name || take}” is in the bin.${aboutItsCuts(cuts)}`, () => putBack(this.#shelf, { entry, take, name }));
  }
}
