/**
 * Say how each kind of creature's voice differs from a person's.
 *
 * @import { Look } from "theater/shared.js"
 * @typedef {{slope: number, even: number, throat: number, breath: number, quaver: number, glide: number,
 *   length?: number, rasp?: number, isFlat?: boolean}} Timbre
 *   How fast its harmonics fall away and how strong the even ones are, the size of its resonances, and how much it
 *   breathes, shakes and swoops (in semitones) on each blip. A creature's may also have blips of `length` times the
 *   usual, which rattle by `rasp`, from 0 to 1, or hold one pitch and one loudness.
 * @typedef {object} Accent
 * @property {number[]} [range] Where its name puts its pitch, as a multiple of the usual one, if it is given none.
 * @property {Partial<Timbre>} [timbre] What it changes in its role's timbre.
 * @property {number[]} [notes] The only semitones from its pitch on which it speaks, whatever its mood.
 * @property {number} [waver] The semitones by which its tune slowly rises and falls.
 */

/** @type {Accent} */
const MACHINE = {
  range: [0.5, 1],
  timbre: { slope: 0.25, breath: 0, glide: 0, length: 0.8, isFlat: true },
  notes: [-5, 0, 5, 7],
};
/** @type {Accent} */
const CHIRP = { range: [2.2, 2.8], timbre: { slope: 2.4, breath: 0.02, glide: 5, length: 0.7 } };

/** A kind that is not here speaks as a person does. @type {Partial<Record<Look, Accent>>} */
export const ACCENTS = {
  robot: MACHINE,
  computer: MACHINE,
  microwave: MACHINE,
  phone: { ...MACHINE, range: [1.2, 1.8] },
  printer: MACHINE,
  ghost: { range: [1.1, 1.6], timbre: { slope: 2.8, breath: 0.3, quaver: 0, glide: 0, length: 2.2 }, waver: 3 },
  monster: { range: [0.3, 0.42], timbre: { slope: 0.5, throat: 0.62, breath: 0.5, glide: -2, length: 1.4, rasp: 0.8 } },
  bear: { range: [0.4, 0.52], timbre: { throat: 0.7, rasp: 0.45 } },
  cow: { range: [0.45, 0.6], timbre: { throat: 0.75, glide: -1.5, length: 1.4 } },
  dog: { range: [0.65, 0.95], timbre: { glide: -4, rasp: 0.3 } },
  pig: { range: [0.7, 1], timbre: { throat: 1.2, rasp: 0.6 } },
  frog: { range: [0.45, 0.6], timbre: { glide: 4, rasp: 1 } },
  duck: { range: [1, 1.3], timbre: { slope: 0.2, throat: 1.45, glide: -3, rasp: 0.35 } },
  sheep: { range: [1.1, 1.4], timbre: { slope: 0.5, quaver: 2.6, length: 1.3 } },
  cat: { range: [1.5, 1.9], timbre: { throat: 1.3, glide: -3, length: 1.3 } },
  owl: { range: [1.1, 1.4], timbre: { slope: 3, glide: -1, length: 1.3 } },
  chicken: { range: [1.5, 1.9], timbre: { slope: 0.4, glide: 4, length: 0.7 } },
  rabbit: { range: [1.5, 2] },
  mouse: CHIRP,
  bird: CHIRP,
};
