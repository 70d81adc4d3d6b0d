/**
 * The search box and the filters. Both are kept in the page's address, so that they survive Back and a reload.
 *
 * @import { Entry, Shelf } from "theater/lobby/shelf.js"
 * @import { Refusal } from "theater/page/studio.js"
 */
import { button, make, setAttribute, setText } from "theater/page/dom.js";
import { ask, withQuery } from "theater/page/studio.js";

const TYPING_MILLISECONDS = 120;
const VIEWS = { all: "All", favourites: "Favourites", cuts: "Cuts", bin: "Bin" };

/** Says which takes are to be shown. It fires `change` when that may have changed. */
export class Finder extends EventTarget {
  input = Object.assign(document.createElement("input"), {
    type: "search",
    ariaLabel: "Search",
    placeholder: "Search names, scenes, cast and lines",
    maxLength: 200,
  });
  view = "all";
  /** Whether some takes have yet to be searched. */
  isSearching = false;
  /** The takes that match, each with its best line. Null if every take is shown. @type {Map<string, string> | null} */
  #found = null;
  #buttons = Object.entries(VIEWS).map(([view, words]) =>
    Object.assign(button(words, "", () => this.show(view)), { value: view })
  );
  #shelf;
  /** What the takes were like when they were last searched. */
  #searched = "";
  #asked = 0;
  #timer = 0;

  /** @param {Shelf} shelf */
  constructor(shelf) {
    super();
    this.#shelf = shelf;
    const query = new URLSearchParams(location.search);
    this.input.value = query.get("q") ?? "";
    this.view = Object.keys(VIEWS).find((view) => view === query.get("show")) ?? "all";
    if (this.query) this.#found = new Map();
    const views = Object.assign(make("div", "views", ...this.#buttons), { role: "group", ariaLabel: "Show" });
    this.element = Object.assign(make("div", "finder", this.input, views), { role: "search" });
    this.input.oninput = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#search(), TYPING_MILLISECONDS);
      this.#keepInAddress();
    };
    shelf.addEventListener("change", () => {
      const takes = JSON.stringify(shelf.index.takes.map(({ take, name, version }) => [take, name, version]));
      if (takes !== this.#searched) this.#search();
      this.#searched = takes;
      this.#draw();
    });
  }

  get query() {
    return this.input.value.trim();
  }

  /** Show the takes of one view, and with a `query` only those that match it. @param {string} view */
  show(view, query = this.input.value) {
    this.view = view;
    this.input.value = query;
    this.#keepInAddress();
    this.#draw();
    this.#search();
  }

  /** Say whether a take is to be shown. One whose card has not come yet may be a cut. @param {Entry} entry */
  shows({ take, favourite }) {
    const held = this.#shelf.cards.get(take);
    const isInView = { all: true, favourites: favourite, cuts: !held || held.card.kind === "cut" }[this.view];
    return Boolean(isInView) && (this.#found?.has(take) ?? true);
  }

  /** The line of a take in which the query was found, if there is one. @param {string} take */
  lineOf(take) {
    return this.#found?.get(take) ?? "";
  }

  #keepInAddress() {
    const query = { ...(this.query && { q: this.input.value }), ...(this.view !== "all" && { show: this.view }) };
    history.replaceState(null, "", withQuery("./", query).replace(/\?$/, ""));
  }

  #draw() {
    const deleted = this.#shelf.index.bin.length;
    for (const each of this.#buttons) {
      setAttribute(each, "aria-pressed", String(each.value === this.view));
      if (each.value === "bin") setText(each, deleted ? `Bin (${deleted})` : "Bin");
    }
  }

  /** Search, and ask again for as long as the studio has takes left to read. */
  async #search() {
    const asked = ++this.#asked;
    this.isSearching = Boolean(this.query);
    if (!this.query) this.#found = null;
    this.dispatchEvent(new Event("change"));
    while (this.isSearching) {
      const answer = /** @type {{found: Record<string, string>, unread: number} & Refusal} */ (
        await ask(withQuery("studio/library/search", { q: this.query }))
      );
      if (asked !== this.#asked) return;
      if (answer.fault) return void (this.#searched = ""); // it is searched for again when the studio is back
      this.#found = new Map(Object.entries(answer.found));
      this.isSearching = answer.unread > 0;
      this.dispatchEvent(new Event("change"));
    }
  }
}
