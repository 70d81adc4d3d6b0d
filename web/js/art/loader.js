/**
 * Load a play's cutouts as they are wanted: each at the screen's resolution, and at a higher one for near shots.
 *
 * @import { Play } from "theater/shared.js"
 * @import { Cutout, Fit } from "theater/art/cutouts.js"
 * @import { Needs } from "theater/art/needs.js"
 * @import { Store } from "theater/art/store.js"
 *
 * @typedef {object} Art A play's cutouts, by name. Asking for one that is not ready has it loaded, and throws. So draw
 *   within `sharp` or `ifReady`, or else `prepare` first.
 * @property {(id: string, pose?: string) => Cutout} puppet Gives it at the size that the play asks for.
 * @property {(id: string, state: string | null) => Cutout} prop
 * @property {(name: string | null) => Cutout} backdrop
 * @property {(name: string) => Cutout} theatre
 * @property {(text: string, font: string) => number} measure Gives the width of some text.
 * @property {string[]} undrawable The names of the pictures that could not be read, and have stand-ins.
 * @property {Art} near The same cutouts with more pixels. Until one is ready, the ordinary one is given.
 * @property {(needs?: Needs) => Promise<void>} prepare Loads these ordinary cutouts. Without `needs` it loads all, one
 *   at a time so as to delay nothing else.
 * @property {<T>(draw: () => T) => Promise<T>} sharp Calls `draw` until every cutout that it asks for is ready, and
 *   gives its last result.
 * @property {<T>(draw: () => T) => T | undefined} ifReady Gives the result of `draw`, or nothing if it asked for a
 *   cutout that has nothing to stand in for it yet. Throws if that cutout cannot be had.
 *
 * @typedef {{kind: string, name: string | null, size?: number, standIn?: () => Blob | Promise<Blob>}} Source
 *   What a cutout is made from: a picture, how many times its drawn size it is, and what to use if that is missing or broken.
 * @typedef {{done: Promise<void>, cutout?: Cutout, error?: unknown}} Loading A cutout on its way, and what came of it.
 */
import { DEFAULT_BACKDROP, THEATRE_ART } from "theater/shared.js";
import { readCutout, svgBlob } from "theater/art/cutouts.js";
import { loadFonts, textMeasurer } from "theater/art/fonts.js";
import { detailFor, PUPPET_HEIGHT, resized, sizeOf } from "theater/art/sizes.js";
import { browserStore, keyFor } from "theater/art/store.js";

