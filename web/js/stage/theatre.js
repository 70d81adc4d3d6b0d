/**
 * Draw the theatre itself: the set behind the puppets, and the curtain, proscenium and court in front of them.
 *
 * @import { Play } from "theater/shared.js"
 * @import { Item, Moment } from "theater/stage/display.js"
 */
import { chain, scale, shift, smooth } from "theater/maths.js";
import { COURT } from "theater/shared.js";
import { progress } from "theater/timeline.js";
import { seatedStance } from "theater/stage/acting.js";
import { mark, place, STILL, WIDTH } from "theater/stage/display.js";
import { reactingInSeat } from "theater/stage/house.js";
import { faceOf, feetOf, pose } from "theater/stage/rig.js";
import { opacityIn, rainBehind, washesAt, weatherAt } from "theater/stage/weather.js";

/**
 * The court's seats, where `brow` is the top of the face. Two are in the corners of the pit and the third is in a box,
 * so that nobody is ever between a speaker and their bubble.
 */
const SEATS = [
  { x: 140, brow: 846, facing: 1, boxed: false },
  { x: 1765, brow: 862, facing: -1, boxed: false },
  { x: 1828, brow: 384, facing: -1, boxed: true },
];
/** How much of the sitter shows above the front of the box, from the brow down. */
const ABOVE_THE_BOX = 250;
/** How far above the curtain its twin hangs, as the drape. Its hem is then behind the proscenium. */
const DRAPE = 820;

/** How many seats the court has. */
export const SEAT_COUNT = SEATS.length;

/**
 * Find which seat one of the court has, from 0. Any beyond the third share the three seats.
 * @param {Play} play
 * @param {string} puppet
 */
export const seatIndex = (play, puppet) => Math.max(play.roles[COURT]?.puppets.indexOf(puppet) ?? 0, 0) % SEAT_COUNT;

/** Find the seat of one of the court. @param {Play} play @param {string} puppet */
export const courtSeat = (play, puppet) => SEATS[seatIndex(play, puppet)];

/** List the puppets in the court's seats. A shared seat shows whoever of its sharers spoke last. @param {Moment} moment */
export function sittersAt({ timeline, t }) {
  const voices = timeline.play.roles[COURT]?.puppets ?? [];
  const speaker = timeline.at(t, "words")?.puppet ?? "";
  const speakersSeat = voices.includes(speaker) ? seatIndex(timeline.play, speaker) : -1;
  return voices.slice(0, SEAT_COUNT).map((puppet, index) => index === speakersSeat ? speaker : puppet);
}

/** Find how far open the curtain is, from 0 to 1. @param {Moment} moment */
export function curtainOpenness({ timeline, t }) {
  const clip = timeline.at(t, "curtain");
  if (!clip || timeline.at(t, "card")?.rows.length) return 0;
  return clip.up ? smooth(progress(clip, t)) : 1 - smooth(progress(clip, t));
}

/**
 * Make the items of the backdrop, the boards and the weather behind the puppets. A backdrop's pieces named `flat` stand
 * on the boards, and those named `night` shine over the weather's wash.
 * @param {Moment} moment
 */
export function setAt(moment) {
  const { timeline, art, t } = moment;
  const name = timeline.at(t, "scene")?.backdrop ?? null;
  const [backdrop, weather] = [art.backdrop(name), weatherAt(moment)];
  const far = backdrop.pieces.map((piece) => piece.name).filter((piece) => piece !== "flat" && piece !== "night");
  const all = place(`backdrop/${name}`, backdrop, scale(WIDTH / backdrop.width));
  /** @type {(only: string[]) => Item[]} */
  const layers = (only) =>
    backdrop.pieces.flatMap((piece, index) => {
      const opacity = only.includes(piece.name) ? opacityIn(piece.name, weather) : 0;
      return opacity ? [{ ...all[index], opacity }] : [];
    });
  return [
    ...layers(far),
    ...place("boards", art.theatre("boards"), STILL),
    ...layers(["flat"]),
    ...washesAt(moment, backdrop),
    ...layers(["night"]),
    ...rainBehind(moment),
  ];
}

/** Make the items of the curtain. Each half gathers toward its side, and its hem trails. @param {Moment} moment */
export function curtainAt(moment) {
  const open = curtainOpenness(moment);
  const clip = moment.timeline.at(moment.t, "curtain");
  const trail = clip && !moment.calm ? Math.sin(progress(clip, moment.t) * Math.PI) * (clip.up ? 0.075 : -0.05) : 0;
  if (open === 1) return [];
  return [1, -1].flatMap((side) => {
    const half = chain(
      shift(side > 0 ? 0 : WIDTH, 0),
      scale(side, 1),
      [1, 0, trail, 1, -open * 200, 0],
      scale(1 - open * 0.72, 1),
    );
    return place(`curtain/${side}`, moment.art.theatre("curtain"), half);
  });
}

/** Make the items of the drape above the proscenium, which a narrow frame sees when it steps back. @param {Moment} moment */
export function drapeAt({ art }) {
  return [1, -1].flatMap((side) =>
    place(`drape/${side}`, art.theatre("curtain"), chain(shift(side > 0 ? 0 : WIDTH, -DRAPE), scale(side, 1)))
  );
}

/** Make the items of the proscenium, and of the light that falls over the stage. @param {Moment} moment */
export function prosceniumAt({ art }) {
  return [...place("proscenium", art.theatre("proscenium"), STILL), ...place("light", art.theatre("light"), STILL)];
}

/** Make the items of the court in their seats. @param {Moment} moment */
export function courtAt(moment) {
  return sittersAt(moment).flatMap((puppet) => {
    const seat = courtSeat(moment.timeline.play, puppet);
    const cutout = moment.art.puppet(puppet);
    // Whatever the picture, it is sunk until its head and shoulders show above the bottom of the frame.
    const y = seat.brow + feetOf(cutout)[1] - faceOf(cutout).y;
    const stance = { ...reactingInSeat(moment, seatedStance(moment, puppet)), facing: seat.facing };
    const halo = chain(shift(seat.x, seat.brow + 50), scale(2.6));
    const { items } = pose(moment, stance, { x: seat.x, y, size: 1 });
    const glow = mark(moment, `halo/${puppet}`, "glow", halo, stance.speaking);
    if (!seat.boxed) return [...glow, ...items];
    const [box, clip] = [moment.art.theatre("box"), faceOf(cutout).y + ABOVE_THE_BOX];
    const at = shift(WIDTH - box.width, 250);
    return [
      ...place("box", box, at, { only: ["recess"] }),
      ...glow,
      ...items.map((item) => ({ ...item, clip })),
      ...place("box", box, at, { only: ["front"] }),
    ];
  });
}
