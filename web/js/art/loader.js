/**
 * Load every cutout that one play needs, baked and decoded before its first frame.
 *
 * @import { Play } from "theater/shared.js"
 * @import { Cutout, Fit } from "theater/art/cutouts.js"
 * @import { Needs } from "theater/art/needs.js"
 * @typedef {{puppet: (id: string, pose?: string) => Cutout, prop: (id: string, state: string | null) => Cutout,
 *   backdrop: (name: string | null) => Cutout, theatre: (name: string) => Cutout,
 *   measure: (text: string, font: string) => number, undrawable: string[]}} Art
 *   A play's cutouts, by name. `measure` gives the width of text, and `undrawable` names the pictures that could not be
 *   read and have stand-ins.
 */
import { COURT, DEFAULT_BACKDROP, THEATRE_ART } from "theater/shared.js";
import { readCutout, svgBlob } from "theater/art/cutouts.js";
import { loadFonts, textMeasurer } from "theater/art/fonts.js";
import { madeParcel } from "theater/art/made/parcel.js";
import { madePuppet } from "theater/art/made/puppet.js";
import { prepareImage } from "theater/art/paper.js";

/** The size and the finish of each kind of picture. @type {Record<string, Fit>} */
const FITS = {
  puppet: { width: 340, height: 410, finish: "cut" },
  prop: { width: 150, height: 150, finish: "cut" },
  backdrop: { width: 1920, height: 780, cover: true, finish: "layer" },
  theatre: { width: 1920, height: 1080, finish: "house" },
};
/**
 * The cutouts made so far. A name stands for one picture, so the posters on a page share theirs.
 * @type {Map<string, Promise<Cutout>>} A name stands for one picture, so the posters on a page share theirs.
 */
const cache = new Map();
/** The pictures of the theatre itself. The default backdrop is cut out only for a scene that needs it. */
const THEATRE = THEATRE_ART.filter((name) => `stock:${name}` !== DEFAULT_BACKDROP);

/**
 * Fetch and cut out a play's pictures. A puppet, prop or backdrop that has none, or a broken one, gets a stand-in.
 * @param {Play} play
 * @param {(name: string) => Promise<Blob>} fetchPicture
 * @param {number} density Screen pixels to a unit of the stage.
 * @param {object} [options]
 * @param {(art: Art) => void} [options.onTheatre] Called early, when the art has the theatre and the court and nothing
 *   else.
 * @param {() => Needs | undefined} [options.needs] All that will be drawn, if that is known by then.
 * @param {boolean} [options.filming] The compositor takes pixels as they are, and needs no images.
 * @returns {Promise<Art>}
 */
export async function loadArt(play, fetchPicture, density, { onTheatre, needs, filming } = {}) {
  /** @type {string[]} */
  const undrawable = [];
  /** @type {Map<string, Cutout>} */
  const cutouts = new Map();

  /** @type {(kind: string, key: string, name: string | null, standIn?: () => Blob | Promise<Blob>) => Promise<void>} */
  async function load(kind, key, name, standIn) {
    // Puppets are turned and scaled all the time, and blur unless they have pixels to spare.
    const pixels = kind === "puppet" || kind === "prop" ? Math.max(density, Math.min(density, 1) * 1.3) : density;
    const fallBack = async (/** @type {unknown} */ error) => {
      if (!standIn) throw error;
      if (name) undrawable.push(name);
      return readCutout(await standIn(), FITS[kind], pixels);
    };
    const known = `${kind}/${name}/${pixels}`;
    const cutting = name
      ? cache.get(known) ?? fetchPicture(name).then((blob) => readCutout(blob, FITS[kind], pixels))
      : Promise.reject();
    if (name) cache.set(known, cutting);
    const cutout = await cutting.catch(fallBack);
    if (!filming) await Promise.all(cutout.pieces.map(({ sprite }) => prepareImage(sprite)));
    cutouts.set(`${kind}/${key}`, cutout);
  }

  const sceneBackdrops = play.scenes.map((scene) => scene.backdrop);
  /** @type {(key: string, otherwise: string) => Cutout} */
  const find = (key, otherwise) => /** @type {Cutout} */ (cutouts.get(key) ?? cutouts.get(otherwise));
  /** @type {Art} */
  const art = {
    puppet: (id, pose = "") => find(`puppet/${id}/${pose}`, `puppet/${id}/`),
    prop: (id, state) => find(`prop/${id}/${state ?? ""}`, `prop/${id}/`),
    backdrop: (name) => find(`backdrop/${name ?? ""}`, `backdrop/${sceneBackdrops[0] ?? ""}`),
    theatre: (name) => find(`theatre/${name}`, ""),
    measure: textMeasurer(),
    undrawable,
  };

  /** @type {(id: string) => Promise<void>[]} */
  const puppet = (id) =>
    Object.entries({ ...play.puppets[id].poses, "": play.puppets[id].art })
      .map(([pose, name]) => load("puppet", `${id}/${pose}`, name, () => svgBlob(madePuppet(play, id))));
  const court = play.roles[COURT]?.puppets ?? [];
  await Promise.all([
    loadFonts(),
    ...THEATRE.map((name) => load("theatre", name, `stock:${name}`)),
    ...court.flatMap(puppet),
  ]);
  onTheatre?.(art);
  const needed = needs?.();
  const backdrops = [
    ...new Set(
      needed?.backdrops.map((name) => sceneBackdrops.includes(name) ? name : sceneBackdrops[0]) ?? sceneBackdrops,
    ),
  ];
  if (!backdrops.length || (!filming && !backdrops.includes(sceneBackdrops[0]))) backdrops.push(sceneBackdrops[0]);
  await Promise.all([
    ...backdrops.map((name) => load("backdrop", name ?? "", name, () => fetchPicture(DEFAULT_BACKDROP))),
    ...[...new Set(needed?.puppets ?? Object.keys(play.puppets))].filter((id) => id && !court.includes(id)).flatMap(
      puppet,
    ),
    ...Object.entries(play.props).flatMap(([id, prop]) =>
      Object.entries({ ...prop.states, "": prop.art })
        .map(([state, name]) => load("prop", `${id}/${state}`, name || prop.art, () => svgBlob(madeParcel(id))))
    ),
  ]);
  return art;
}
