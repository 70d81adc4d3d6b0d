/**
 * Every cutout that one play needs, baked and decoded before its first frame.
 *
 * @import { Cutout, Fit } from "theater/art/cutouts.js"
 * @import { Needs } from "theater/art/needs.js"
 * @import { Play } from "theater/timeline.js"
 * @typedef {{puppet: (id: string, pose?: string) => Cutout, prop: (id: string, state: string | null) => Cutout,
 *   backdrop: (name: string | null) => Cutout, house: (name: string) => Cutout,
 *   measure: (text: string, font: string) => number, undrawable: string[]}} Kit
 */
import { kerningOf } from "theater/painter.js";
import { COURT } from "theater/timeline.js";
import { readCutout, svgBlob } from "theater/art/cutouts.js";
import { print, sheet } from "theater/art/paper.js";
import { madeParcel } from "theater/art/made/parcel.js";
import { madePuppet } from "theater/art/made/puppet.js";

/** @type {Record<string, Fit>} */
const FITS = {
  puppet: { width: 340, height: 410, finish: "cut" },
  prop: { width: 150, height: 150, finish: "cut" },
  backdrop: { width: 1920, height: 780, cover: true, finish: "layer" },
  house: { width: 1920, height: 1080, finish: "house" },
};
/** @type {Map<string, Promise<Cutout>>} A name stands for one picture, so the posters on a page share theirs. */
const CUT = new Map();
const HOUSE = ["boards", "curtain", "proscenium", "box", "light", "marks", "placard"];
const FONTS = ['1px "Patrick Hand"', '1px "IM Fell English"'];

/**
 * @param {Play} play
 * @param {(name: string) => Promise<Blob>} fetchPicture
 * @param {number} density Screen pixels to a unit of the stage.
 * @param {object} [options]
 * @param {(kit: Kit) => void} [options.onHouse] Called early, when the kit has the house and the court and nothing else.
 * @param {() => Needs | undefined} [options.needs] All that will be drawn, if that is known by then.
 * @param {boolean} [options.filming] The compositor takes pixels as they are, and needs no images.
 * @returns {Promise<Kit>}
 */
export async function loadKit(play, fetchPicture, density, { onHouse, needs, filming } = {}) {
  /** @type {string[]} */
  const undrawable = [];
  /** @type {Map<string, Cutout>} */
  const cutouts = new Map();

  /** @type {(kind: string, key: string, name: string | null, plain?: () => Blob | Promise<Blob>) => Promise<void>} */
  async function load(kind, key, name, plain) {
    // Puppets are turned and scaled all the time, and blur unless they have pixels to spare.
    const pixels = kind === "puppet" || kind === "prop" ? Math.max(density, Math.min(density, 1) * 1.3) : density;
    const fallBack = async (/** @type {unknown} */ error) => {
      if (!plain) throw error;
      if (name) undrawable.push(name);
      return readCutout(await plain(), FITS[kind], pixels);
    };
    const known = `${kind}/${name}/${pixels}`;
    const cutting = name
      ? CUT.get(known) ?? fetchPicture(name).then((blob) => readCutout(blob, FITS[kind], pixels))
      : Promise.reject();
    if (name) CUT.set(known, cutting);
    const cutout = await cutting.catch(fallBack);
    if (!filming) await Promise.all(cutout.pieces.map(({ sprite }) => print(sprite)));
    cutouts.set(`${kind}/${key}`, cutout);
  }

  const all = play.scenes.map((scene) => scene.backdrop);
  /** @type {(key: string, otherwise: string) => Cutout} */
  const find = (key, otherwise) => /** @type {Cutout} */ (cutouts.get(key) ?? cutouts.get(otherwise));
  const ruler = sheet(1, 1);
  /** @type {Kit} */
  const kit = {
    puppet: (id, pose = "") => find(`puppet/${id}/${pose}`, `puppet/${id}/`),
    prop: (id, state) => find(`prop/${id}/${state ?? ""}`, `prop/${id}/`),
    backdrop: (name) => find(`backdrop/${name ?? ""}`, `backdrop/${all[0] ?? ""}`),
    house: (name) => find(`house/${name}`, ""),
    measure: (text, font) =>
      Object.assign(ruler, { font, fontKerning: kerningOf([text]), textRendering: "geometricPrecision" })
        .measureText(text).width,
    undrawable,
  };

  /** @type {(id: string) => Promise<void>[]} */
  const puppet = (id) =>
    Object.entries({ ...play.puppets[id].poses, "": play.puppets[id].art })
      .map(([pose, name]) => load("puppet", `${id}/${pose}`, name, () => svgBlob(madePuppet(play, id))));
  const court = play.roles[COURT]?.puppets ?? [];
  await Promise.all([
    ...FONTS.map((font) => document.fonts.load(font, "A\u0100")),
    ...HOUSE.map((name) => load("house", name, `stock:${name}`)),
    ...court.flatMap(puppet),
  ]);
  onHouse?.(kit);
  const needed = needs?.();
  const backdrops = [...new Set(needed?.backdrops.map((name) => all.includes(name) ? name : all[0]) ?? all)];
  if (!backdrops.length || (!filming && !backdrops.includes(all[0]))) backdrops.push(all[0]);
  await Promise.all([
    ...backdrops.map((name) => load("backdrop", name ?? "", name, () => fetchPicture("stock:parlour"))),
    ...[...new Set(needed?.puppets ?? Object.keys(play.puppets))].filter((id) => id && !court.includes(id)).flatMap(
      puppet,
    ),
    ...Object.entries(play.props).flatMap(([id, { art, states }]) =>
      Object.entries({ ...states, "": art })
        .map(([state, name]) => load("prop", `${id}/${state}`, name || art, () => svgBlob(madeParcel(id))))
    ),
  ]);
  return kit;
}
