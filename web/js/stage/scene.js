/**
 * Make the picture at one instant. It depends on nothing but its arguments: there is no timer, transition or chance on
 * the stage, so live viewing, replay and seeking all give the same frame.
 *
 * @import { Timeline } from "theater/timeline.js"
 * @import { Art } from "theater/art/loader.js"
 * @import { Matrix } from "theater/maths.js"
 * @import { View } from "theater/stage/camera.js"
 * @import { Item, Moment, Presentation } from "theater/stage/display.js"
 * @import { Frame } from "theater/stage/frame.js"
 * @import { Figure } from "theater/stage/rig.js"
 */
import { chain, clamp, scale, shift } from "theater/maths.js";
import { COURT } from "theater/shared.js";
import { sizeOf } from "theater/art/sizes.js";
import { stanceOf } from "theater/stage/acting.js";
import { darkHouseAt, darkness, darkStageAt, eyesAt } from "theater/stage/blackout.js";
import { bubbleAt } from "theater/stage/bubbles.js";
import { keepingInView, matrixOf, viewOf } from "theater/stage/camera.js";
import { cardAt, dipAt } from "theater/stage/cards.js";
import { inSteps, mark, onBoards, PLAIN } from "theater/stage/display.js";
import { isNarrow, WIDE_FRAME } from "theater/stage/frame.js";
import { galleryAt } from "theater/stage/gallery.js";
import { houseAt, stallsAt } from "theater/stage/house.js";
import { isNear, lensFor, shotAt } from "theater/stage/lenses.js";
import { markItems, thought } from "theater/stage/marks.js";
import { propAt } from "theater/stage/props.js";
import { pose } from "theater/stage/rig.js";
import { placardAt, plateAt } from "theater/stage/signs.js";
import { courtAt, curtainAt, curtainOpenness, drapeAt, prosceniumAt, setAt } from "theater/stage/theatre.js";
import { titleAt } from "theater/stage/titles.js";
import { rainInFront } from "theater/stage/weather.js";

/**
 * Make the display list of the whole frame at `t`, from back to front.
 * @param {Timeline} timeline
 * @param {number} t
 * @param {Art} art
 * @param {{frame?: Frame, presentation?: Presentation, drift?: number, waiting?: boolean, calm?: boolean}} [options]
 *   `drift` is how long the playhead has waited.
 * @returns {Item[]}
 */
export function scene(timeline, t, art, options = {}) {
  const { frame = WIDE_FRAME, presentation = PLAIN, drift = 0, waiting = false, calm = false } = options;
  const idle = inSteps(t + drift);
  /** @type {Moment} */
  const moment = { timeline, art, frame, presentation, t, idle, waiting, calm };
  const shot = shotAt(moment);
  const lens = lensFor(frame, shot);
  /** The same moment, with the art that is sharp enough for this shot. */
  const seen = { ...moment, art: isNear(frame, shot) ? art.near : art };
  const bubble = bubbleAt(moment);
  const overlays = [...plateAt(moment), ...titleAt(moment), ...bubble.inFront];
  if (lens === "gallery") {
    const [{ far, near }, camera] = [galleryAt(seen, shot.heckler), matrixOf(viewOf(moment, shot))];
    return [...under(camera, far), ...bubble.behindPuppets, ...under(camera, near), ...dipAt(moment), ...overlays];
  }
  const { far, near, eyes, figures } = curtainOpenness(moment) > 0
    ? onStage(seen)
    : { far: [], near: [], eyes: [], figures: new Map() };
  const isFollowing = lens !== "whole" && curtainOpenness(moment) === 1;
  const subject = isFollowing && timeline.at(t, "body", shot.role)?.end.on && figures.get(shot.role);
  const view = subject ? keepingInView(frame, viewOf(moment, shot), subject) : viewOf(moment, shot);
  const camera = matrixOf(view);
  const bottom = view.top + frame.height / view.zoom;
  const house = [...houseAt(seen, bottom), ...courtAt(seen), ...stallsAt(seen, bottom)];
  const [litTail, tailInTheDark] = darkness(moment) ? [[], bubble.behindPuppets] : [bubble.behindPuppets, []];
  // The wide shot keeps the proscenium lit through a dip. Any other goes quite dark, to hide the cut.
  const [dipOnStage, dipOverAll] = lens === "whole" && !isNarrow(frame) ? [dipAt(moment), []] : [[], dipAt(moment)];
  return [
    ...under(camera, far),
    ...litTail,
    ...under(camera, near),
    ...darkStageAt(moment),
    ...under(camera, curtainAt(seen)),
    ...placardAt(moment),
    ...cardAt(moment),
    ...dipOnStage,
    ...under(camera, view.top < -1 ? drapeAt(seen) : []),
    ...under(camera, [...prosceniumAt(seen), ...house]),
    ...darkHouseAt(moment),
    ...tailInTheDark,
    ...under(camera, [...eyes, ...thoughts(seen, figures, view)]),
    ...dipOverAll,
    ...overlays,
  ];
}

