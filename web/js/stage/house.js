/**
 * Draw the audience: the row of heads at the foot of the stage, and how they and the court react.
 *
 * At rest the heads keep still, below the footlights, so they cost a film nothing. A reaction lifts them in front of
 * the footlights, where a shot of the puppets can see them.
 *
 * @import { Matrix } from "theater/maths.js"
 * @import { Reaction } from "theater/shared.js"
 * @import { Stance } from "theater/stage/stance.js"
 * @import { Item, Moment, Shape } from "theater/stage/display.js"
 * @typedef {{x: number, neck: number, size: number, head: number, eager: number}} Seat
 *   One spectator. `neck` is the y of their neck at rest, and `eager`, from 0 to 1, is how readily they join in.
 * @typedef {object} Posture How a spectator who faces right sits at the height of a reaction.
 * @property {number} rise How far they are out of their seat, in stage units.
 * @property {number} lean Degrees forward, and `nod` the same for the head alone.
 * @property {number} nod
 * @property {"grin" | "gape"} [mouth] The piece that shows an open mouth.
 * @property {{piece: string, x: number, y: number, tilt: number}[]} [arms]
 *   Each raised arm, with its elbow measured from the neck.
 */
import { chain, clamp, hash, mix, scale, shift, smooth, TAU, turn } from "theater/maths.js";
import { COURT } from "theater/shared.js";
import { HEIGHT, mark, placeByPivot, WIDTH } from "theater/stage/display.js";

/**
 * The seats, from the left. The first two and the last two are where the court sits, if there is one.
 * @type {Seat[]}
 */
const SEATS = [
  { x: 92, neck: 1040, size: 1.08, head: 7, eager: 0.5 },
  { x: 236, neck: 1052, size: 1, head: 4, eager: 0.8 },
  { x: 412, neck: 1046, size: 1.02, head: 2, eager: 0.35 },
  { x: 548, neck: 1040, size: 1.1, head: 1, eager: 0.9 },
  { x: 690, neck: 1046, size: 1, head: 6, eager: 0.55 },
  { x: 818, neck: 1050, size: 0.88, head: 8, eager: 1 },
  { x: 948, neck: 1044, size: 1.04, head: 5, eager: 0.1 },
  { x: 1104, neck: 1044, size: 1, head: 4, eager: 0.75 },
  { x: 1244, neck: 1042, size: 1.06, head: 3, eager: 0.45 },
  { x: 1400, neck: 1048, size: 1, head: 7, eager: 0.85 },
  { x: 1538, neck: 1046, size: 0.96, head: 1, eager: 0.25 },
  { x: 1682, neck: 1048, size: 1, head: 2, eager: 0.7 },
  { x: 1832, neck: 1040, size: 1.06, head: 6, eager: 0.4 },
];
/** The seconds by which the least eager spectator is behind the most eager. */
const SLOWEST = 0.22;
/** The most that a reaction is raised to be seen in a near shot. Any more, and heads would hide a fallen puppet. */
const MOST_BOOST = 48;
/** How far below its raised place an arm starts, which is out of the frame. */
const ARM_DROP = 190;
/** The rows of the stalls, from the front. */
const STALLS = [{ neck: 1230, size: 1.4 }, { neck: 1510, size: 1.9 }, { neck: 1880, size: 2.5 }];
/** A strip of the dark of the house, to be stretched. @type {Shape} */
const STRIP = {
  box: { x: 0, y: 0, width: WIDTH, height: 200 },
  strokes: [{ path: `M0 0H${WIDTH}V200H0Z`, fill: "#1a0d16", stroke: "none", width: 0 }],
};
/** @type {Posture} */
const SEATED = { rise: 0, lean: 0, nod: 0 };

/**
 * Each reaction's posture. `swing` gives a wave from -1 to 1 at so many beats a second, and `keen`, from 0 to 1, is how
 * much this spectator is moved this time.
 * @type {Record<Reaction, (swing: (rate: number) => number, keen: number) => Posture>}
 */
