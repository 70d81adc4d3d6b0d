/**
 * The text boxes and menus of the cutting room.
 *
 * @import { Play } from "theater/shared.js"
 * @import { Draft, Recipe } from "theater/cutting/draft.js"
 */

/**
 * Make a text box that changes the draft as it is typed in.
 * @param {Draft} draft
 * @param {{className: string, value: string, ariaLabel?: string, placeholder?: string}} properties
 * @param {(recipe: Recipe, value: string) => unknown} set
 */
export function field(draft, properties, set) {
  const input = Object.assign(document.createElement("input"), properties);
  input.oninput = () => draft.change((recipe) => set(recipe, input.value), input);
  return input;
}

/** Make a menu. A value that is not among its choices is added. @param {string[][]} choices @param {string} value */
export function menu(choices, value) {
  const all = choices.some(([each]) => each === value) ? choices : [...choices, [value, value]];
  const select = document.createElement("select");
  select.append(...all.map(([each, words]) => new Option(words, each, false, each === value)));
  return select;
}

/** List the shots that a cut can ask for, each as its notation and its name. @param {Play} play */
export const shotsOf = (play) => [
  ["auto", "The camera chooses"],
  ["wide", "Wide"],
  ...Object.entries(play.puppets).map(([id, { name }]) => [`close:${id}`, `Close on ${name}`]),
];
