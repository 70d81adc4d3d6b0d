/**
 * Write a display list to the DOM: an absolutely placed element for each item, moved by its transform alone.
 * Words are only ever set as text.
 *
 * @import { Drawing } from "theater/drawing.js"
 * @import { Sprite } from "theater/art/paper.js"
 * @import { Box, Item } from "theater/stage/display.js"
 * @typedef {{element: HTMLElement, content: Sprite | Drawing, box: Box, typed: number[], last?: Item}} Node
 *   An item's element. `box` is in the pixels of its content, and `typed` is how many letters each sheet shows.
 */
import { drawingOf, placement, rounded, typedInEach } from "theater/drawing.js";
import { chain, scale, shift } from "theater/maths.js";
import { blankCanvas } from "theater/art/paper.js";
import { frameFor, WIDE_FRAME, zoomToFill } from "theater/stage/frame.js";

/**
 * Make the element for a picture. It keeps its own size in pixels, so that the browser resamples it only once.
 * @param {Sprite} sprite
 */
function pictureElement({ image, density, x, y, width, height }) {
  const element = Object.assign(new Image(), { src: image?.src, alt: "", decoding: "sync", draggable: false });
  const box = {
    x: x * density,
    y: y * density,
    width: Math.round(width * density),
    height: Math.round(height * density),
  };
  return { element, box };
}

/** Make the element for a shape or lettering, with an empty canvas for each sheet. @param {Drawing} drawing */
function drawingElement({ box, sheets }) {
  const element = document.createElement("div");
  for (const { box: { x, y, width, height } } of sheets) {
    const canvas = element.appendChild(blankCanvas(width, height).canvas);
    Object.assign(canvas.style, { left: `${x - box.x}px`, top: `${y - box.y}px` });
  }
  return { element, box };
}

/** Make an item's element, at its own size. @param {string} key @param {Sprite | Drawing} content @returns {Node} */
function create(key, content) {
  const { element, box } = "sheets" in content ? drawingElement(content) : pictureElement(content);
  Object.assign(element.style, { width: `${box.width}px`, height: `${box.height}px` });
  element.dataset.key = key;
  return { element, content, box, typed: [] };
}

/**
 * Draw each sheet that is new, or shows a new number of letters. Its canvas also holds them as text.
 * @param {Node} node
 * @param {Drawing} drawing
 * @param {number} [typed]
 */
function drawSheets(node, drawing, typed) {
  const counts = typedInEach(drawing, typed);
  drawing.sheets.forEach(({ draw, letters }, index) => {
    if (counts[index] === node.typed[index]) return;
    const canvas = /** @type {HTMLCanvasElement} */ (node.element.children[index]);
    draw(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), counts[index]);
    canvas.textContent = letters.slice(0, counts[index]).join("");
  });
  node.typed = counts;
}

/** Keeps an element's children in step with a display list, writing only what has changed. */
export class Painter {
  /** The frame that the display lists should be made for. */
  frame = WIDE_FRAME;
  /** Pixels of the screen to a unit of the frame. */
  #zoom = 1;
  /** Every item drawn so far, by key. Those off stage are kept, to come back at once. @type {Map<string, Node>} */
  #nodes = new Map();
  /** @type {Set<Node>} */
  #shown = new Set();
  #stage;

  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  /** Fill this many CSS pixels from the next painting on. @param {{width: number, height: number}} size */
  resize(size) {
    if (!size.width || !size.height) return;
    this.frame = frameFor(size);
    this.#zoom = zoomToFill(size, this.frame) * devicePixelRatio;
    for (const node of this.#nodes.values()) delete node.last;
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
    const content = item.picture ?? drawingOf(item, this.#zoom);
    let node = this.#nodes.get(item.key);
    if (node?.content !== content) {
      node = create(item.key, content);
      this.#nodes.set(item.key, node);
    }
    const { element, box, last } = node;
    node.last = item;
    if (!last || item.matrix.some((n, i) => n !== last.matrix[i])) {
      const toScreen = chain(scale(this.#zoom), item.matrix);
      const placed = "sheets" in content ? placement(content, toScreen) : chain(toScreen, scale(1 / content.density));
      const onScreen = rounded(chain(placed, shift(box.x, box.y)));
      element.style.transform = `matrix(${chain(scale(1 / devicePixelRatio), onScreen)})`;
    }
    if (item.opacity !== last?.opacity) element.style.opacity = item.opacity.toFixed(3);
    if (!last || item.clip !== last.clip) {
      const hidden = Math.round(box.y + box.height - (item.clip ?? 0) * content.density);
      element.style.clipPath = item.clip === undefined ? "" : `inset(0 0 ${hidden}px 0)`;
    }
    if ("sheets" in content) drawSheets(node, content, item.typed);
    return node;
  }
}
