/**
 * The timeline as Python sends it (see `stage_server/timeline/clips.py`), gathered into tracks that can be searched.
 *
 * @import { BodyClip, Clip, Entry, Event, TakeInfo, Tracks, WordsClip } from "theater/shared.js"
 * @typedef {{event: Omit<Event, "seen" | "origin"> & Partial<Event>, entry: Entry, house?: TakeInfo}} Message
 *   One event, and what it adds to the timeline. Only a take's first message has `house`.
 * @typedef {{t: number, id: number, agent: string, tool: string, line: string, spoken: boolean, pages: WordsClip[],
 *   seen: number | null}} Row
 *   One event as a list shows it, with the time at which it is shown, and its bubbles.
 */
import { clamp } from "theater/maths.js";

/** About how long each hop of a walk takes. */
const HOP_SECONDS = 0.36;
/** How far through a throw the hand lets go, and what was thrown comes to rest. */
export const [RELEASE, LANDING] = [0.28, 0.86];

/**
 * Count the items, which are in order of time, that have begun by `t`.
 * @param {{t: number}[]} items
 * @param {number} t
 */
export function begun(items, t) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle].t <= t) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A take's clips by track, and a row for each of its events. It only grows. */
export class Timeline {
  /** @type {Map<string, Clip[]>} */
  #tracks = new Map();
  /** A row for each event. @type {Row[]} */
  rows = [];
  /** The rows that are speech. @type {Row[]} */
  lines = [];
  /** The earliest time that can be shown. A one-file page may hold only a stretch of its take. */
  start = 0;
  /** The time before which no later event can start. */
  firm = 0;
  /** The time at which all the clips so far are over. */
  end = 0;

  /** @param {TakeInfo} info */
  constructor(info) {
    this.info = info;
    this.play = info.play;
  }

  /** Put each clip at the end of its track. @param {Clip[]} clips */
  addClips(clips) {
    for (const clip of clips) {
      if (!this.#tracks.has(clip.track)) this.#tracks.set(clip.track, []);
      this.#tracks.get(clip.track)?.push(clip);
    }
  }

  /** Add the next event's clips and its row. @param {Message} message */
  add({ event, entry }) {
    this.addClips(entry.clips);
    const pages = /** @type {WordsClip[]} */ (entry.clips.filter((clip) => clip.track === "words"));
    const { event_id: id, agent_id: agent, tool, seen = null } = event;
    const spoken = pages.length > 0;
    const row = { t: entry.t, id, agent, tool, line: entry.line, spoken, pages, seen };
    this.rows.push(row);
    if (spoken) this.lines.push(row);
    this.firm = entry.firm;
    this.end = entry.end;
  }

  /**
   * List the clips of a track, in order of time.
   * @template {keyof Tracks} K
   * @param {K} kind
   * @param {string} [name] The role or the prop, for kinds that have a track for each.
   * @returns {Tracks[K][]}
   */
  track(kind, name) {
    return /** @type {Tracks[K][]} */ (this.#tracks.get(name === undefined ? kind : `${kind}/${name}`) ?? []);
  }

  /**
   * Find the last clip on a track to have begun by `t`, though it may have ended.
   * @template {keyof Tracks} K
   * @param {number} t
   * @param {K} kind
   * @param {string} [name]
   * @returns {Tracks[K] | undefined}
   */
  at(t, kind, name) {
    const clips = this.track(kind, name);
    return clips[begun(clips, t) - 1];
  }
}

/**
 * Find how far through a clip `t` is, from 0 to 1.
 * @param {Clip} clip
 * @param {number} t
 */
export function progress(clip, t) {
  return clip.dur ? clamp((t - clip.t) / clip.dur) : 1;
}

/**
 * Count the graphemes of a page that are showing at `t`.
 * @param {WordsClip} words
 * @param {number} t
 */
export function typed(words, t) {
  return words.times.findLastIndex((at) => at <= t - words.t) + 1;
}

/** Say whether a page is shouted, which is written in capitals. @param {WordsClip} words */
export function isShouted({ rows }) {
  const text = rows.flat().join("");
  return /\p{Lu}{3}/u.test(text) && !/\p{Ll}/u.test(text);
}

/** Count the hops in a walk, so that its picture and its footsteps agree. @param {BodyClip} clip */
export const hopsIn = (clip) => Math.max(Math.round(clip.dur / HOP_SECONDS), 1);
