/**
 * Choose the physique, stance and face of a person of the present day, on top of the traits that every person has.
 *
 * @import { Play } from "theater/shared.js"
 * @typedef {ReturnType<typeof cast>} Person
 */
import { grown, PHYSIQUES } from "theater/art/made/people/physiques.js";
import { madeBefore, pickerOf, traitsOf } from "theater/art/made/traits.js";

/** A colour of hair that is too near that of a tanned skin. */
const MOUSY = "#7a5a3a";
const DARK_SKINS = ["#a8693f", "#8a5638"];
/** The hair that stands in for a style that an office would frown on. @type {Record<string, string>} */
const GROOMED = { spiky: "receding", bowl: "parted", curly: "receding" };

/** The clothes that stand in for those that do not suit an age. @type {Record<string, string>[]} */
const [ELDERLY, CHILDISH] = [{ "t-shirt": "cardigan", hoodie: "cardigan", jacket: "cardigan", dress: "cardigan" }, {
  cardigan: "t-shirt",
}];

/** List the physiques that suit a look. @type {(is: Record<string, boolean>) => (keyof typeof PHYSIQUES)[]} */
function physiquesFor(is) {
  if (is.young) return ["child"];
  if (is.stout) return is.woman ? ["buxom", "pear"] : ["paunch"];
  if (is.strong) return ["barrel"];
  if (is.old) return ["stooped"];
  if (is.tall) return is.woman ? ["willowy"] : ["lanky"];
  if (is.woman) return is.suit || is.uniform ? ["waisted", "buxom"] : ["waisted", "pear", "buxom", "willowy"];
  if (!is.man) return ["lanky", "squat", "willowy"];
  return is.suit || is.uniform ? ["barrel", "paunch", "lanky"] : ["barrel", "paunch", "lanky", "squat"];
}

/** List what the far arm may be doing, for a look. @param {Record<string, boolean>} is */
function stancesFor(is) {
  if (is["lab-coat"] || is.chef || (is.suit && is.woman)) return ["carrying", "pocket"];
  if (is.spacesuit || is.uniform) return ["hip", "loose"];
  if (is.overalls) return ["loose", "pocket"];
  return is.old ? ["pocket", "tummy"] : ["hip", "pocket", "tummy", "loose"];
}

/**
 * Choose how one person stands and looks, and count each choice in `used`.
 * @param {Pick<Play, "puppets">} play
 * @param {string} id
 * @param {Map<unknown, number>} used
 */
function cast(play, id, used) {
  const [traits, pick] = [traitsOf(play, id), pickerOf(id, used)];
  const is = Object.fromEntries(play.puppets[id].look.map((word) => [word, true]));
  const shape = pick("physique", physiquesFor(is));
  const base = PHYSIQUES[shape];
  const plump = is.stout && shape !== "paunch" ? 1.2 : 1;
  // The tallest hat must stay inside the picture.
  const rise = Math.min(is.tall ? 44 : pick("height", [0, -12, 8]), base.head[1] - 146 * base.head[2]);
  const swarthy = DARK_SKINS.includes(traits.skin);
  const hair = () => {
    if (is.old && is.woman) return pick("old hair", ["perm", "bun"]);
    if (is.old) return is["lab-coat"] ? "wild" : pick("old hair", ["fringe", "receding"]);
    if (is.young) return pick("young hair", is.woman ? ["bunches", "topknot", "curls"] : ["spiky", "curly", "bowl"]);
    return is.suit && GROOMED[traits.hair] || traits.hair;
  };
  const face = () => {
    if (is.young) return "round";
    if (["paunch", "buxom"].includes(shape)) return is.woman ? "round" : pick("jaw", ["pear", "round"]);
    if (is.woman) return pick("jaw", ["heart", "round", "oval"]);
    return shape === "barrel" ? "square" : pick("jaw", shape === "squat" ? ["pear", "oval"] : ["long", "oval"]);
  };
  const [above, below] = is.spacesuit && base.girth < 30 ? [1.14, 1.45] : [is.suit && shape === "lanky" ? 1.16 : 1, 1];
  return {
    ...traits,
    young: is.young,
    shape,
    physique: grown(base, rise, is.strong ? 1.14 : above * Math.sqrt(plump), Math.max(below, plump)),
    stance: pick("stance", stancesFor(is)),
    hair: hair(),
    hairColour: swarthy && !is.old
      ? pick("dark hair", ["#33262c", "#452c26"])
      : traits.hairColour.replace(MOUSY, "#5e4230"),
    swarthy,
    face: face(),
    nose: is.young ? "button" : traits.nose,
    eyes: is.young ? "wide" : traits.eyes,
    brows: is.young ? "arched" : pick("brows", ["arched", "quizzical", "level", "anxious"]),
    mouth: is.young ? "gappy" : is.uniform ? "set" : pick("mouth", ["smile", "smirk", "pursed", "grin", "wry"]),
    lipstick: is.woman && !is.young && !is.uniform && pick("lipstick", [true, false]),
    whiskers: is.chef && is.man && !is.young && !is.beard ? "handlebar" : traits.whiskers,
    outfit: (is.old ? ELDERLY : is.young ? CHILDISH : {})[traits.outfit] ?? traits.outfit,
  };
}

/**
 * Choose how a person of the present day stands and looks, so that it differs from those before it in the play.
 * @param {Pick<Play, "puppets">} play
 * @param {string} id
 */
export function personOf(play, id) {
  const used = new Map();
  for (const other of madeBefore(play, id)) if (traitsOf(play, other).dress) cast(play, other, used);
  return cast(play, id, used);
}
