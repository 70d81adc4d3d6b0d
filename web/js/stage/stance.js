/**
 * The types that say how a puppet stands at one instant. `acting.js` works a stance out, and `rig.js` draws it.
 *
 * @import { Point } from "theater/maths.js"
 * @import { Eyes } from "theater/stage/expressions.js"
 * @import { Joints } from "theater/stage/joints.js"
 * @typedef {{name: string, age: number, left: number, from?: number, mood?: boolean, at?: Point}} Mark
 *   A small sign by a puppet, with the seconds since it appeared and until it goes. One that is thrown comes `from` the
 *   right (1) or the left (-1). A `mood` is that of the puppet's own speech. One that is `at` a
 *   point of the theatre stays there as the puppet moves.
 * @typedef {{puppet: string, poses: string[], x: number, y: number, facing: number, joints: Joints, marks: Mark[],
 *   speaking: number, eyes?: Eyes}} Stance
 *   Where a puppet is and how it stands. `facing` is 1 for right and -1 for left, and passes through 0 in a turn.
 *   `poses` are the drawings that would suit.
 */
export {};