const POSTURES = {
  titter: (swing, keen) =>
    keen > 0.5
      ? { rise: 92 * keen + 5 * swing(5), lean: 2, nod: -7 + 3 * swing(5), mouth: "grin" }
      : { rise: 10 + 3 * swing(5), lean: 0, nod: 4 },
  laugh: (swing, keen) => ({
    rise: mix(70, 118, keen) + 9 * swing(4.2),
    lean: -5 + 4 * swing(0.9),
    nod: -22 + 6 * swing(4.2),
    mouth: "grin",
  }),
  groan: (swing, keen) => ({
    rise: mix(62, 96, keen),
    lean: keen > 0.5 ? -7 : 6,
    nod: (keen > 0.5 ? -30 : 24) + 5 * swing(1.3),
    mouth: "gape",
    arms: [keen > 0.5 ? { piece: "hand", x: 62, y: 72, tilt: -22 } : { piece: "hand", x: 56, y: 112, tilt: -4 }],
  }),
  gasp: (_, keen) => ({
    rise: mix(96, 132, keen),
    lean: -8,
    nod: -6,
    mouth: "gape",
    arms: keen > 0.6 ? [-1, 1].map((side) => ({ piece: "hand", x: side * 50, y: 70, tilt: side * 6 })) : [],
  }),
  aww: (swing, keen) => ({ rise: mix(72, 100, keen), lean: 7 + 5 * swing(0.6), nod: 9 + 6 * swing(0.6) }),
  applaud: (swing, keen) => {
    const apart = 7 * swing(mix(3.4, 4.6, keen));
    const overhead = [-1, 1].map((side) => ({ piece: "hand", x: side * 56, y: 28, tilt: side * (apart - 10) }));
    const inFront = [-1, 1].map((side) => ({ piece: "hand", x: 54 + side * 22, y: 150, tilt: 6 + side * (apart - 2) }));
    return {
      rise: mix(58, 104, keen) + 3 * swing(2),
      lean: 0,
      nod: -8,
      mouth: "grin",
      arms: keen > 0.5 ? overhead : inFront,
    };
  },
  boo: (swing, keen) => ({
    rise: mix(66, 104, keen),
    lean: 8,
    nod: -10,
    mouth: "gape",
    arms: [{ piece: "fist", x: 48, y: 50 + 14 * swing(3), tilt: 10 + 7 * swing(3) }],
  }),
};

/**
 * Work out how one member of the audience is reacting, or nothing if they are not. `weight`, from 0 to 1, is how far
 * they are into the posture, and `share` how far through the reaction.
 * @param {Moment} moment
 * @param {string} who
 * @param {number} eager
 */
function reactionOf({ timeline, t, calm, waiting }, who, eager) {
  const clip = timeline.at(t, "reaction");
  // A live viewer's clock stops while it waits for the actors, which would leave the house in mid-air.
  if (!clip || waiting || t >= clip.t + clip.dur) return undefined;
  const whim = hash(`${who}/${clip.t}`);
  const keen = clamp(eager * 0.6 + whim * 0.5);
  const sudden = clip.kind === "gasp";
  const age = t - clip.t - (1 - keen) * SLOWEST * (sudden ? 0.3 : 1);
  const left = clip.t + clip.dur - t - whim * 0.12;
  const weight = smooth(age / (sudden ? 0.12 : 0.26)) * smooth(left / 0.42);
  const swing = (/** @type {number} */ rate) => calm ? 0 : Math.sin((age * rate + whim) * TAU);
  const posture = POSTURES[clip.kind](swing, keen);
  return weight > 0 ? { kind: clip.kind, posture, weight, keen, share: age / (age + left) } : undefined;
}

/**
 * Make the item for one piece of the house's picture, with its pivot at the matrix's origin.
 * @param {Moment} moment
 * @param {string} key
 * @param {string} name
 * @param {Matrix} matrix
 */
const piece = ({ art }, key, name, matrix) => placeByPivot(key, art.theatre("house"), name, matrix);

/**
 * Make the items of one spectator, who is turned toward the middle of the stage.
 * @param {Moment} moment
 * @param {Seat} seat
 * @param {number} boost How much higher than usual they rise.
 */
function spectator(moment, { x, neck, size, head, eager }, boost) {
  const key = `house/${x}`;
  const reaction = reactionOf(moment, key, eager);
  const { posture, weight } = reaction ?? { posture: SEATED, weight: 0 };
  const facing = scale(x < WIDTH / 2 ? size : -size, size);
  const body = chain(shift(x, neck - (posture.rise + boost) * weight), facing, turn(posture.lean * weight));
  const face = chain(body, turn(posture.nod * weight));
  const arms = (posture.arms ?? []).flatMap((arm, index) => {
    const raised = chain(body, shift(arm.x, arm.y + ARM_DROP * (1 - weight)), turn(arm.tilt));
    return piece(moment, `${key}/arm/${index}`, arm.piece, raised);
  });
  const isSmitten = reaction?.kind === "aww" && reaction.keen > 0.6;
  const overhead = shift(46, -140 - 50 * (reaction?.share ?? 0));
  const throwsCap = reaction?.kind === "applaud" && reaction.keen > 0.8 && !moment.calm;
  return [
    ...throwsCap ? thrownCap(moment, `${key}/cap`, x, reaction.share) : [],
    ...piece(moment, key, "shoulders", body),
    ...piece(moment, key, `head-${head}`, face),
    ...posture.mouth && weight > 0.4 ? piece(moment, key, posture.mouth, face) : [],
    ...arms,
    ...isSmitten ? mark(moment, `${key}/heart`, "heart", chain(body, overhead, scale(weight * 0.8))) : [],
  ];
}

