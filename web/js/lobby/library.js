/** The lobby as the studio's front page: the takes that are searched for, the bin, and a newcomer's first steps. */
import { Bin } from "theater/lobby/bin.js";
import { Finder } from "theater/lobby/finder.js";
import { KeptBill } from "theater/lobby/kept_bill.js";
import { showListing } from "theater/lobby/listing.js";
import { watchAddress } from "theater/lobby/playbill.js";
import { Shelf } from "theater/lobby/shelf.js";
import { tell, toast } from "theater/page/toast.js";
import { button, byId, make, setText } from "theater/page/dom.js";
import { carryOverStars } from "theater/page/browser_stars.js";
import { ask } from "theater/page/studio.js";
import { counted } from "theater/page/wording.js";
import { addStudioBar } from "theater/studio_bar/bar.js";
import { status } from "theater/studio_bar/status.js";

const REFRESH_MILLISECONDS = 2000;

/** Make the steps to a first film. */
function firstSteps() {
  const steps = [
    [watchAddress("sample"), "Watch the sample", "AI actors, paper puppets and a rude audience."],
    ["export?take=sample", "Export it", "Download your first film. No key is needed."],
    ["plays", "Start a play", "From an idea, some pasted text or a file."],
    ["record", "Record a take", "Models act it, or understudies do for free."],
  ];
  const items = steps.map(([href, step, how]) =>
    make("li", "", Object.assign(make("a", "", make("b", "", step), make("span", "", how)), { href }))
  );
  return Object.assign(make("ol", "first-steps", ...items), { ariaLabel: "Your first film" });
}

/** Shows the playbills that the finder allows, or the bin. */
class Wall {
  shelf = new Shelf();
  #finder = new Finder(this.shelf);
  #bin = new Bin(this.shelf);
  /** @type {Map<string, KeptBill>} */
  #bills = new Map();
  #steps = firstSteps();
  #whyTrouble = Object.assign(make("p", ""), { role: "alert" });
  #trouble = make(
    "div",
    "trouble",
    this.#whyTrouble,
    button("Move it away and start afresh", "", () => this.#setAside()),
  );
  #whyNone = make("p", "");
  #none = make("div", "none", this.#whyNone, button("Show all takes", "", () => this.#showAll()));

  constructor() {
    this.shelf.isUrgent = (entry) => this.#finder.shows(entry);
    for (const source of [this.shelf, this.#finder]) source.addEventListener("change", () => this.#draw());
  }

  /** Put the wall's parts on the page. */
  hang() {
    document.querySelector("body > header")?.append(this.#finder.element);
    byId("bills").before(this.#trouble, this.#steps, this.#none, this.#bin.element);
    document.body.append(toast);
  }

  #showAll() {
    this.#finder.show("all", "");
    this.#finder.input.focus();
  }

  /** Have the studio rename a file of names and stars that it cannot use. */
  async #setAside() {
    const { kept, fault } = /** @type {{kept?: string, fault?: string}} */ (await ask("lobby/set-marks-aside", {}));
    await this.shelf.refresh();
    if (!fault) this.#finder.input.focus();
    tell(fault ?? (kept ? `The file is kept beside the takes, as ${kept}.` : "The file can be used again."));
  }

  /** Go to the playbill of a take that has been put back, once it is drawn, unless the focus has gone elsewhere. */
  #greetReturning() {
    const bill = this.#bills.get(this.shelf.returning ?? "");
    if (!bill) return;
    this.shelf.returning = undefined;
    if (document.activeElement?.matches("main")) bill.element.querySelector("button")?.focus();
  }

  #draw() {
    const { index: { takes, trouble }, cards } = this.shelf;
    const { view, query, isSearching } = this.#finder;
    const wanted = takes.filter((entry) => this.#finder.shows(entry));
    const shown = wanted.flatMap((entry) => {
      const held = cards.get(entry.take);
      if (!held) return [];
      const bill = this.#bills.get(entry.take) ?? new KeptBill(this.shelf, entry);
      this.#bills.set(entry.take, bill);
      bill.draw(entry, held.card, this.#finder.lineOf(entry.take));
      return [bill.element];
    });
    for (const take of this.#bills.keys()) if (!cards.has(take)) this.#bills.delete(take);
    arrange(byId("bills"), shown);
    this.#greetReturning();

    const isBusy = isSearching || shown.length < wanted.length;
    const isNew = takes.every(({ bundled }) => bundled) && view === "all" && !query;
    this.#steps.hidden = !isNew;
    this.#bin.element.hidden = view !== "bin";
    if (view === "bin") this.#bin.draw(query);
    this.#none.hidden = view === "bin" || isBusy || shown.length > 0;
    setText(this.#whyNone, whyNone(view, query));
    this.#trouble.hidden = !trouble;
    setText(this.#whyTrouble, trouble);
    const count = view === "all" && !query ? counted(takes.length, "take") : `${shown.length} of ${takes.length}`;
    const news = view === "bin" ? "" : isNew ? "Four steps to a film of your own" : `Now showing ${count}`;
    setText(byId("welcome"), view !== "bin" && isBusy && !isNew ? `${news}. Still reading …` : news);
  }
}

/** Say why a view has no takes in it, and how it would get some. @param {string} view @param {string} query */
function whyNone(view, query) {
  if (query) return `Nothing ${view === "all" ? "" : `among your ${view} `}has “${query}” in it.`;
  return view === "cuts"
    ? "No cuts yet. Press Cut on a take, choose its best lines, and save them."
    : "No favourites yet. Press the heart on a take that you like.";
}

/**
 * Make these the children of a list, in this order. One that has the focus is not moved, since it would lose it.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} wanted
 */
function arrange(list, wanted) {
  const [kept, focused] = [new Set(/** @type {Element[]} */ (wanted)), document.activeElement];
  for (const child of [...list.children]) {
    if (kept.has(child)) continue;
    if (child.contains(focused)) list.parentElement?.focus({ preventScroll: true });
    child.remove();
  }
  wanted.forEach((item, place) => {
    if (list.children[place] === item) return;
    if (!item.contains(focused)) list.insertBefore(item, list.children[place] ?? null);
    else while (list.children[place] !== item) list.children[place].remove();
  });
}

/** Fill the lobby, and keep it up to date. Without the studio's token, its takes can only be watched. */
export async function showLibrary() {
  addStudioBar();
  const wall = new Wall();
  if ((await wall.shelf.refresh()).status === 401) {
    status.addEventListener("back", () => location.reload());
    return showListing();
  }
  wall.hang();
  await carryOverStars();
  document.addEventListener("visibilitychange", () => document.hidden || wall.shelf.refresh());
  while (true) {
    if (!document.hidden) await wall.shelf.refresh();
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MILLISECONDS));
  }
}
