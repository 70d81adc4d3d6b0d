/**
 * Draw night and rain over any set: a wash of colour behind the puppets, and paper clouds and drops.
 * A backdrop marked `indoors` is lamplit at night, and has rain only in its own pieces, which are its windows.
 *
 * @import { Cutout } from "theater/art/cutouts.js"
 * @import { Item, Moment } from "theater/stage/display.js"
 * @typedef {{night: number, rain: number}} Weather How much there is of each, from 0 to 1.
 * @typedef {{piece: string, count: number, falls: number, top: number, ground: [number, number], lands?: string}} Shower
 *   A row of drops. Each falls `falls` times in an idle period, from `top` to between the two heights of `ground`,
 *   where it becomes the piece that `lands` names, if any.
 */
import { hash, mix, shift, smooth } from "theater/maths.js";
import { IDLE_PERIOD } from "theater/shared.js";
import { pieceOf } from "theater/stage/builds.js";
import { place, STILL } from "theater/stage/display.js";

/** The seconds in which the weather changes, when the backdrop stays. */
const FADE = 1.2;
/** How much of the moonlight a backdrop gets if it is already painted as night. */
const ALREADY_MOONLIT = 0.45;
/** How much of a rainy day's gloom gets into a room. */
const GLOOM_INDOORS = 0.4;
/** How far the clouds are let down on their strings as the rain begins. */
const CLOUD_DROP = 180;
/** The drops start between these sides. */
const [LEFT, RIGHT] = [320, 1760];
/** How far the wind carries a drop to the left, for each unit that it falls. The drops are drawn at this slant. */
const SLANT = 0.21;
/** The part of its cycle for which a drop falls. For the rest it has landed. */
const FALLING = 0.88;
/** A step that spreads any run of neighbouring drops evenly over their cycle, so that no shot is without rain. */
const GOLDEN = 0.618;
/** Each of these is a cluster of thin dashes, so that a few items make a downpour. @type {Shower} */
const DISTANT = { piece: "dashes", count: 32, falls: 4, top: 230, ground: [740, 790] };
/** @type {Shower} */
const BEHIND = { piece: "drop", count: 21, falls: 5, top: 230, ground: [730, 775], lands: "splash" };
/** These start below most faces, where a drop would pass for a tear. @type {Shower} */
const IN_FRONT = { piece: "near-drop", count: 7, falls: 8, top: 650, ground: [845, 870], lands: "splash" };

/** Find how much night and rain there is. @param {Moment} moment @returns {Weather} */
export function weatherAt({ timeline, t }) {
  const now = timeline.at(t, "scene");
  if (!now) return { night: 0, rain: 0 };
  const clips = timeline.track("scene");
  const last = clips[clips.indexOf(now) - 1];
  const [from, to] = [last?.backdrop === now.backdrop ? last : now, now]
    .map((clip) => timeline.play.scenes.find(({ name }) => name === clip.name));
  /** @param {keyof Weather} kind */
  const amount = (kind) => mix(from?.[kind] ? 1 : 0, to?.[kind] ? 1 : 0, smooth((t - now.t) / FADE));
  return { night: amount("night"), rain: amount("rain") };
}

/**
 * Find how much of a backdrop's piece shows, from 0 to 1. Its name says which weather it belongs to, if any.
 * @param {string} piece
 * @param {Weather} weather
 */
export function opacityIn(piece, { night, rain }) {
  if (piece === "night" || piece === "night-sky") return night;
  if (piece === "rain") return rain;
  return piece === "day" ? 1 - Math.max(night, rain) : 1;
}

/**
 * Make the items of the washes that lie over the set. A dry day has none, and does not ask for their art.
 * @param {Moment} moment
 * @param {Cutout} backdrop
 */
export function washesAt(moment, backdrop) {
  const { night, rain } = weatherAt(moment);
  if (!night && !rain) return [];
  /** @type {(piece: string, opacity: number) => Item[]} */
  const wash = (piece, opacity) => place("weather", moment.art.theatre("weather"), STILL, { only: [piece], opacity });
  if (backdrop.marks.indoors) {
    return [...wash("overcast", rain * (1 - night) * GLOOM_INDOORS), ...wash("lamplight", night)];
  }
  return [
    ...wash("overcast", rain * (1 - night)),
    ...wash("puddles", rain),
    ...wash("moonlight", night * (backdrop.marks.moonlit ? ALREADY_MOONLIT : 1)),
  ];
}

/** Find how much rain falls on the stage itself, from 0 to 1. @param {Moment} moment */
function rainOnStage(moment) {
  const { timeline, art, t } = moment;
  const { rain } = weatherAt(moment);
  return rain && art.backdrop(timeline.at(t, "scene")?.backdrop ?? null).marks.indoors ? 0 : rain;
}

/** Make the items of the clouds, and of the rain that falls behind the puppets. @param {Moment} moment */
export function rainBehind(moment) {
  const rain = rainOnStage(moment);
  if (!rain) return [];
  const hung = shift(0, moment.calm ? 0 : Math.round((rain - 1) * CLOUD_DROP));
  const clouds = place("weather", moment.art.theatre("weather"), hung, { only: ["clouds"], opacity: rain });
  return [...drops(moment, DISTANT, rain), ...drops(moment, BEHIND, rain), ...clouds];
}

/**
 * Make the items of the rain that falls in front of the puppets. Calm rain has none, as a drop could rest on a face.
 * @param {Moment} moment
 */
export function rainInFront(moment) {
  const rain = rainOnStage(moment);
  return rain && !moment.calm ? drops(moment, IN_FRONT, rain) : [];
}

/**
 * Make the items of a shower's drops. They move by whole units and never turn, which is the cheapest to film.
 * @param {Moment} moment
 * @param {Shower} shower
 * @param {number} opacity
 */
function drops({ art, idle, calm }, { piece, count, falls, top, ground, lands }, opacity) {
  const weather = art.theatre("weather");
  const cycles = calm ? 0 : idle / IDLE_PERIOD * falls;
  return Array.from({ length: count }, (_, index) => {
    const key = `rain/${piece}/${index}`;
    const phase = cycles + index * GOLDEN + hash(`${key}/phase`) * 0.12;
    const progress = (phase - Math.floor(phase)) / FALLING;
    const fallen = (mix(...ground, hash(`${key}/ground`)) - top) * Math.min(progress, 1);
    const x = mix(LEFT, RIGHT, (index + hash(key)) / count) - fallen * SLANT;
    const shown = progress < 1 ? piece : lands;
    if (!shown) return [];
    const [pivotX, pivotY] = pieceOf(weather, shown)?.pivot ?? [0, 0];
    const at = shift(Math.round(x - pivotX), Math.round(top + fallen - pivotY));
    return place(key, weather, at, { only: [shown], opacity });
  }).flat();
}
