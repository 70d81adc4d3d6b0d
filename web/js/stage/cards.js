/**
 * Draw what a cut adds to the picture: cards, which hang before the closed curtain, and the dip of the lights over a
 * join.
 *
 * @import { Item, Lettering, Moment } from "theater/stage/display.js"
 * @import { Frame } from "theater/stage/frame.js"
 */
import { smooth } from "theater/maths.js";
import { progress } from "theater/timeline.js";
import { HANDWRITING_FONT, PRINT_FONT } from "theater/art/fonts.js";
import { INK, STILL } from "theater/stage/display.js";
import { coverOver, interned, lettering } from "theater/stage/shapes.js";

const [MARGIN, GUTTER] = [54, 22];
const [RED, BROWN] = ["#7c2a2a", "#5a3a2c"];

/** Make the dark cover that dips the lights, if this moment is in a join. @param {Moment} moment @returns {Item[]} */
export function dipAt({ timeline, t, frame }) {
  const clip = timeline.at(t, "splice");
  const opacity = clip ? smooth(1.1 * (1 - Math.abs(2 * progress(clip, t) - 1))) : 0;
  return coverOver(frame, "dip", "#150a12", opacity);
}

/** Find the middle of a card, and the width and the height that its words may take. @param {Frame} frame */
function roomIn({ width, top, floor }) {
  return { x: width / 2, y: (top + floor) / 2, width: Math.min(width - 200, 1160), height: (floor - top) * 0.52 };
}

/**
 * Make a card's board: gilt round paper, with its corners scooped out like the placard's.
 * @param {{x: number, y: number}} middle
 * @param {number} width
 * @param {number} height
 */
function board({ x, y }, width, height) {
  /** @param {number} inset */
  const edge = (inset) => {
    const [left, right] = [x - width / 2 + inset, x + width / 2 - inset];
    const [top, bottom, r] = [y - height / 2 + inset, y + height / 2 - inset, 40];
    return `M${left + r} ${top}H${right - r}q0 ${r} ${r} ${r}V${bottom - r}q${-r} 0 ${-r} ${r}` +
      `H${left + r}q0 ${-r} ${-r} ${-r}V${top + r}q${r} 0 ${r} ${-r}Z`;
  };
  const cords = [-0.32, 0.32].map((side) => `M${x + side * width} 100V${y}`).join("");
  return interned({
    box: { x: x - width / 2 - 20, y: 90, width: width + 50, height: y + height / 2 - 60 },
    strokes: [
      { path: cords, fill: "none", stroke: "#8a5a1c", width: 9 },
      { path: cords, fill: "none", stroke: "#dba540", width: 5 },
      { path: edge(0), fill: "#24121c70", stroke: "#24121c30", width: 14, offset: [6, 14] },
      { path: edge(0), fill: "#dba540", stroke: "#8a5a1c", width: 3 },
      { path: edge(14), fill: "#f7e8c4", stroke: "#8a5a1c", width: 2.5 },
      { path: edge(24), fill: "none", stroke: "#d9b87c", width: 2 },
    ],
  });
}

/**
 * Make the items of the card that is up at this moment, if any, with its words shrunk to fit.
 * @param {Moment} moment
 * @returns {Item[]}
 */
export function cardAt(moment) {
  const card = moment.timeline.at(moment.t, "card");
  if (!card?.rows.length) return [];
  const [{ rows, credits }, room] = [card, roomIn(moment.frame)];
  const lastOfCast = rows.findLastIndex((row) => row.length > 1);
  const footer = lastOfCast < 0 ? rows.length - 1 : Math.min(lastOfCast + 1, rows.length - 1);
  const styles = rows.map((row, index) => {
    if (row.length > 1) return { size: 42, family: HANDWRITING_FONT, colour: INK };
    if (!credits) return { size: 96, family: PRINT_FONT, colour: INK };
    if (index >= footer) return { size: 38, family: HANDWRITING_FONT, colour: BROWN };
    return { size: 68, family: PRINT_FONT, colour: RED };
  });
  /** @type {(index: number, text: string) => number} */
  const wide = (index, text) => moment.art.measure(text, `${styles[index].size}px ${styles[index].family}`);
  /** @param {number} column */
  const widest = (column) => Math.max(0, ...rows.map((row, i) => row.length > 1 ? wide(i, row[column]) : 0));
  const [left, right] = [widest(0), widest(1)];
  const across = Math.max(left + right + 2 * GUTTER, ...rows.map((row, i) => row.length > 1 ? 0 : wide(i, row[0])), 1);
  const heights = styles.map(({ size }, index) => size * (credits && (!index || index === footer) ? 1.55 : 1.26));
  const down = heights.reduce((sum, height) => sum + height);
  const zoom = Math.min(1, room.width / across, room.height / down);
  const gutter = room.x + (left - right) / 2 * zoom;
  let y = room.y - down * zoom / 2;
  const words = rows.flatMap((row, index) => {
    const [{ size, family, colour }, height] = [styles[index], heights[index] * zoom];
    const band = { y: Math.round(y + (height - size * zoom * 1.2) / 2), height: Math.ceil(size * zoom * 1.2) };
    y += height;
    /** @type {(text: string, x: number, colour: string, align: Lettering["align"]) => Pick<Item, "lettering">} */
    const cell = (text, x, colour, align) => ({
      lettering: lettering(
        moment,
        [text],
        size * zoom,
        family,
        { ...band, x: Math.round(x), width: room.width },
        colour,
        align,
      ),
    });
    if (row.length < 2) return [cell(row[0], room.x - room.width / 2, colour, "center")];
    return [
      cell(row[0], gutter - GUTTER * zoom - room.width, colour, "right"),
      cell(row[1], gutter + GUTTER * zoom, "#1f5d63", "left"),
    ];
  });
  const [width, height] = [Math.max(across * zoom + 3 * MARGIN, 760), Math.max(down * zoom + 2 * MARGIN, 280)];
  return [{ shape: board(room, 2 * Math.ceil(width / 2), 2 * Math.ceil(height / 2)) }, ...words]
    .map((item, index) => ({ key: `card/${index}`, ...item, matrix: STILL, opacity: 1 }));
}
