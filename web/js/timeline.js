/**
 * The timeline as Python sends it (see `stage_server/timeline/clips.py`), gathered into tracks that can be searched.
 *
 * @typedef {{track: string, t: number, dur: number}} Clip
 * @typedef {{puppet: string, on: boolean, x: number, y: number, facing: "L" | "R", dead: boolean}} Pose
 * @typedef {Clip & {kind: string, start: Pose, end: Pose, count: number}} BodyClip
 * @typedef {{holder: string | null, on_boards: boolean, x: number, y: number, state: string | null}} PropPlace
 * @typedef {Clip & {start: PropPlace, end: PropPlace}} PropClip
 * @typedef {Clip & {kind: string, role: string, puppet: string, name: string, tag: string, emotion: string, x: number,
 *   rows: string[][], times: number[], page: number, pages: number}} WordsClip
 * @typedef {Clip & {up: boolean, final: boolean}} CurtainClip
 * @typedef {Clip & {name: string, backdrop: string | null}} SceneClip
 * @typedef {Clip & {roles: string[]}} SilenceClip
 * @typedef {Clip & {tag: string, player: string, state: string, why: string, thought: number | null,
 *   calls: number, cost: number | null}} SeatClip
 * @typedef {Clip & {beat: number | null, script: string[], speaker: string, said: string[]}} BookClip
 * @typedef {Clip & {rows: string[][], credits: boolean}} CardClip
 * @typedef {{card: CardClip, splice: Clip, view: Clip & {name: string}, body: BodyClip, prop: PropClip,
 *   words: WordsClip, curtain: CurtainClip, scene: SceneClip, silence: SilenceClip, seat: SeatClip, book: BookClip}} Clips
 *
 * @typedef {{name: string, art: string | null, poses: Record<string, string>, look: string[],
 *   pitch: number | null}} Puppet
 * @typedef {{name: string, art: string | null, states: Record<string, string>, held_by: string | null}} Prop
 * @typedef {{title: string, author: string, roles: Record<string, {puppets: string[]}>,
 *   puppets: Record<string, Puppet>, props: Record<string, Prop>, scenes: {backdrop: string | null}[]}} Play
 * @typedef {{take: string, prompter: string, play: Play}} House
 * @typedef {{t: number, clips: Clip[], shown: boolean, line: string, firm: number, end: number}} Entry
 * @typedef {{event: {event_id: number, agent_id: string, tool: string}, entry: Entry, house?: House}} Message
 * @typedef {{t: number, id: number, agent: string, tool: string, line: string, spoken: boolean}} Row
 */

export const COURT = "court";

/**
 * How many of the items, which are in order, have begun by `t`.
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

export class Timeline {
  /** @type {Map<string, Clip[]>} */
  #tracks = new Map();
  /** @type {Row[]} One for each event. */
  rows = [];
  /** @type {Row[]} Those that are speech. */
  lines = [];
  /** A one-file page may hold only a stretch of its take. */
  start = 0;
  firm = 0;
  end = 0;

  /** @param {House} house */
  constructor(house) {
    this.house = house;
    this.play = house.play;
  }

  /** @param {Clip[]} clips */
  hold(clips) {
    for (const clip of clips) {
      if (!this.#tracks.has(clip.track)) this.#tracks.set(clip.track, []);
      this.#tracks.get(clip.track)?.push(clip);
    }
  }

  /** @param {Message} message */
  add({ event, entry }) {
    this.hold(entry.clips);
    const spoken = entry.clips.some((clip) => clip.track === "words");
    const row = { t: entry.t, id: event.event_id, agent: event.agent_id, tool: event.tool, line: entry.line, spoken };
    this.rows.push(row);
    if (spoken) this.lines.push(row);
    this.firm = entry.firm;
    this.end = entry.end;
  }

  /**
   * @template {keyof Clips} K
   * @param {K} kind
   * @param {string} [name] The role or the prop, for kinds that have a track for each.
   * @returns {Clips[K][]}
   */
  track(kind, name) {
    return /** @type {Clips[K][]} */ (this.#tracks.get(name === undefined ? kind : `${kind}/${name}`) ?? []);
  }

  /**
   * The last clip on a track to have begun by `t`, though it may have ended.
   * @template {keyof Clips} K
   * @param {number} t
   * @param {K} kind
   * @param {string} [name]
   * @returns {Clips[K] | undefined}
   */
  at(t, kind, name) {
    const clips = this.track(kind, name);
    return clips[begun(clips, t) - 1];
  }
}

/**
 * How far through a clip `t` is, from 0 to 1.
 * @param {Clip} clip
 * @param {number} t
 */
export function progress(clip, t) {
  return clip.dur ? Math.min(Math.max((t - clip.t) / clip.dur, 0), 1) : 1;
}

/**
 * How many of a page's graphemes are showing.
 * @param {WordsClip} words
 * @param {number} t
 */
export function typed(words, t) {
  return words.times.findLastIndex((at) => at <= t - words.t) + 1;
}
