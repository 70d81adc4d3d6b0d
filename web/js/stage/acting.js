/**
 * Work out how a puppet holds itself at one instant: its clip, speech, listening and idling, laid over one another.
 *
 * @import { BodyClip, WordsClip } from "theater/shared.js"
 * @import { Moment } from "theater/stage/display.js"
 * @import { Joints } from "theater/stage/joints.js"
 * @import { Animation } from "theater/stage/keyframes.js"
 * @import { Stance } from "theater/stage/stance.js"
 */
import { clamp, during, hash, keyed, mix, smooth, TAU } from "theater/maths.js";
import { COURT, IDLE_PERIOD } from "theater/shared.js";
import { hopsIn, isShouted, progress, typed } from "theater/timeline.js";
import { lunge } from "theater/stage/aiming.js";
import { pieceOf } from "theater/stage/builds.js";
import { makeRoom } from "theater/stage/crowding.js";
import { BANGING, CLUBBING, EVERYDAY, STANDING_UP } from "theater/stage/everyday.js";
import { ANIMATIONS, LYING, MOOD_MARKS, MOODS, REPEAT_DEATHS } from "theater/stage/gestures.js";
import { handOver } from "theater/stage/handover.js";
import { clubLength } from "theater/stage/holding.js";
import { AT_REST } from "theater/stage/joints.js";
import { blend, move } from "theater/stage/keyframes.js";
import { listen } from "theater/stage/listening.js";
import { doze, restingStance } from "theater/stage/postures.js";
import { receive } from "theater/stage/receiving.js";
import { hasPiece } from "theater/stage/rig.js";

/** The joints of a puppet that is being roared at. */
const BLOWN_BACK = {
  brow: -24,
  browLift: 9,
  mouth: 1,
  frown: 1,
  tremble: 1,
  lift: 10,
  leg: -22,
  aim: 100,
  reach: 1,
  farAim: -120,
  farReach: 1,
};
/** How many times a second a mouth opens. */
const SYLLABLES = 6.2;
const JOINTS = /** @type {(keyof Joints)[]} */ (Object.keys(AT_REST));

/**
 * Find the keyframes of a clip. A walk, a turn and a jump have none.
 * @param {BodyClip} clip
 * @param {boolean} isArmed Whether it is a hit with something in the hand.
 * @returns {Animation | undefined}
 */
function animationOf({ kind, start, count, target }, isArmed) {
  if (kind === "hit" && (isArmed || !target)) return target ? CLUBBING : BANGING;
  if (kind === "walk" || kind === "turn" || kind === "cut") return undefined;
  if (kind === "die" && start.dead) return REPEAT_DEATHS[(count + 3) % REPEAT_DEATHS.length];
  return kind === "rise" && start.posture === "sit" ? STANDING_UP : ANIMATIONS[kind];
}

/**
 * Name the drawings that would suit a puppet `u` of the way through a clip.
 * @param {BodyClip} clip
 * @param {number} u
 */
function posesFor({ kind, start, end }, u) {
  if (end.dead) return u > 0.75 || start.dead ? ["die"] : [];
  return u < 1 ? [kind] : [];
}

/**
 * Work out where a role's puppet is at this moment, and how it stands.
 * @param {Moment} moment
 * @param {string} role
 * @returns {Stance | undefined} Nothing for a puppet in the wings.
 */
export function stanceOf(moment, role) {
  const clip = moment.timeline.at(moment.t, "body", role);
  const u = clip ? progress(clip, moment.t) : 1;
  if (!clip || (!clip.end.on && u === 1)) return undefined;
  const stance = restingStance(clip, moment.t);
  stance.poses.unshift(...posesFor(clip, u));
  if (u < 1) perform(stance, clip, u, moment, role);
  lunge(stance, moment, role, clip);
  doze(stance, moment);
  // A gesture or a walk has the limbs to itself, and hands them back as it ends.
  const busy = clip.kind === "turn" || clip.kind === "cut" ? 0 : during(moment.t, clip.t, clip.t + clip.dur, 0.18);
  speak(stance, moment, role, 1 - busy);
  listen(stance, moment, role, 1 - busy);
  brace(stance, moment, role, 1 - busy);
  receive(stance, moment, role);
  lieInState(stance, clip, moment);
  fidget(stance, moment, role);
  makeRoom(stance, moment, role, clip);
  handOver(stance, moment, role);
  return stance;
}

