/**
 * Draw the theatre's signs: the placard on the closed curtain, and the plate that says who plays the court.
 *
 * @import { Box, Item, Moment } from "theater/stage/display.js"
 */
import { about, chain, scale, shift, smooth, TAU, turn } from "theater/maths.js";
import { COURT, IDLE_PERIOD } from "theater/shared.js";
import { HANDWRITING_FONT, PRINT_FONT } from "theater/art/fonts.js";
import { HEIGHT, place, STILL } from "theater/stage/display.js";
import { interned, lettering } from "theater/stage/shapes.js";

/** The width that the placard's words may take. */
const ROOM = 700;
/** The width that the plate's words may take, which keeps it clear of a heckle in the pit. */
const WIDEST_PLATE = 276;

/** Say who plays the take, for the placard. Empty if the log does not say. @param {Moment} moment */
function playedBy({ timeline, t }) {
  const seats = Object.keys(timeline.play.roles).flatMap((role) => timeline.at(t, "seat", role) ?? []);
  const players = new Set(seats.map((seat) => seat.player));
  const models = new Set(seats.filter((seat) => seat.player === "hermes").map((seat) => seat.tag)).size;
  const labels = new Set(seats.filter((seat) => seat.player === "guest").map((seat) => seat.guest_label));
  const label = players.size === 1 && labels.size === 1 ? [...labels][0] : "";
  const names = [
    ...(models ? [models > 1 ? `Hermes agents on ${models} models` : "Hermes Agent"] : []),
    ...(labels.size ? [label ? `guests in open seats (${label})` : "guests"] : []),
    ...(players.has("understudy") ? ["the understudies"] : []),
  ];
  return names.length ? `played by ${names.join(" and ")}` : "";
}

/**
 * Make the items of the title placard, which is flown out as the curtain first rises, and in again after the last.
 * @param {Moment} moment
 * @returns {Item[]}
 */
export function placardAt(moment) {
  const { timeline, t, art, frame } = moment;
  const [first, clip] = [timeline.track("curtain")[0], timeline.at(t, "curtain")];
  const flown = first?.dur ? smooth((t - first.t) / 0.9) : 1; // a cut may open cold
  let away = 0;
  if (clip) away = clip.final ? 1 - smooth(t - clip.t - clip.dur * 0.6) : flown;
  if (away === 1 || timeline.at(t, "card")?.rows.length) return [];
  const placard = art.theatre("placard");
  const sway = moment.calm ? 0 : Math.sin(moment.idle * TAU / IDLE_PERIOD) * 0.5;
  // In an upright frame it is larger, and hangs lower, from behind a deeper valance.
  const tallness = frame.height / HEIGHT;
  const [size, drop] = [Math.min(tallness, (frame.width - 30) / placard.width), Math.min(tallness - 1, 1) * 280];
  const matrix = chain(
    shift(frame.width / 2, drop - away * (drop + placard.height * size)),
    scale(size),
    shift(-placard.width / 2, 0),
    about([placard.width / 2, 0], turn(sway)),
  );
  const { title, author } = timeline.play;
  /** @type {(y: number, height: number) => Box} */
  const band = (y, height) => ({ x: (placard.width - ROOM) / 2, y, width: ROOM, height });
  const rows = [
    lettering(moment, [clip?.final ? title : author], 38, PRINT_FONT, band(342, 50), "#7c2a2a"),
    lettering(moment, [clip?.final ? "The End" : title], 96, PRINT_FONT, band(396, 116)),
    lettering(
      moment,
      [moment.presentation.tags ? playedBy(moment) : ""],
      38,
      HANDWRITING_FONT,
      band(540, 50),
      "#5a3a2c",
    ),
  ];
  return [
    ...place("placard", placard, matrix),
    ...rows.map((lettering, index) => ({
      key: `placard/words/${index}`,
      lettering,
      matrix,
      opacity: 1,
    })),
  ];
}

/**
 * Make the items of the plate that says who plays the court, if the log says. An upright frame has no corner for it.
 * @param {Moment} moment
 * @returns {Item[]}
 */
export function plateAt(moment) {
  const seat = moment.timeline.at(moment.t, "seat", COURT);
  if (!seat?.tag || !moment.presentation.tags || moment.frame.top) return [];
  const full = `Court · ${seat.tag}`;
  const caption = moment.art.measure(full, `36px ${HANDWRITING_FONT}`) > WIDEST_PLATE ? seat.tag : full;
  const width = Math.min(Math.ceil(moment.art.measure(caption, `36px ${HANDWRITING_FONT}`)), WIDEST_PLATE) + 32;
  const box = { x: 8, y: moment.frame.height - 54, width, height: 44 };
  const path = `M${box.x + 8} ${box.y}h${width - 16}l8 8v28l-8 8h${16 - width}l-8 -8v-28z`;
  const shape = interned({
    box: { x: box.x - 4, y: box.y - 4, width: width + 8, height: 52 },
    strokes: [{ path, fill: "#2c1226", stroke: "#c99a42", width: 2.5 }],
  });
  const words = lettering(
    moment,
    [caption],
    36,
    HANDWRITING_FONT,
    { ...box, x: box.x + 16, width: width - 32 },
    "#f0cf82",
  );
  return [{ key: "plate", shape }, { key: "plate/words", lettering: words }]
    .map((item) => ({ ...item, matrix: STILL, opacity: 1 }));
}