/** The size and the finish of each kind of picture. @type {Record<string, Fit>} */
const FITS = {
  puppet: { width: 340, height: PUPPET_HEIGHT, finish: "cut" },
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

// The code that draws these is large, so it is fetched only by a play that has a use for it.
/** Draw a puppet that has no picture. @type {(play: Play, id: string) => Promise<Blob>} */
const madePuppet = async (play, id) => svgBlob((await import("theater/art/made/puppet.js")).madePuppet(play, id));
/** Draw a sign for a prop that has no picture. @type {(name: string) => Promise<Blob>} */
const madeSign = async (name) => svgBlob((await import("theater/art/made/sign.js")).madeSign(name));

/**
 * List every cutout that a play can show, by keys such as `puppet/lion/roar`.
 * @param {Play} play
 * @param {(name: string) => Promise<Blob>} fetchPicture
 */
function sourcesOf(play, fetchPicture) {
  /** @type {Map<string, Source>} */
  const sources = new Map();
  const hasWeather = play.scenes.some((scene) => scene.night || scene.rain);
  for (const name of THEATRE.filter((name) => name !== "weather" || hasWeather)) {
    sources.set(`theatre/${name}`, { kind: "theatre", name: `stock:${name}` });
  }
  for (const name of play.scenes.length ? play.scenes.map((scene) => scene.backdrop) : [null]) {
    sources.set(`backdrop/${name ?? ""}`, { kind: "backdrop", name, standIn: () => fetchPicture(DEFAULT_BACKDROP) });
  }
  for (const [id, { poses, art }] of Object.entries(play.puppets)) {
    for (const [pose, name] of Object.entries({ ...poses, "": art })) {
      const standIn = () => madePuppet(play, id);
      sources.set(`puppet/${id}/${pose}`, { kind: "puppet", name, size: sizeOf(play, id), standIn });
    }
  }
  for (const [id, { name: words, states, art }] of Object.entries(play.props)) {
    for (const [state, name] of Object.entries({ ...states, "": art })) {
      sources.set(`prop/${id}/${state}`, { kind: "prop", name: name || art, standIn: () => madeSign(words) });
    }
  }
  return sources;
}

/** Thrown when a cutout is asked for before it is ready. */
class NotReady extends Error {}

/**
 * Get a play's art ready to be asked for. A puppet, prop or backdrop with no picture, or a broken one, gets a stand-in.
 * @param {Play} play
 * @param {(name: string) => Promise<Blob>} fetchPicture
 * @param {number} density Screen pixels to a unit of the stage.
 * @param {object} [options]
 * @param {number} [options.closeness] How many times the resolution `art.near` has.
 * @param {Store} [options.store] Where cutouts are kept, so that they need not be baked again.
 * @returns {Promise<Art>}
 */
export async function loadArt(play, fetchPicture, density, { closeness = CLOSE_UP, store = browserStore } = {}) {
  /** @type {Map<string, Promise<Blob>>} */
  const pictures = new Map();
  /** Fetch a picture once. The stage may have gone by the time that its near cutout is wanted. @param {string} name */
  function pictureNamed(name) {
    const picture = pictures.get(name) ?? fetchPicture(name);
    pictures.set(name, picture);
    return picture;
  }
  const sources = sourcesOf(play, pictureNamed);
  /** @type {string[]} */
  const undrawable = [];
  /** @type {Set<string | null>} */
  const drawable = new Set();
  /** Each cutout that has been asked for, by its closeness and its key. @type {Map<string, Loading>} */
  const loads = new Map();
  /** What has been asked for and was not ready, while `sharp` is drawing. @type {Promise<void>[] | undefined} */
  let missed;
  /** The loads of near cutouts that wait to see if `ifReady` has a frame to show. @type {(() => void)[] | undefined} */
  let putOff;

  /** @type {(source: Source, pixels: number) => Promise<Cutout>} */
  function cutOut({ kind, name, size = 1, standIn }, pixels) {
    // A cut edge that shrank with its puppet would no longer lift it off the backdrop.
    const fit = { ...FITS[kind], edge: size ** -0.75 };
    /** @param {Blob} picture */
    const cut = async (picture) =>
      store.get(await keyFor(picture, fit, pixels), () => readCutout(picture, fit, pixels, store.format));
    const known = `${kind}/${name}/${size}/${pixels}`;
    const cutting = name ? cache.get(known) ?? pictureNamed(name).then(cut) : Promise.reject();
    if (name) cache.set(known, cutting);
    cutting.catch(() => cache.delete(known)); // another take may have the picture, or the stage may come back
    return cutting.then((cutout) => {
      drawable.add(name);
      return cutout;
    }, async (error) => {
      // A picture that has been drawn once is not broken, though the browser may have no room for it when it is near.
      if (!standIn || drawable.has(name)) throw error;
      if (name && !undrawable.includes(name)) undrawable.push(name);
      return cut(await standIn());
    });
  }

  /** Start to load a cutout, unless that has been done. @type {(key: string, zoom: number) => Loading} */
  function load(key, zoom) {
    const [source, id] = [/** @type {Source} */ (sources.get(key)), `${zoom}/${key}`];
    const { kind, size = 1 } = source;
    /** @type {Loading} */
    const loading = loads.get(id) ?? {
      done: cutOut(source, densityFor(kind, density, zoom) * detailFor(size))
        .then((cutout) => void (loading.cutout = resized(cutout, size)), (error) => void (loading.error = error)),
    };
    loads.set(id, loading);
    return loading;
  }

  /** @type {(key: string, zoom: number) => Cutout} */
  function find(key, zoom) {
    const ready = loads.get(`${zoom}/${key}`)?.cutout;
    if (ready) return ready;
    // Unless sharpness is being waited for, the ordinary cutout comes first, since it is the quicker to bake.
    const standIn = zoom === 1 || missed ? undefined : find(key, 1);
    if (standIn) {
      if (putOff) putOff.push(() => load(key, zoom));
      else load(key, zoom);
      return standIn;
    }
    const { error, done } = load(key, zoom);
    if (!error) missed?.push(done);
    throw error ?? new NotReady(`The cutout ${key} is not ready.`);
  }

  /** @type {Art["ifReady"]} */
  function ifReady(draw) {
    putOff = [];
    try {
      const drawn = draw();
      for (const start of putOff) start();
      return drawn;
    } catch (error) {
      if (!(error instanceof NotReady)) throw error;
    } finally {
      putOff = undefined;
    }
  }

  /** @type {Art["sharp"]} */
  async function sharp(draw) {
    for (;;) {
      /** @type {Promise<void>[]} */
      const waits = missed = [];
      try {
        return draw();
      } catch (error) {
        if (!(error instanceof NotReady)) throw error;
      } finally {
        missed = undefined;
      }
      await Promise.all(waits);
    }
  }

  /** @type {(key: string, otherwise: string) => string} */
  const either = (key, otherwise) => sources.has(key) ? key : otherwise;
  /** @param {string | null} name */
  const backdropKey = (name) => either(`backdrop/${name ?? ""}`, `backdrop/${play.scenes[0]?.backdrop ?? ""}`);
  /** @param {Needs} needs */
  const keysFor = ({ puppets, backdrops, props, theatre }) =>
    [
      ...backdrops.map(backdropKey),
      ...theatre.map((name) => `theatre/${name}`),
      ...puppets.map((id) => `puppet/${id}/`),
      ...props.map(({ id, state }) => `prop/${id}/${state ?? ""}`),
    ].filter((key) => sources.has(key));
  /** @type {Promise<void> | undefined} */
  let loadingAll;

  async function loadAll() {
    for (const { name } of sources.values()) if (name) pictureNamed(name).catch(() => {});
    for (const key of sources.keys()) await load(key, 1).done;
  }

  /** @type {Art["prepare"]} */
  async function prepare(needs) {
    await (needs ? Promise.all(keysFor(needs).map((key) => load(key, 1).done)) : loadingAll ??= loadAll());
  }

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
    prepare,
    sharp,
    ifReady,
  });
  const [art, near] = [artAt(1), artAt(closeness)];
  await loadFonts();
  return art;
}
