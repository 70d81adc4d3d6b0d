/**
 * Draw the backstage view's two cards: a beat's script, and what was really said. How far each is scrolled depends only
 * on the time that is shown, so a film's frames can be drawn in any order.
 *
 * @import { BookClip, Reading, Span, Speech } from "theater/shared.js"
 */
import { byId, make, setText } from "theater/page/dom.js";
import { TO_COME } from "theater/player/spoilers.js";

const CARDS = ["written", "said"];

/**
 * Fill the cards as far as the bubble has got, and scroll each to the words that are in it.
 * @param {BookClip | undefined} book
 * @param {Reading | undefined} reading
 * @param {number} share How much of the bubble's words may be shown, from 0 to 1.
 */
export function drawBook(book, reading, share) {
  const { script = [], said = [] } = book ?? {};
  const speakers = new Set(said.map(({ speaker }) => speaker));
  const named = new Set([...script, ...said].map(({ speaker }) => speaker)).size > 1;
  const unwritten = book && !script.length ? [make("p", "unwritten", "Nothing. This is not in the script.")] : [];
  setText(byId("written-title"), book?.beat ? `The script, beat ${book.beat}` : "The script");
  setText(byId("said-title"), speakers.size === 1 ? `What ${said[0].speaker} said` : "What was said");
  const [written, spoken] = [partOf(reading?.written, share), partOf(reading?.said, share)];
  const quoted = Math.max(reading?.quoted ?? 0, written.start < written.end ? written.end : 0);
  const place = written.start > quoted ? { start: quoted, end: quoted } : written;
  byId("written").replaceChildren(...unwritten, ...paragraphs(cutShort(script, quoted), place, named));
  byId("said").replaceChildren(...paragraphs(cutShort(said, spoken.end), spoken, named));
  for (const id of CARDS) scrollToCurrent(byId(id));
}

/** Find the first part of a span. @param {Span | undefined} span @param {number} share @returns {Span} */
function partOf(span, share) {
  const { start = 0, end = 0 } = span ?? {};
  return { start, end: start + Math.floor((end - start) * share) };
}

/**
 * Cut speeches short after their first `length` characters, at the end of a word, and mark that more is to come.
 * @param {Speech[]} speeches
 * @param {number} length
 * @returns {Speech[]}
 */
function cutShort(speeches, length) {
  return speeches.flatMap(({ speaker, excerpts }) => {
    const kept = excerpts.flatMap(({ text, ad_lib }) => {
      const [letters, room] = [[...text], length];
      length -= letters.length;
      if (length >= 0 || room < 0) return room < 0 ? [] : [{ text, ad_lib }];
      const words = letters.slice(0, room + 1).join("").replace(/\S*$/, "");
      return [{ text: words, ad_lib }, { text: TO_COME.padEnd(room - [...words].length + 1), ad_lib: false }];
    });
    return kept.length ? [{ speaker, excerpts: kept.filter(({ text }) => text) }] : [];
  });
}

/** Keep the current words in view whenever a card changes size, as when a phone is turned. */
export function keepBookScrolled() {
  const observer = new ResizeObserver((changes) => changes.forEach(({ target }) => scrollToCurrent(target)));
  for (const id of CARDS) observer.observe(byId(id));
}

/**
 * Make a paragraph for each speech, with its ad-libs marked and the `current` stretch picked out.
 * @param {Speech[]} speeches
 * @param {Span} current
 * @param {boolean} named Whether each begins with its speaker's name.
 */
function paragraphs(speeches, current, named) {
  let passed = 0;
  /** Split the card's next text round the part of it that is current, if any is. @param {string} text */
  const pickOut = (text) => {
    const letters = [...text]; // Python counts code points
    const offset = passed;
    passed += letters.length;
    if (current.start > passed || current.end < offset) return [text];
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
