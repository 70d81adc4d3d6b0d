/**
 * Draw the backstage view's two cards: a beat's script, and what was really said. How far each is scrolled depends only
 * on the time that is shown, so a film's frames can be drawn in any order.
 *
 * @import { BookClip, Reading, Span, Speech } from "theater/shared.js"
 */
import { byId, make, setText } from "theater/page/dom.js";

const CARDS = ["written", "said"];

/**
 * Fill the cards, and scroll each to the words that are in the speech bubble.
 * @param {BookClip | undefined} book
 * @param {Reading | undefined} reading
 */
export function drawBook(book, reading) {
  const { script = [], said = [] } = book ?? {};
  const speakers = new Set(said.map(({ speaker }) => speaker));
  const named = new Set([...script, ...said].map(({ speaker }) => speaker)).size > 1;
  const unwritten = book && !script.length ? [make("p", "unwritten", "Nothing. This is not in the script.")] : [];
  setText(byId("written-title"), book?.beat ? `The script, beat ${book.beat}` : "The script");
  setText(byId("said-title"), speakers.size === 1 ? `What ${said[0].speaker} said` : "What was said");
  byId("written").replaceChildren(...unwritten, ...paragraphs(script, reading?.written, named));
  byId("said").replaceChildren(...paragraphs(said, reading?.said, named));
  for (const id of CARDS) scrollToCurrent(byId(id));
}

/** Keep the current words in view whenever a card changes size, as when a phone is turned. */
export function keepBookScrolled() {
  const observer = new ResizeObserver((changes) => changes.forEach(({ target }) => scrollToCurrent(target)));
  for (const id of CARDS) observer.observe(byId(id));
}

/**
 * Make a paragraph for each speech, with its ad-libs marked and the `current` stretch picked out.
 * @param {Speech[]} speeches
 * @param {Span | undefined} current
 * @param {boolean} named Whether each begins with its speaker's name.
 */
function paragraphs(speeches, current, named) {
  let passed = 0;
  /** Split the card's next text round the part of it that is current, if any is. @param {string} text */
  const pickOut = (text) => {
    const letters = [...text]; // Python counts code points
    const offset = passed;
    passed += letters.length;
    if (!current || current.start > passed || current.end < offset) return [text];
    const [from, to] = [Math.max(current.start - offset, 0), current.end - offset];
    const words = letters.slice(from, to).join("");
    if (!words && current.start < current.end) return [text];
    return [letters.slice(0, from).join(""), make("span", "current", words), letters.slice(to).join("")];
  };
  return speeches.map(({ speaker, excerpts }) => {
    const words = excerpts.flatMap(({ text, ad_lib }) => ad_lib ? make("mark", "", ...pickOut(text)) : pickOut(text));
    return make("p", "", ...named ? [make("b", "", speaker), " "] : [], ...words);
  });
}

/** Put a card's current words in its middle, or their start at its top if they do not all fit. @param {Element} card */
function scrollToCurrent(card) {
  card.scrollTop = 0;
  const boxes = [...card.querySelectorAll(".current")].map((words) => words.getBoundingClientRect());
  if (!boxes.length) return;
  const [top, bottom] = [boxes[0].top, boxes[boxes.length - 1].bottom];
  const above = Math.max((card.clientHeight - (bottom - top)) / 2, parseFloat(getComputedStyle(card).paddingTop));
  card.scrollTop = Math.round(top - card.getBoundingClientRect().top - above);
}