/**
 * Work out the stance of one of the court, who never leaves their seat.
 * @param {Moment} moment
 * @param {string} puppet
 * @returns {Stance}
 */
export function seatedStance(moment, puppet) {
  const stance = { puppet, poses: [], x: 0, y: 0, facing: 1, joints: { ...AT_REST }, marks: [], speaking: 0 };
  if (moment.timeline.at(moment.t, "words")?.puppet === puppet) speak(stance, moment, COURT, 1);
  stance.joints.lift += 20 * stance.speaking;
  fidget(stance, moment, puppet, 0.4 * stance.speaking);
  return stance;
}

/**
 * Set a stance's joints and marks to those of a clip, `u` of the way through it.
 * @param {Stance} stance
 * @param {BodyClip} clip
 * @param {number} u
 * @param {Moment} moment
 * @param {string} role
 */
function perform(stance, clip, u, moment, role) {
  const [{ joints, marks }, { calm }] = [stance, moment];
  const animation = animationOf(clip, clip.kind === "hit" && clubLength(moment, role) > 0);
  if (clip.kind === "walk") {
    const hops = u * hopsIn(clip);
    const [air, ease] = [Math.abs(Math.sin(hops * Math.PI)), during(u * clip.dur, 0, clip.dur, 0.1)];
    const stride = Math.sin(hops * Math.PI) * ease;
    Object.assign(joints, { leg: -26 * stride, farLeg: 26 * stride, aim: 20 + 40 * stride, reach: 0.6 * ease });
    if (!calm) {
      Object.assign(joints, { lift: 26 * air, stretch: (air * 0.13 - 0.09) * ease, lean: (3 + 3 * stride) * ease });
    }
  } else if (clip.kind === "turn") {
    joints.lift = calm ? 0 : 9 * Math.sin(u * Math.PI);
  } else if (animation) {
    for (const joint of JOINTS) {
      const keys = animation.keys[joint];
      if (keys) joints[joint] = keyed(keys, u);
      if (clip.start.dead && !clip.end.dead) joints[joint] = mix(LYING[joint], joints[joint], smooth(u / 0.55));
    }
    if (!calm) move(joints, animation.beats, u, 1);
    if (animation.eyes && u > 0.1 && u < 0.9) stance.eyes = animation.eyes;
    // A puppet that is all of a piece nods with the whole of itself.
    if (clip.kind in EVERYDAY && !hasPiece(moment, stance, "head")) joints.lean += joints.nod * 0.3;
    for (const [name, [from, to]] of Object.entries(animation.marks ?? {})) {
      if (u >= from && u < to) marks.push({ name, age: (u - from) * clip.dur, left: (to - u) * clip.dur });
    }
  }
}

/**
 * Find how far the mouth is open: it flaps while letters are coming, and shuts at a stop. A shout holds it wide.
 * @param {WordsClip} words
 * @param {number} t
 */
function mouthOpening(words, t) {
  const since = t - words.t - words.times[typed(words, t) - 1];
  const flap = (0.55 - 0.45 * Math.cos((t - words.t) * TAU * SYLLABLES)) * clamp((0.16 - since) / 0.06);
  return isShouted(words) ? mix(flap, 1.25, 0.75 * during(t, words.t, words.t + words.dur, 0.15)) : flap;
}

/**
 * Add a speaker's mouth and mood to a stance. `free`, from 0 to 1, is how far its clip leaves the limbs alone.
 * @param {Stance} stance
 * @param {Moment} moment
 * @param {string} role
 * @param {number} free
 */