/**
 * Make the item of a cap that is thrown up from below the frame, `share` of the way through the applause.
 * @param {Moment} moment
 * @param {string} key
 * @param {number} x
 * @param {number} share
 */
function thrownCap(moment, key, x, share) {
  const flight = share / 0.6;
  if (flight >= 1) return [];
  const at = shift(x + mix(-50, 70, flight), 1130 - 4 * flight * (1 - flight) * 440);
  return piece(moment, key, "cap", chain(at, turn(flight * 560)));
}

/**
 * Make the items of the house's heads, at rest or reacting. They fill the court's corners if the play has no court.
 * @param {Moment} moment
 * @param {number} [floor] The y of the shot's bottom edge. The more of the house that it cuts off, the higher they
 *   rise.
 * @returns {Item[]}
 */
export function houseAt(moment, floor = HEIGHT) {
  const boost = clamp((HEIGHT - floor) / 3, 0, MOST_BOOST);
  const courtiers = moment.timeline.play.roles[COURT]?.puppets.length ?? 0;
  const seats = SEATS.slice(courtiers > 0 ? 2 : 0, courtiers > 1 ? -2 : undefined);
  return seats.flatMap((seat) => spectator(moment, seat, boost));
}

/**
 * Make the items of the dark stalls behind the front row, which a tall frame sees when it steps far back.
 * @param {Moment} moment
 * @param {number} floor The y of the shot's bottom edge.
 * @returns {Item[]}
 */
export function stallsAt(moment, floor) {
  if (floor <= HEIGHT + 1) return [];
  const stretched = chain(shift(0, HEIGHT - 6), scale(1, (floor + 60 - HEIGHT) / STRIP.box.height));
  const rows = STALLS.filter(({ neck }) => neck - 200 < floor).flatMap(({ neck, size }, row) => {
    const apart = 165 * size;
    const heads = Array.from({ length: Math.ceil(WIDTH / apart) + 1 }, (_, place) => {
      const [key, x] = [`stalls/${row}/${place}`, (place + row % 2 / 2) * apart];
      const body = chain(shift(x, neck + hash(key) * 20), scale(x < WIDTH / 2 ? size : -size, size));
      const { head } = SEATS[(place + row * 5 + 3) % SEATS.length];
      return [...piece(moment, key, "shoulders", body), ...piece(moment, key, `head-${head}`, body)];
    });
    return heads.flat();
  });
  const dark = { shape: STRIP, matrix: stretched, drawnAt: 1 };
  return [{ ...dark, key: "stalls", opacity: 1 }, ...rows, { ...dark, key: "stalls/shade", opacity: 0.55 }];
}

/**
 * Add the audience's reaction to the stance of one of the court, who keeps their seat. A heckler keeps a straight face.
 * @param {Moment} moment
 * @param {Stance} stance
 * @returns {Stance}
 */
export function reactingInSeat(moment, stance) {
  const reaction = reactionOf(moment, stance.puppet, 0.6);
  if (!reaction) return stance;
  const { kind, posture: { rise, lean, nod, mouth, arms: [arm] = [] } } = reaction;
  const weight = reaction.weight * (1 - stance.speaking);
  const joints = { ...stance.joints };
  joints.lift += rise * 0.16 * weight;
  joints.lean += lean * 0.5 * weight;
  joints.nod += nod * 0.8 * weight;
  if (mouth) joints.mouth = Math.max(joints.mouth, weight);
  if (mouth === "gape" && weight > 0.5) joints.frown = 1;
  if (["laugh", "groan", "aww"].includes(kind) && weight > 0.5) joints.lids = 1;
  if (arm) {
    joints.aim = mix(joints.reach ? joints.aim : 150, 150 - arm.tilt * 1.5, weight);
    joints.reach = Math.max(joints.reach, weight);
  }
  return { ...stance, joints };
}
