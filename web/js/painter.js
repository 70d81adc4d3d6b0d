/**
 * Write a display list to the DOM: an absolutely placed element for each item, moved by its transform alone.
 * Words are only ever set as text.
 *
 * @import { Matrix } from "theater/maths.js"
 * @import { Box, Item, Lettering, Shape } from "theater/stage/display.js"
 * @typedef {{element: HTMLElement, content: object, box: Box, density: number, last?: Item}} Node
 */
import { chain, scale, shift } from "theater/maths.js";
import { kerningOf } from "theater/art/fonts.js";

const SVG = "http://www.w3.org/2000/svg";

/**
 * Round a matrix to four places, so that an idle movement comes back to the very same numbers.
 * @param {Matrix} matrix
 */
export const rounded = (matrix) => /** @type {Matrix} */ (matrix.map((n) => Math.round(n * 1e4) / 1e4 + 0));

/** @param {Shape} shape */
function drawShape({ box, strokes }) {
  const [holder, svg] = [document.createElement("div"), document.createElementNS(SVG, "svg")];
  svg.setAttribute("viewBox", `${box.x} ${box.y} ${box.width} ${box.height}`);
  for (const { path, fill, stroke, width, dash = "none", offset = [0, 0] } of strokes) {
    const drawn = svg.appendChild(document.createElementNS(SVG, "path"));
    const attributes = { d: path, fill, stroke, "stroke-width": width, "stroke-dasharray": dash };
    for (const [name, value] of Object.entries(attributes)) drawn.setAttribute(name, String(value));
    drawn.setAttribute("transform", `translate(${offset})`);
  }
  holder.append(svg);
  return holder;
}

/**
 * Make the element for some lettering. Each row holds what has been typed, then the rest in clear ink, so that nothing
 * reflows.
 * @param {Lettering} lettering
 */
export function drawLettering({ rows, font, leading, colour, align, style }) {
  const holder = Object.assign(document.createElement("div"), { className: `lettering ${style}`, dir: "auto" });
  Object.assign(holder.style, { font, lineHeight: `${leading}px`, color: colour, textAlign: align });
  for (const row of rows) {
    const line = holder.appendChild(document.createElement("div"));
    line.style.fontKerning = kerningOf(row);
    line.append(row.join(""), Object.assign(document.createElement("span"), { className: "untyped" }));
  }
  return holder;
}

/**
 * Show the first `count` graphemes of some lettering, and hide the rest.
 * @param {HTMLElement} element
 * @param {Lettering} lettering
 * @param {number} count
 */
function showTyped(element, { rows }, count) {
  rows.forEach((row, index) => {
    const [shown, hidden] = element.children[index].childNodes;
    const cut = Math.max(count, 0);
    const text = row.slice(0, cut).join("");
    if (shown.textContent !== text) [shown.textContent, hidden.textContent] = [text, row.slice(cut).join("")];
    count -= row.length;
  });
}

/** @param {NonNullable<Item["picture"] | Item["shape"] | Item["lettering"]>} content */
function elementFor(content) {
  if ("drawn" in content) {
    return Object.assign(new Image(), { src: content.image?.src, alt: "", decoding: "sync", draggable: false });
  }
  return "strokes" in content ? drawShape(content) : drawLettering(content);
}

/** Make an item's element, at its own size. @param {Item} item @returns {Node} */
function create({ key, picture, shape, lettering }) {
  const content = /** @type {NonNullable<typeof picture | typeof shape | typeof lettering>} */ (
    picture ?? shape ?? lettering
  );
  const element = elementFor(content);
  const box = "box" in content ? content.box : content;
  // A picture keeps its own size in pixels, so that the browser resamples it once and never rounds its box.
  const density = picture?.density ?? 1;
  const [width, height] = [box.width, box.height].map((side) => picture ? Math.round(side * density) : side);
  Object.assign(element.style, { width: `${width}px`, height: `${height}px` });
  element.dataset.key = key;
  return { element, content, box, density };
}

/** Keeps an element's children in step with a display list, writing only what has changed. */
export class Painter {
  /**
   * Every item drawn so far, by key. Those off stage are kept, so that they come back at once.
   * @type {Map<string, Node>} Pictures are kept while they are off stage, so that they come back at once.
   */
  #nodes = new Map();
  /** @type {Set<Node>} */
  #shown = new Set();
  #stage;

  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /** Show these items, from back to front, and no others. @param {Item[]} items */
  paint(items) {
    const nodes = items.map((item) => this.#write(item));
    const shown = new Set(nodes);
    for (const node of this.#shown) if (!shown.has(node)) node.element.remove();
    this.#shown = shown;
    let next = this.#stage.firstChild;
    for (const { element } of nodes) {
      if (element === next) next = next.nextSibling;
      else this.#stage.insertBefore(element, next);
    }
  }

  /** Bring one item's element up to date, making it if need be. @param {Item} item */
  #write(item) {
    let node = this.#nodes.get(item.key);
    if (!node || node.content !== (item.picture ?? item.shape ?? item.lettering)) {
      node = create(item);
      this.#nodes.set(item.key, node);
    }
    const { element, box, density, last } = node;
    node.last = item;
    if (!last || item.matrix.some((n, i) => n !== last.matrix[i])) {
      element.style.transform = `matrix(${rounded(chain(item.matrix, shift(box.x, box.y), scale(1 / density)))})`;
    }
    if (item.opacity !== last?.opacity) element.style.opacity = item.opacity.toFixed(3);
    if (item.clip !== last?.clip) {
      const hidden = Math.round((box.y + box.height - (item.clip ?? 0)) * density);
      element.style.clipPath = item.clip === undefined ? "" : `inset(0 0 ${hidden}px 0)`;
    }
    if (item.lettering && item.typed !== undefined && item.typed !== last?.typed) {
      showTyped(element, item.lettering, item.typed);
    }
    return node;
  }
}
