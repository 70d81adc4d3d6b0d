/**
 * Decide what the band plays when. It follows only from clips that have begun, so nothing that is added to a
 * live take changes what has been heard.
 *
 * @import { Emotion, WordsClip } from "theater/shared.js"
 * @import { Timeline } from "theater/timeline.js"
 * @import { Mood, Section, SectionKind } from "theater/sound/band.js"
 * @typedef {{kind: SectionKind, name: string, mood: Mood, seconds: number, since: number}} Choice
 *   What the band should be playing. `since` tells one card or dance from another that is just like it.
 */
import { begun } from "theater/timeline.js";
import { barsOf, FANFARE_SECONDS, JIG_BEAT, JIG_BEATS, notesOf } from "theater/sound/band.js";
import { BARS } from "theater/sound/tunes.js";

/** The seconds of music that the final curtain gets. */
const FINALE = 4.6;
/** The most seconds for which the band mourns somebody who lies dead. */
const MOURNING = 60;
/** How far through a death the band stays silent, which is until just after the body lands. */
const HUSH = 0.85;
/** How many of the latest speeches the mood follows from, and the fewest seconds for which it lasts. */
const [SPEECHES, SHORTEST_MOOD] = [3, 20];
/** Each mood that speeches can bring on, with its emotions and how many of the latest speeches must have one. */
const RUNS = /** @type {{mood: Mood, emotions: Emotion[], needed: number}[]} */ ([
  { mood: "sad", emotions: ["sad"], needed: 2 },
  { mood: "tender", emotions: ["loving"], needed: 2 },
  { mood: "tense", emotions: ["angry", "afraid"], needed: 3 },
]);

/** What the band's leader has seen of the play so far, and what that calls for. */
class Leader {
  /** @type {string | undefined} */
  #scene;
  #title;
  /** Whether the curtain has moved yet. Until it does, the title shows. */
  #opened = false;
  /** @type {Choice | undefined} The music of the card that is up, or of the final curtain. */
  #flourish;
  /** @type {{kind: SectionKind, since: number, until: number} | undefined} A fanfare, a dance or a hush. */
  #interruption;
  /** @type {Map<string, number>} When each role that lies dead last died. */
  #deaths = new Map();
  /** @type {Emotion[]} */
  #emotions = [];
  /** @type {{mood: Mood, since: number}} The mood that the speeches have brought on. */
  #feeling = { mood: "merry", since: -Infinity };

  /** @param {string} title */
  constructor(title) {
    this.#title = title;
  }

