/**
 * Draw the marks: little paper signs that show a feeling or a blow with the sound off.
 *
 * @import { Mark } from "theater/stage/stance.js"
 * @import { Item, Moment } from "theater/stage/display.js"
 * @import { Figure } from "theater/stage/rig.js"
 */
import { chain, mix, overshoot, scale, shift, smooth, TAU, turn } from "theater/maths.js";
import { IDLE_PERIOD } from "theater/shared.js";
import { FLIGHT } from "theater/stage/expressions.js";
import { mark } from "theater/stage/display.js";
import { gestureMarkItems } from "theater/stage/gesture_marks.js";

/** The marks that are never mirrored with their puppet. */
const FACING_FRONT = ["query", "note", "dart", "tribute"];

/**
 * Make the items of one mark, placed by its puppet's figure. `floor` is the y of the puppet's feet.
 * @param {Moment} moment
 * @param {string} role
 * @param {Figure} figure
 * @param {Mark} sign
 * @param {number} floor
 * @returns {Item[]}
 */
export function markItems(moment, role, figure, sign, floor) {
  const { name, age, left, from = 1 } = sign;
  if (left <= 0) return [];
  const ofGesture = gestureMarkItems(moment, role, figure, sign);
  if (ofGesture) return ofGesture;
  const side = Math.sign(figure.side);
  const [pop, fade, size] = [overshoot(age / 0.25), smooth(left / 0.2), figure.size];
  const beat = moment.calm ? 0 : Math.sin(moment.t * 6);
  /** @type {(index: number, x: number, y: number, zoom: number, tilt?: number, opacity?: number) => Item[]} */
  const one = (index, x, y, zoom, tilt = 0, opacity = fade) => {
    const flipped = FACING_FRONT.includes(name) ? 1 : side;
    const matrix = chain(shift(x, y), scale(zoom * size * flipped, zoom * size), turn(tilt));
    return mark(moment, `mark/${role}/${name}/${index}`, name === "tribute" ? "rose" : name, matrix, opacity);
  };
  const [[x, y], { stature }] = [figure.face, figure];
  switch (name) {
    case "dust":
      return [-1, 1].flatMap((way, i) => {
        const spread = smooth(age / (age + left) * 1.4);
        return one(
          i,
          figure.chest[0] + way * (70 + 130 * spread) * stature,
          floor - 30 - 26 * spread,
          0.7 + spread * 0.5,
          way * 20,
        );
      });
    case "roar":
      return [0, 1, 2].flatMap((i) => {
        const out = (age * 2.4 + i / 3) % 1;
        return one(
          i,
          x + side * (130 + out * 210) * stature,
          y + 24 * stature,
          (0.8 + out * 1.3) * pop * smooth((1 - out) * 6),
        );
      });
    case "scrap":
      return [0, 1, 2, 3, 4].flatMap((i) => {
        const out = (age * 1.5 + i / 5) % 1;
        const [dx, dy] = [(i - 1.3) * 62 * side * out, 60 - 420 * out + 460 * out * out];
        return one(
          i,
          figure.lips[0] + side * 70 + dx,
          figure.lips[1] + 40 + dy,
          pop * smooth((1 - out) * 5),
          out * 400 + i * 70,
        );
      });
    case "tears":
      return [0, 1, 2, 3, 4, 5].flatMap((i) => {
        const [out, way] = [moment.calm ? (i + 1) / 7 : (moment.t * 1.1 + i / 6) % 1, i % 2 ? 1 : -1];
        const zoom = pop * smooth(out * 6) * smooth((1 - out) * 5);
        return one(
          i,
          x + way * (34 + 80 * out) * stature,
          y - 8 * stature - 90 * stature * out + 200 * stature * out * out,
          zoom,
          -way * side * (130 - 120 * out),
        );
      });
    case "ribbons":
      return one(0, figure.chest[0] + side * 16, figure.chest[1] + 16, pop * 0.85, 34 + beat * 7);
    case "heart":
    case "note":
      return [0, 1].flatMap((i) => {
        const up = moment.calm ? 0.3 + i * 0.4 : (moment.t * 0.7 + i / 2) % 1;
        const zoom = pop * Math.sin(up * Math.PI) ** 0.5 * (1 - i * 0.25);
        return one(
          i,
          figure.aura[0] - side * i * 34 + Math.sin(up * 7) * 8,
          figure.aura[1] + 40 - up * 95,
          zoom,
          (i - 0.5) * 30,
        );
      });
    case "rose": {
      const thrown = moment.calm ? 1 : Math.min(age / 0.8, 1);
      const height = mix(floor + 160, floor + 6, thrown) - Math.sin(thrown * Math.PI) * 300;
      return one(0, figure.chest[0] + side * mix(190, 70, thrown), height, 1, thrown * 440);
    }
    case "dart":
    case "tribute": {
      // It comes up from the court's seats, and bounces off to the boards.
      const [hitX, hitY] = [x + from * 52 * size, y - 34 * size];
      if (age < 0) {
        const far = -age / FLIGHT;
        return one(0, hitX + from * 480 * far, hitY + 420 * far * far, 1.1, 90 + from * (90 + 55 * far));
      }
      const fall = Math.min(age / 0.6, 1);
      const height = mix(hitY, floor + 4, fall * fall) - 90 * Math.sin(fall * Math.PI);
      return one(0, hitX + from * 120 * fall, height, 1.1, 90 + from * (90 + 350 * fall));
    }
    case "thwack":
      return one(0, x + from * 78 * size, y - 52 * size, overshoot(age / 0.12) * 1.1, age * 60, smooth(left / 0.08));
    case "star":
      return [0, 1, 2].flatMap((i) => {
        const round = ((moment.calm ? 0 : age * 1.3) + i / 3) * TAU;
        const [dx, dy] = [Math.cos(round) * 78 * size, Math.sin(round) * 16 - 52];
        return one(
          i,
          figure.head[0] + dx,
          Math.min(figure.head[1], y - 50 * stature) + dy,
          pop * (1 + Math.sin(round) * 0.2),
          round * 20,
        );
      });
    case "lily":
      return one(0, figure.chest[0], figure.chest[1] - 24 * size, overshoot(age / 0.4) * 1.15, 6);
    case "shroud":
      return one(0, x, y, pop * Math.sqrt(stature), -62);
    case "ghost": {
      const risen = smooth((age - 0.2) / 1.1) * fade;
      const drift = moment.calm ? 0 : Math.sin(moment.idle * TAU / IDLE_PERIOD);
      return one(
        0,
        x + drift * 6,
        y - risen * (190 + drift * 9) * size,
        risen * 1.15,
        drift * 6,
        Math.min(risen * 2, 0.9),
      );
    }
    case "sigh":
      return one(0, x + side * (120 + beat * 5) * stature, y + 44 * stature, pop);
    case "chatter": {
      const out = Math.max(figure.faceWidth / 2, figure.girth * 0.42) + 44 * size;
      return one(0, figure.lips[0] + side * out, figure.lips[1], fade * (1 + Math.min(figure.mouth, 1) * 0.45), -8);
    }
  }
  return one(0, figure.aura[0], figure.aura[1] + beat * 3, pop * (1.15 + beat * 0.06), beat * 4);
}

/**
 * Make a cloud with three dots that take turns to rise: someone is thinking, or nobody is saying anything.
 * @param {Moment} moment
 * @param {string} key
 * @param {number} x
 * @param {number} y
 */
export function thought(moment, key, x, y) {
  const dots = [-1, 0, 1].flatMap((i) => {
    const rise = moment.calm ? 0 : Math.max(Math.sin(moment.idle * 3 * TAU / IDLE_PERIOD - i * 0.9), 0) * 9;
    return mark(moment, `${key}/${i}`, "dot", shift(x + i * 24, y - rise));
  });
  return [...mark(moment, key, "thought", shift(x, y)), ...dots];
}
