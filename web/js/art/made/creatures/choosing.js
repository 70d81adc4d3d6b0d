/**
 * Share out the models of one kind of creature, so that no two in a play have the same shape.
 *
 * @import { Design, Part } from "theater/art/made/design.js"
 */
import { turnedRound } from "theater/art/made/design.js";

/**
 * Turn a list of models round by the name of the play's first creature of this kind, so that plays differ too.
 * @type {<T>(design: Design, models: T[]) => T[]}
 */
export const shuffled = ({ company }, models) => turnedRound(models, `model/${company[0].id}`);

/**
 * Choose the model that has been had least of those that suit a creature, and count how many had it before. Those that
 * have fewest to choose from choose first.
 * @template T
 * @param {Design} design
 * @param {(part: Part) => T[]} suiting Lists the models for a part, the best first.
 * @returns {{model: T, twin: number}}
 */
export function chooseModel({ id, company }, suiting) {
  /** @type {Map<T, number>} */
  const used = new Map();
  /** @param {T} model */
  const count = (model) => used.get(model) ?? 0;
  const queue = company.toSorted((one, other) => suiting(one).length - suiting(other).length);
  return queue.map((part) => {
    const model = suiting(part).reduce((best, other) => count(other) < count(best) ? other : best);
    const twin = count(model);
    used.set(model, twin + 1);
    return { model, twin };
  })[queue.findIndex((part) => part.id === id)];
}