/** Put items under a matrix. @param {Matrix} matrix @param {Item[]} items */
const under = (matrix, items) => items.map((item) => ({ ...item, matrix: chain(matrix, item.matrix) }));

/**
 * Make the items behind the curtain: those that are `far`, behind a bubble's tail, and those that are `near`. Give too
 * the eyes that show in a blackout, and the figure of each role on stage.
 * @param {Moment} moment
 */
function onStage(moment) {
  const { timeline, t } = moment;
  const set = setAt(moment);
  const cast = Object.keys(timeline.play.roles).flatMap((role) => {
    const stance = stanceOf(moment, role);
    const spot = stance && onBoards(stance.x, stance.y);
    return stance && spot ? [{ role, stance, spot, figure: pose(moment, stance, spot) }] : [];
  });
  const figures = new Map(cast.map(({ role, figure }) => [role, figure]));
  const props = Object.keys(timeline.play.props).flatMap((id) => propAt(moment, id, figures) ?? []);

  const floor = cast.flatMap(({ role, stance: { puppet, joints, speaking }, spot, figure }) => {
    const size = sizeOf(timeline.play, puppet);
    const light = chain(shift(spot.x, spot.y - 200 * size), scale(2.6 * size, 3.1 * size));
    const spread = spot.size * size * (1 + joints.fallen * 0.9) * clamp(1 - joints.lift / 260, 0.4);
    const feet = shift(spot.x + joints.step * figure.side, spot.y - 4);
    return [
      ...mark(moment, `spot/${role}`, "glow", light, speaking * 0.5),
      ...mark(moment, `shadow/${role}`, "shadow", chain(feet, scale(spread, spot.size * size))),
    ];
  });
  const standing = cast.map(({ role, stance, figure }) => {
    const held = props.filter((prop) => prop.holder === role).flatMap((prop) => prop.items);
    return { depth: stance.y + stance.joints.fallen * 2, items: figure.items.toSpliced(figure.inHand, 0, ...held) };
  });
  // At one depth, the play's first roles are in front.
  const layers = [...standing.toReversed(), ...props.filter((prop) => !prop.holder)].sort((a, b) => b.depth - a.depth);
  const scenery = layers.findIndex((layer) => standing.includes(/** @type {typeof standing[0]} */ (layer)));
  const [far, near] = [layers.slice(0, Math.max(scenery, 0)), layers.slice(Math.max(scenery, 0))];
  const signs = cast.flatMap(({ role, stance, spot, figure }) => {
    const holdsCloth = props.some((prop) => prop.holder === role && prop.tears);
    return stance.marks.map((sign) => holdsCloth && sign.name === "roar" ? { ...sign, name: "scrap" } : sign)
      .map((sign) => ({ behind: sign.name === "roar", items: markItems(moment, role, figure, sign, spot.y) }));
  });
  /** @type {(behind: boolean) => Item[]} */
  const marks = (behind) => signs.flatMap((sign) => sign.behind === behind ? sign.items : []);

  const quake = moment.calm ? 0 : Math.max(0, ...cast.map(({ stance }) => stance.joints.quake));
  const jolt = shift(Math.round(Math.sin(t * 83) * 9 * quake), Math.round(Math.cos(t * 61) * 6 * quake));
  return {
    far: under(jolt, [...set, ...far.flatMap((layer) => layer.items), ...floor, ...marks(true)]),
    near: under(jolt, [
      ...near.flatMap((layer) => layer.items),
      ...props.flatMap((prop) => prop.glow),
      ...marks(false),
      ...rainInFront(moment),
    ]),
    eyes: eyesAt(moment, cast),
    figures,
  };
}

/**
 * Make the dots over whoever has let a silence fall, or is still thinking while a live viewer waits.
 * @param {Moment} moment
 * @param {Map<string, Figure>} figures
 * @param {View} view
 */
function thoughts(moment, figures, { zoom, left, top }) {
  const { timeline, t, frame } = moment;
  const silence = timeline.at(t, "silence");
  const silent = silence && t < silence.t + silence.dur ? silence.roles : [];
  return Object.keys(timeline.play.roles).flatMap((role, index) => {
    const state = moment.waiting ? timeline.at(t, "seat", role)?.state : "";
    if (!silent.includes(role) && !["thinking", "delayed", "retrying"].includes(state ?? "")) return [];
    const head = figures.get(role)?.head;
    const inTheWings = [index % 2 ? 1640 : 250, 430 + Math.floor(index / 2) * 84];
    const byThePuppet = head ? [head[0] + 112, Math.max(head[1] - 26, 410)] : inTheWings;
    const [x, y] = role === COURT ? [320, 810] : byThePuppet;
    const inView = [clamp(x, left + 70, left + frame.width / zoom - 70), Math.min(y, top + frame.floor / zoom - 60)];
    return thought(moment, `thought/${role}`, inView[0], inView[1]);
  });
}
