/**
 * Choose what a made person looks like. Its name decides, among the choices that the play's other puppets have had
 * least.
 *
 * @import { Dress, Look, Play } from "theater/shared.js"
 * @typedef {{head: number, size: number, shoulder: number, waist: number, hip: number, legs: number}} Build
 *   The height of the head's middle and its scale; half the body's width at three places; where the legs begin.
 * @typedef {ReturnType<typeof choose>} Traits
 */
import { channels } from "theater/art/made/brush.js";
import { colourOf, kindOf, turnedRound } from "theater/art/made/design.js";

/** @type {Build[]} */
const BUILDS = [
  { head: 150, size: 0.96, shoulder: 42, waist: 36, hip: 42, legs: 372 },
  { head: 168, size: 1.04, shoulder: 62, waist: 94, hip: 84, legs: 436 },
  { head: 156, size: 1, shoulder: 82, waist: 70, hip: 52, legs: 394 },
  { head: 224, size: 1.02, shoulder: 44, waist: 48, hip: 52, legs: 442 },
  { head: 178, size: 0.98, shoulder: 46, waist: 62, hip: 88, legs: 428 },
  { head: 198, size: 1.08, shoulder: 72, waist: 74, hip: 72, legs: 446 },
  { head: 166, size: 1, shoulder: 54, waist: 48, hip: 56, legs: 398 },
];
const CHILD = { head: 276, size: 0.92, shoulder: 36, waist: 38, hip: 42, legs: 454 };
const CLOTHS = [
  "#b8402f",
  "#2f7a80",
  "#d99a2b",
  "#3f4f8c",
  "#6f8f4c",
  "#7c3a66",
  "#d9837c",
  "#7d93ad",
  "#8a5a34",
  "#3f6b4f",
  "#c8643c",
  "#4d4456",
];
const SKINS = ["#f3c3a0", "#f0b48c", "#e2a678", "#c68a5a", "#a8693f", "#8a5638", "#f6d2b4"];
const HAIRS = ["#4a2f26", "#b5552b", "#2e2228", "#d9a441", "#8c3f22", "#7a5a3a"];
const STYLES = {
  woman: { hair: ["bun", "long", "curls", "bob", "braid", "topknot"], outfit: ["frock", "gown", "shawl", "pinafore"] },
  man: {
    hair: ["parted", "curly", "fringe", "spiky", "quiff", "bowl"],
    outfit: ["coat", "braces", "tunic", "waistcoat"],
  },
};

/** The everyday clothes of the present day. */
const WARDROBE = {
  woman: ["dress", "cardigan", "hoodie", "t-shirt", "jumper", "jacket"],
  man: ["t-shirt", "hoodie", "jumper", "jacket", "cardigan"],
};
/**
 * The hat that goes with each dress. Plain `modern` is last, so that any other word wins.
 * @type {Record<Dress, string>}
 */
const DRESS_HATS = {
  spacesuit: "bubble",
  chef: "toque",
  uniform: "peaked",
  "lab-coat": "",
  overalls: "",
  suit: "",
  modern: "",
};
/** The hair that would show through a hat of the present day. */
const HIGH_HAIR = ["spiky", "quiff", "topknot"];

/**
 * Alter a build to be as tall, stout or strong as a look says.
 * @type {(build: Build, is: Record<string, boolean>) => Build}
 */
function altered(build, is) {
  const grown = is.young ? 0.72 : 1;
  return {
    ...build,
    ...is.tall && (is.young ? { head: 232, legs: 418 } : { head: 130, size: 0.9, legs: is.stout ? 392 : 352 }),
    ...is.tall && { shoulder: 46 * grown, waist: 40, hip: 44 },
    ...is.stout && !is.tall && !is.young && { legs: Math.max(build.legs, 436) },
    ...is.strong && { waist: 62 * grown, hip: 54 * grown },
    ...is.stout && { shoulder: 66 * grown, waist: 98 * grown, hip: 86 * grown },
    ...is.strong && { shoulder: 92 * grown },
  };
}

/** Read the green of a colour, which is most of how light it looks. @param {string} colour */
const green = (colour) => channels(colour)[1];

/**
 * Make the function with which a puppet chooses what has been chosen least, and counts its choice in `used`.
 * @type {(name: string, used: Map<unknown, number>) => <T>(trait: string, choices: T[]) => T}
 */
