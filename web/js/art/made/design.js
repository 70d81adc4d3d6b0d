/**
 * Work out what a creature is asked to look like. A creature is any made puppet that is not a person.
 *
 * @import { Colour, Look, Play } from "theater/shared.js"
 * @typedef {{id: string, name: string, is: (word: Look) => boolean}} Part
 * @typedef {object} Design
 * @property {string} id
 * @property {Part[]} company All the play's creatures of its kind, itself among them.
 * @property {string} name The name that the audience knows it by.
 * @property {Look} kind
 * @property {(word: Look) => boolean} is Says whether its look has a word.
 * @property {string | undefined} colour The colour that its look names, as `#rrggbb`.
 * @property {<T>(trait: string, choices: T[]) => T} pick Chooses, so that creatures of one kind in a play differ.
 */
import { hash } from "theater/maths.js";
import { KINDS } from "theater/shared.js";

/** Where a made puppet's feet are in its picture, which is 440 by 520. */
export const [MIDDLE, FLOOR] = [220, 505];

/** The paint for each colour that a look can name. @type {Record<Colour, string>} */
const PAINTS = {
  red: "#b8402f",
  orange: "#d9803a",
  yellow: "#e6bd4c",
  green: "#6f8f4c",
  blue: "#4f74a8",
  purple: "#7c4a80",
  pink: "#e3949a",
  brown: "#8a5a34",
  black: "#443c4c",
  white: "#f3ecdc",
  grey: "#97949c",
  silver: "#b9c4c8",
  gold: "#dba540",
};

/** Find the paint for the first colour in a look. @param {Look[]} look @returns {string | undefined} */
export const colourOf = (look) => look.map((word) => PAINTS[/** @type {Colour} */ (word)]).find(Boolean);

/**
 * Find what kind of creature a look describes, or nothing for a person. A plain `thing` gives way to any other kind.
 * @param {Look[]} look
 */
export function kindOf(look) {
  const kinds = look.filter((word) => KINDS.includes(word));
  return kinds.find((kind) => kind !== "thing") ?? kinds.at(0);
}

/** Name the hat that a creature wears if its look has `hat`. @param {Design} design */
export const everydayHat = ({ is, pick }) => is("woman") ? "bonnet" : pick("hat", ["bowler", "top", "brim"]);

/**
 * Turn a list round, so that it starts at a place that depends only on the seed.
 * @type {<T>(list: T[], seed: string) => T[]}
 */
export function turnedRound(list, seed) {
  const first = Math.floor(hash(seed) * list.length);
  return [...list.slice(first), ...list.slice(0, first)];
}

/**
 * Make the design of one of a play's creatures.
 * @param {Pick<Play, "puppets">} play
 * @param {string} id
 * @param {Look} kind
 * @returns {Design}
 */
export function designOf({ puppets }, id, kind) {
  const alike = Object.keys(puppets).filter((other) => kindOf(puppets[other].look) === kind);
  const { name, look } = puppets[id];
  return {
    id,
    company: alike.map((other) => ({
      id: other,
      name: puppets[other].name,
      is: (word) => puppets[other].look.includes(word),
    })),
    name,
    kind,
    is: (word) => look.includes(word),
    colour: colourOf(look),
    pick: (trait, choices) => turnedRound(choices, `${trait}/${alike[0]}`)[alike.indexOf(id) % choices.length],
  };
}
