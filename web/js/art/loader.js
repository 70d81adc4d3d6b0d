/**
 * Load the cutouts that one play needs: each at the screen's resolution, and again at a higher one for near shots.
 *
 * @import { Play } from "theater/shared.js"
 * @import { Cutout, Fit } from "theater/art/cutouts.js"
 * @import { Needs } from "theater/art/needs.js"
 *
 * @typedef {object} Art A play's cutouts, by name.
 * @property {(id: string, pose?: string) => Cutout} puppet
 * @property {(id: string, state: string | null) => Cutout} prop
 * @property {(name: string | null) => Cutout} backdrop
 * @property {(name: string) => Cutout} theatre
 * @property {(text: string, font: string) => number} measure Gives the width of some text.
 * @property {string[]} undrawable The names of the pictures that could not be read, and have stand-ins.
 * @property {Art} near The same cutouts with more pixels. Asking for one has it baked, and until it is ready the
 *   ordinary one is given.
 * @property {(needs: Needs) => Promise<void>} prepare Bakes these cutouts ahead of their use.
 * @property {<T>(draw: () => T) => Promise<T>} sharp Calls `draw` until every cutout that it asks for is ready, and
 *   gives its last result.
 *
 * @typedef {{kind: string, name: string | null, standIn?: () => Blob | Promise<Blob>}} Source
 *   What a cutout is made from: a picture, and what to use if that is missing or broken.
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
/** How many times the resolution near cutouts have, unless the caller says: enough for a close-up in 16:9. */
const CLOSE_UP = 2.4;
/** Near scenery has at most this many times the resolution. It is large, and nobody looks at it in a close-up. */
const SCENERY_CLOSENESS = 2;
/** The most pixels to a unit that near scenery, and a near puppet or prop, are raised to. */
const [DENSEST_SCENERY, DENSEST_PUPPET] = [3, 6];
/**
 * The cutouts made so far. A name stands for one picture, so the posters on a page share theirs.
 * @type {Map<string, Promise<Cutout>>}
 */
const cache = new Map();
/** The pictures of the theatre itself. The default backdrop is cut out only for a scene that needs it. */
const THEATRE = THEATRE_ART.filter((name) => `stock:${name}` !== DEFAULT_BACKDROP);

/**
 * Choose how many pixels to a unit a kind of picture is baked at.
 * @param {string} kind
 * @param {number} density Screen pixels to a unit of the stage, in the wide shot.
 * @param {number} closeness
 */
function densityFor(kind, density, closeness) {
  if (kind === "backdrop" || kind === "theatre") {
    return Math.max(density, Math.min(density * Math.min(closeness, SCENERY_CLOSENESS), DENSEST_SCENERY));
  }
  // Puppets are turned and scaled all the time, and blur unless they have pixels to spare.
  return Math.max(density, Math.min(density, 1) * 1.3, Math.min(density * closeness, DENSEST_PUPPET));
}

/**
 * List every cutout that a play can show, by keys such as `puppet/lion/roar`.
 * @param {Play} play
 * @param {(name: string) => Promise<Blob>} fetchPicture
 */
function sourcesOf(play, fetchPicture) {
  /** @type {Map<string, Source>} */
  const sources = new Map();
  for (const name of THEATRE) sources.set(`theatre/${name}`, { kind: "theatre", name: `stock:${name}` });
  for (const name of play.scenes.length ? play.scenes.map((scene) => scene.backdrop) : [null]) {
    sources.set(`backdrop/${name ?? ""}`, { kind: "backdrop", name, standIn: () => fetchPicture(DEFAULT_BACKDROP) });
  }
  for (const [id, { poses, art }] of Object.entries(play.puppets)) {
    for (const [pose, name] of Object.entries({ ...poses, "": art })) {
      sources.set(`puppet/${id}/${pose}`, { kind: "puppet", name, standIn: () => svgBlob(madePuppet(play, id)) });
    }
  }
  for (const [id, { states, art }] of Object.entries(play.props)) {
    for (const [state, name] of Object.entries({ ...states, "": art })) {
      sources.set(`prop/${id}/${state}`, { kind: "prop", name: name || art, standIn: () => svgBlob(madeParcel(id)) });
    }
  }
  return sources;
}

/**
 * Fetch and cut out a play's pictures. A puppet, prop or backdrop that has none, or a broken one, gets a stand-in.
 * @param {Play} play
 * @param {(name: string) => Promise<Blob>} fetchPicture
 * @param {number} density Screen pixels to a unit of the stage.
 * @param {object} [options]
 * @param {number} [options.closeness] How many times the resolution `art.near` has.
 * @param {(art: Art) => void} [options.onTheatre] Called early, when the art has the theatre and the court and nothing
 *   else.
 * @param {() => Needs | undefined} [options.needs] All that will be drawn, if that is known by then.
 * @param {boolean} [options.filming] The compositor takes pixels as they are, and needs no images.
 * @returns {Promise<Art>}
 */