  /**
   * List what there is to see in a timeline, in order of time. Where something only wears off, there is nothing to do.
   * @param {Timeline} timeline
   */
  sights(timeline) {
    /** @type {{t: number, see?: () => void}[]} */
    const sights = [];
    /** @type {(kind: SectionKind, t: number, seconds: number) => void} */
    const interrupt = (kind, t, seconds) => {
      sights.push({ t, see: () => this.#interrupt(kind, t, t + seconds) }, { t: t + seconds });
    };
    for (const { t, name } of timeline.track("scene")) sights.push({ t, see: () => this.#seeScene(name) });
    for (const { t, dur, rows, credits } of timeline.track("card")) {
      const name = credits ? this.#title : rows.flat().join(" ");
      sights.push({ t, see: () => this.#close(rows.length ? name : undefined, t, dur, credits) });
    }
    timeline.track("curtain").forEach(({ t, dur, up, final }, index) => {
      if (index === 0 && up && dur) interrupt("fanfare", t, FANFARE_SECONDS);
      sights.push({ t, see: () => this.#seeCurtain(t, up, final) });
    });
    for (const role of Object.keys(timeline.play.roles)) {
      for (const { t, dur, kind, start, end } of timeline.track("body", role)) {
        if (kind === "dance") interrupt("jig", t, JIG_BEAT * JIG_BEATS);
        if (kind === "die" && !start.dead) interrupt("rest", t, dur * HUSH);
        if (kind === "die") sights.push({ t, see: () => this.#deaths.set(role, t) }, { t: t + MOURNING });
        else if (!(end.dead && end.on)) sights.push({ t, see: () => this.#deaths.delete(role) });
      }
    }
    for (const words of timeline.track("words")) sights.push({ t: words.t, see: () => this.#hear(words) });
    return sights.sort((a, b) => a.t - b.t);
  }

  /** Say what the band should be playing at `t`, given what has been seen. @param {number} t @returns {Choice} */
  choose(t) {
    const plain = { name: this.#title, mood: /** @type {Mood} */ ("merry"), seconds: 0, since: 0 };
    if (this.#flourish) return this.#flourish;
    if (this.#interruption && t < this.#interruption.until) {
      return { ...plain, kind: this.#interruption.kind, since: this.#interruption.since };
    }
    if (!this.#opened) return { ...plain, kind: "title" };
    return { ...plain, kind: "scene", name: this.#scene ?? this.#title, mood: this.#mood(t) };
  }

  /** @param {number} t @returns {Mood} */
  #mood(t) {
    return [...this.#deaths.values()].some((died) => t < died + MOURNING) ? "sad" : this.#feeling.mood;
  }

  /**
   * There is one band, and it plays for whoever began to dance first.
   * @param {SectionKind} kind
   * @param {number} since
   * @param {number} until
   */
  #interrupt(kind, since, until) {
    const current = this.#interruption;
    if (current?.kind !== kind || since >= current.until - 1e-3) this.#interruption = { kind, since, until };
  }

  /** @param {string} name */
  #seeScene(name) {
    this.#scene = name;
    this.#emotions = [];
    this.#feeling = { mood: "merry", since: -Infinity };
  }

  /** @param {number} t @param {boolean} up @param {boolean} final */
  #seeCurtain(t, up, final) {
    this.#opened = true;
    if (final) this.#close(this.#title, t, FINALE, true);
    else if (up) this.#flourish = undefined;
  }

  /**
   * Start a flourish on a name, or with no name end the one that there is.
   * @param {string | undefined} name
   * @param {number} since
   * @param {number} seconds
   * @param {boolean} glad Whether it is merry whatever has happened.
   */
  #close(name, since, seconds, glad) {
    const mood = glad ? "merry" : this.#mood(since);
    this.#flourish = name === undefined ? undefined : { kind: "flourish", name, mood, seconds, since };
  }

  /**
   * Let a speech on stage sway the mood. One lasts until its emotions have left the latest speeches.
   * @param {WordsClip} words
   */
  #hear({ t, kind, page, emotion }) {
    if (page || kind === "heckle" || kind === "whisper") return;
    this.#emotions = [...this.#emotions, emotion].slice(-SPEECHES);
    const count = (/** @type {Emotion[]} */ emotions) =>
      this.#emotions.filter((each) => emotions.includes(each)).length;
    const run = RUNS.find(({ emotions, needed }) => count(emotions) >= needed) ??
      RUNS.find(({ mood, emotions }) => mood === this.#feeling.mood && count(emotions) > 0);
    const mood = run?.mood ?? "merry";
    const free = mood === "sad" || t >= this.#feeling.since + SHORTEST_MOOD;
    if (mood !== this.#feeling.mood && free) this.#feeling = { mood, since: t };
  }
}

/**
 * Work out the band's sections. A change of mood waits for the end of the bar, and all else comes at once. A scene's
 * music that has been broken off goes on from its next verse.
 * @param {Timeline} timeline
 */
function writeScore(timeline) {
  const leader = new Leader(timeline.play.title);
  const sights = [{ t: 0, see: undefined }, ...leader.sights(timeline)];
  /** @type {(Section & Choice)[]} */
  const sections = [];
  sights.forEach(({ t, see }, index) => {
    see?.();
    if (sights[index + 1]?.t === t) return;
    if ((sections.at(-1)?.t ?? 0) > t) sections.pop(); // it was still waiting for its bar, and is decided afresh
    const [choice, last] = [leader.choose(t), sections.at(-1)];
    const sameTune = last?.kind === choice.kind && last.name === choice.name && last.since === choice.since;
    if (sameTune && last.mood === choice.mood) return;
    let start = t;
    if (sameTune) {
      const { barSeconds } = barsOf(last);
      start = last.t + Math.ceil((t - last.t) / barSeconds) * barSeconds;
    }
    sections.push({ ...choice, t: start, verse: choice.kind === "scene" ? nextVerse(sections, choice, start) : 0 });
  });
  return sections;
}

/**
 * Find the verse at which a scene's tune goes on in one mood. A verse that was barely begun is begun again.
 * @param {Section[]} sections
 * @param {Choice} choice
 * @param {number} t When the last of the sections ends.
 */
function nextVerse(sections, { name, mood }, t) {
  const index = sections.findLastIndex((each) => each.kind === "scene" && each.name === name && each.mood === mood);
  if (index < 0) return 0;
  const earlier = sections[index];
  const played = (sections[index + 1]?.t ?? t) - earlier.t;
  return earlier.verse + Math.round(played / (barsOf(earlier).barSeconds * BARS) + 0.35);
}

/**
 * Each timeline's score, and how many clips it was written from.
 * @type {WeakMap<Timeline, {clips: number, sections: Section[]}>}
 */
const scores = new WeakMap();

/** List the band's sections in order of time. The first starts at 0. @param {Timeline} timeline */
export function scoreOf(timeline) {
  const tracks = [
    ...(/** @type {const} */ (["scene", "card", "curtain", "words"])).map((kind) => timeline.track(kind)),
    ...Object.keys(timeline.play.roles).map((role) => timeline.track("body", role)),
  ];
  const clips = tracks.reduce((sum, track) => sum + track.length, 0);
  let score = scores.get(timeline);
  if (score?.clips !== clips) scores.set(timeline, score = { clips, sections: writeScore(timeline) });
  return score.sections;
}

/**
 * List the band's notes that begin at or after one time and before another.
 * @param {Timeline} timeline
 * @param {number} from
 * @param {number} to
 * @param {{since: number, seconds: number}} [overrun]
 *   How far the band has played on while a live viewer waited, in the section that began at the time `since`.
 */
export function notesBetween(timeline, from, to, overrun) {
  const sections = scoreOf(timeline);
  const first = Math.max(begun(sections, from) - 1, 0);
  return sections.slice(first, begun(sections, to)).flatMap((section, i) => {
    const start = section.t - (overrun?.since === section.t ? overrun.seconds : 0);
    // A section that follows on a bar line takes that bar's first notes, whichever way the sum was rounded.
    const end = Math.min(to, (sections[first + i + 1]?.t ?? Infinity) - 1e-6);
    return notesOf(section, from - start, end - start).map((note) => ({ ...note, t: start + note.t }));
  });
}
