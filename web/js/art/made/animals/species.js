/**
 * The form in which each kind of animal is described. On a body, x is measured from the middle of the picture and y
 * from its top. A head is drawn round its own middle. Everything faces right.
 *
 * @import { Outline } from "theater/art/made/brush.js"
 * @import { Design } from "theater/art/made/design.js"
 * @import { Pinned } from "theater/art/made/face.js"
 * @import { Arm, Limb } from "theater/art/made/animals/limbs.js"
 * @import { NECKWEAR } from "theater/art/made/animals/wardrobe.js"
 *
 * @typedef {object} Head
 * @property {number[]} at The x and y of its middle on the body, and its scale.
 * @property {number[]} pivot
 * @property {number} [tilt] Degrees by which it hangs forward at rest.
 * @property {number} [frown] How stern the brows are, if the eyes do not decide. Below 0 they are worried.
 * @property {number[]} face The left, top, right and bottom of the face.
 * @property {string} drawing
 * @property {string} [front] A muzzle or a beak, from under which the mouth opens.
 * @property {Pinned} [ear] An ear that swings.
 * @property {number[][]} sockets The middle and the two radii of each eye, the rear one first.
 * @property {string} skin The colour round the eyes.
 * @property {string} [patch] The colour round the rear eye, if that differs.
 * @property {string[]} moods The kinds of eye that suit it, as `eyesOf` names them.
 * @property {string} [iris] The colour of eyes that show no white.
 * @property {Pinned} mouth
 * @property {number[]} hat The x and y on which a hat sits, its tilt in degrees, and its scale.
 *
 * @typedef {object} Beast
 * @property {Head} head
 * @property {{outline: Outline, colour: string, waist: number, under?: string, inside?: string, over?: string}} body
 * @property {number[]} neck The x and y from which neckwear hangs, and its scale.
 * @property {(keyof typeof NECKWEAR | "")[]} neckwear What it may wear there.
 * @property {Arm[]} arms The far one first.
 * @property {Limb[]} legs The far one first.
 * @property {Limb} [tail] Drawn round its root.
 * @property {boolean} [neckless] Whether the body is its whole shape, and the head only a face that is painted on it.
 * @property {boolean} [sideOn] Whether its leading arm is behind its body.
 *
 * @typedef {{coats: string[], draw: (design: Design & {coat: string, cloth: string}) => Beast}} Species
 */
export {};