function speak(stance, moment, role, free) {
  const { timeline, t, calm, presentation } = moment;
  const words = timeline.at(t, "words");
  const isSpeaking = words && (words.role === role && !words.off || words.chorus.includes(role));
  if (!isSpeaking || t >= words.t + words.dur) return;
  const { joints } = stance;
  const [first, last] = [words.page === 0, words.page === words.pages - 1];
  const [from, to] = [first ? words.t : -Infinity, last ? words.t + words.dur : Infinity];
  // A thumbnail shows its line whole, and its speaker still saying it.
  const [weight, open] = [during(t, from, to, 0.28), presentation.title ? 1 : mouthOpening(words, t)];
  stance.speaking = weight;
  stance.poses.push(words.kind);
  joints.mouth = Math.max(joints.mouth * (1 - weight * free), open);
  joints.nod -= calm ? 0 : open * 2.5;
  joints.stretch += calm ? 0 : open * 0.012;
  const dying = joints.fallen > 0.5;
  const manner = words.kind === "aside" || words.kind === "narrate" ? words.kind : words.emotion;
  const mood = dying
    ? { ...LYING, leg: -16, farLeg: 16, nod: 26, bend: 14, lids: 0, aim: 95, brow: -18 }
    : MOODS[manner];
  const share = weight * free;
  const sawing = calm ? 0 : Math.sin(t * 3.3) * 11 + Math.sin(t * 7.1) * 3;
  if (!joints.reach) joints.aim = mood.aim ?? 0;
  if (!joints.farReach) joints.farAim = mood.farAim ?? 0;
  for (const joint of JOINTS) {
    const value = mood[joint];
    if (value !== undefined && joint !== "mouth") {
      joints[joint] = mix(joints[joint], value + (joint === "nod" ? joints.nod : 0), share);
    }
  }
  joints.aim += sawing * share;
  const name = words.kind === "say" && !dying && MOOD_MARKS[words.emotion];
  if (name) stance.marks.push({ name, age: t - words.t + (first ? 0 : 1), left: last ? to - t : 1, mood: true });
  if (!dying && !hasPiece(moment, stance, "mouth")) jiggle(stance, moment, words, open);
}

/**
 * Show that a puppet with no mouth is talking: it rocks and bobs on each syllable, and has dashes by its head.
 * @param {Stance} stance
 * @param {Moment} moment
 * @param {WordsClip} words
 * @param {number} open How far a mouth would be open.
 */
function jiggle({ joints, marks, speaking }, { t, calm }, words, open) {
  marks.push({ name: "chatter", age: 1, left: speaking * 0.2 });
  if (calm) return;
  joints.lean += Math.sin((t - words.t) * Math.PI * SYLLABLES) * Math.min(open, 1) * 4.5;
  joints.lift += open * 13;
}

/**
 * Blow a puppet back while someone else roars.
 * @param {Stance} stance
 * @param {Moment} moment
 * @param {string} role
 * @param {number} free
 */
function brace(stance, { timeline, t }, role, free) {
  const { joints, x, facing } = stance;
  for (const other of Object.keys(timeline.play.roles)) {
    const roar = other === role ? undefined : timeline.at(t, "body", other);
    if (roar?.kind !== "roar") continue;
    const blast = during(progress(roar, t), 0.26, 0.9, 0.08) * free * (1 - joints.fallen) * (1 - joints.abed);
    const away = Math.sign(x - roar.end.x) * facing;
    blend(joints, { ...BLOWN_BACK, lean: 13 * away, step: 22 * away }, blast);
    if (blast > 0.5) stance.eyes = "wide";
  }
}

/**
 * Give a dead puppet a lily, and a ghost that ducks back in whenever the puppet speaks. If it has no dead eyes, a
 * cloth with some is laid over its face. One that has its own picture for death is left as it was drawn.
 * @param {Stance} stance
 * @param {BodyClip} clip
 * @param {Moment} moment
 */
function lieInState({ puppet, marks, speaking }, clip, { timeline, art, t }) {
  const isStill = clip.kind !== "die" && clip.start.dead && clip.end.dead;
  const age = isStill ? Infinity : t - clip.t - clip.dur;
  if (!clip.end.dead || age < 0 || Object.hasOwn(timeline.play.puppets[puppet].poses, "die")) return;
  const left = (1 - speaking) * 0.2;
  if (!pieceOf(art.puppet(puppet), "dead")) marks.unshift({ name: "shroud", age, left });
  marks.push({ name: "lily", age, left: 1 }, { name: "ghost", age, left });
}

/**
 * Add blinking, swaying and trembling to a stance.
 * @param {Stance} stance
 * @param {Moment} moment
 * @param {string} seed
 * @param {number} [amount]
 */
function fidget({ joints, eyes }, { idle, t, calm }, seed, amount = 1) {
  const cycle = (idle / IDLE_PERIOD + hash(seed)) % 1;
  if (cycle < 0.035 && joints.lids < 1 && !eyes) joints.lids = 1;
  if (calm) return;
  const alive = (1 - joints.fallen) * (1 - joints.abed) * amount;
  joints.lean += Math.sin(cycle * TAU) * 2.2 * alive + Math.sin(t * 58) * 1.1 * joints.tremble;
  joints.nod += Math.sin(cycle * TAU - 1) * 1.6 * alive;
  joints.step += Math.sin(t * 71) * 2.5 * joints.tremble;
}
