/**
 * Draw a paper puppet for each critic, made as a play's are.
 *
 * @import { Look } from "theater/shared.js"
 */
import { madePuppet } from "theater/art/made/puppet.js";
import { make } from "theater/page/dom.js";

/** How each critic looks, in the order in which they sit. @type {Look[][]} */
const LOOKS = [
  ["woman", "spectacles"],
  ["man"],
  ["woman", "old"],
  ["man", "hat"],
  ["woman"],
  ["man", "old"],
  ["woman", "hat"],
];

/**
 * Make a portrait of each critic. One that was lost has crosses for eyes.
 * @param {{name: string, lost: string | null}[]} critics
 */
export function portraits(critics) {
  const made = critics.map(({ name }, place) => {
    return [name, { name, art: null, poses: {}, look: LOOKS[place], pitch: null }];
  });
  const play = { puppets: Object.fromEntries(made) };
  return critics.map(({ name, lost }) => {
    const hidden = ["mouth", "lids", "eyes-", ...lost ? [] : ["dead"]].map((piece) => `[data-piece^="${piece}"]`);
    const svg = madePuppet(play, name).replace("</svg>", `<style>${hidden}{display:none}</style></svg>`);
    const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    return make("div", "portrait", Object.assign(new Image(), { src, alt: "" }));
  });
}