export const pickerOf = (name, used) => (trait, choices) => {
  /** @param {unknown} choice */
  const key = (choice) => `${trait}/${JSON.stringify(choice)}`;
  const chosen = turnedRound(choices, `${trait}/${name}`)
    .reduce((best, choice) => (used.get(key(choice)) ?? 0) < (used.get(key(best)) ?? 0) ? choice : best);
  used.set(key(chosen), (used.get(key(chosen)) ?? 0) + 1);
  return chosen;
};

/**
 * Choose one puppet's traits, and count each choice in `used`.
 * @param {string} name
 * @param {Look[]} look
 * @param {Map<unknown, number>} used
 */
function choose(name, look, used) {
  const pick = pickerOf(name, used);
  const is = Object.fromEntries(look.map((word) => [word, true]));
  const styles = STYLES[is.woman ? "woman" : "man"];
  const dress = /** @type {Dress[]} */ (Object.keys(DRESS_HATS)).find((word) => is[word]);
  const shaves = dress ? ["none", "shaven", "walrus"] : ["none", "shaven", "walrus", "handlebar", "chops", "beard"];
  const whiskers = is.man && !is.young ? shaves : ["none"];
  const hatted = dress && (DRESS_HATS[dress] || is.hat || is.helmet);
  const outfits = dress ? WARDROBE[is.woman ? "woman" : "man"] : styles.outfit;
  const hat = () => {
    if (is.crown) return "crown";
    if (dress && DRESS_HATS[dress]) return DRESS_HATS[dress];
    if (is.helmet) return dress ? "hard" : "helmet";
    if (!is.hat) return "none";
    if (dress) return dress === "suit" ? "bowler" : pick("hat", ["cap", "woolly"]);
    return is.woman ? "bonnet" : pick("hat", ["brim", "top", "bowler"]);
  };
  const [cloth, skin] = [colourOf(look) ?? pick("cloth", CLOTHS), pick("skin", SKINS)];
  return {
    woman: is.woman,
    old: is.old,
    strong: is.strong,
    build: altered(
      is.young ? CHILD : pick("build", is.woman ? BUILDS.filter(({ shoulder }) => shoulder < 70) : BUILDS),
      is,
    ),
    dress,
    colour: colourOf(look),
    cloth,
    trim: pick("trim", CLOTHS.filter((other) => other !== cloth)),
    skin,
    hairColour: is.old
      ? "#ded8cc"
      : pick("hair colour", HAIRS.filter((hair) => Math.abs(green(hair) - green(skin)) > 45)),
    hair: is.old && !is.woman
      ? "fringe"
      : pick("hair", styles.hair.filter((hair) => !hatted || !HIGH_HAIR.includes(hair))),
    outfit: is.robe ? "robe" : pick("outfit", outfits),
    pattern: pick("pattern", ["plain", "stripes", "spots", "check"]),
    face: pick("face", ["round", "long", "square", "pointed", "pear"]),
    nose: pick(
      "nose",
      is.woman || is.young ? ["button", "snub", "sharp"] : ["button", "long", "hook", "bulb", "snub"],
    ),
    eyes: pick("eyes", ["wide", "level", "sleepy", "stern"]),
    whiskers: is.beard ? "beard" : pick("whiskers", whiskers),
    hat: hat(),
    spectacles: is.spectacles,
    apron: is.apron,
    wings: is.wings,
  };
}

/**
 * List the made people who come before a puppet in its play.
 * @type {(play: Pick<Play, "puppets">, puppet: string) => string[]}
 */
export const madeBefore = ({ puppets }, puppet) =>
  Object.keys(puppets).slice(0, Object.keys(puppets).indexOf(puppet)).filter((other) => {
    const { art, look, counts_as_made: counts } = puppets[other];
    return (counts ?? !art) && !kindOf(look);
  });

/**
 * Choose a puppet's traits, so that it differs from the made puppets that come before it in the play.
 * @param {Pick<Play, "puppets">} play
 * @param {string} puppet
 */
export function traitsOf(play, puppet) {
  const used = new Map();
  for (const other of madeBefore(play, puppet)) choose(other, play.puppets[other].look, used);
  return choose(puppet, play.puppets[puppet].look, used);
}