export async function loadArt(play, fetchPicture, density, { closeness = CLOSE_UP, onTheatre, needs, filming } = {}) {
  const sources = sourcesOf(play, fetchPicture);
  /** @type {string[]} */
  const undrawable = [];
  /** @type {Map<string, Promise<void>>} */
  const loading = new Map();
  /** @type {Map<string, Cutout>} */
  const ready = new Map();
  /** What has been asked for and was not ready, while `sharp` is drawing. @type {Promise<void>[] | undefined} */
  let missed;

  /** @type {(source: Source, pixels: number) => Promise<Cutout>} */
  async function cutOut({ kind, name, standIn }, pixels) {
    const known = `${kind}/${name}/${pixels}`;
    const cutting = name
      ? cache.get(known) ?? fetchPicture(name).then((blob) => readCutout(blob, FITS[kind], pixels))
      : Promise.reject();
    if (name) cache.set(known, cutting);
    const cutout = await cutting.catch(async (error) => {
      if (!standIn) throw error;
      if (name && !undrawable.includes(name)) undrawable.push(name);
      return readCutout(await standIn(), FITS[kind], pixels);
    });
    if (!filming) await Promise.all(cutout.pieces.map(({ sprite }) => prepareImage(sprite)));
    return cutout;
  }

  /** Start to load a cutout, unless that has been done. @type {(key: string, zoom: number) => Promise<void>} */
  function load(key, zoom) {
    const [source, id] = [/** @type {Source} */ (sources.get(key)), `${zoom}/${key}`];
    const started = loading.get(id) ??
      cutOut(source, densityFor(source.kind, density, zoom)).then((cutout) => void ready.set(id, cutout));
    loading.set(id, started);
    return started;
  }

  /** @type {(key: string, zoom: number) => Cutout} */
  function find(key, zoom) {
    const cutout = ready.get(`${zoom}/${key}`);
    if (cutout) return cutout;
    const coming = load(key, zoom);
    if (missed) missed.push(coming);
    else coming.catch(() => {}); // the ordinary one goes on standing in
    return /** @type {Cutout} */ (ready.get(`1/${key}`));
  }

  /** @type {(key: string, otherwise: string) => string} */
  const either = (key, otherwise) => sources.has(key) ? key : otherwise;
  /** @param {string | null} name */
  const backdropKey = (name) => either(`backdrop/${name ?? ""}`, `backdrop/${play.scenes[0]?.backdrop ?? ""}`);
  /** @param {string[]} starts */
  const keysUnder = (...starts) => [...sources.keys()].filter((key) => starts.some((start) => key.startsWith(start)));
  const house = keysUnder("theatre/", ...(play.roles[COURT]?.puppets ?? []).map((id) => `puppet/${id}/`));
  /** @type {(keys: string[], zoom: number) => Promise<void>} */
  const loadAll = async (keys, zoom) => void await Promise.all(keys.map((key) => load(key, zoom)));
  const measure = textMeasurer();

  /** @type {(zoom: number) => Art} */
  const artAt = (zoom) => ({
    puppet: (id, pose = "") => find(either(`puppet/${id}/${pose}`, `puppet/${id}/`), zoom),
    prop: (id, state) => find(either(`prop/${id}/${state ?? ""}`, `prop/${id}/`), zoom),
    backdrop: (name) => find(backdropKey(name), zoom),
    theatre: (name) => find(`theatre/${name}`, zoom),
    measure,
    undrawable,
    get near() {
      return near;
    },
    prepare: ({ puppets, backdrops }) =>
      loadAll([
        ...(backdrops.length ? backdrops : [null]).map(backdropKey),
        ...house,
        ...keysUnder("prop/", ...puppets.map((id) => `puppet/${id}/`)),
      ], zoom),
    async sharp(draw) {
      for (;;) {
        /** @type {Promise<void>[]} */
        const waits = missed = [];
        try {
          const drawn = draw();
          if (!waits.length) return drawn;
        } catch (error) {
          if (!waits.length) throw error;
        } finally {
          missed = undefined;
        }
        await Promise.all(waits);
      }
    },
  });
  const [art, near] = [artAt(1), artAt(closeness)];

  await Promise.all([loadFonts(), loadAll(house, 1)]);
  onTheatre?.(art);
  const needed = needs?.();
  await (needed ? art.prepare(needed) : loadAll([...sources.keys()], 1));
  if (!filming) await load(backdropKey(null), 1);
  return art;
}
