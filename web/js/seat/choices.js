/**
 * What a person may do from a seat: the manners of speaking, and the buttons for business.
 *
 * @import { Play, Step } from "theater/shared.js"
 * @typedef {{label: string, tool: string, args: Record<string, string>}} Choice
 *   A call to one of the stage's tools, and the label of the control that makes it.
 */
import { COURT, EMOTIONS, GESTURES, PLACES, REACTIONS } from "theater/shared.js";

/** @type {Record<string, string>} */
const STEP_LABELS = { move: "go to your mark", face: "turn" };

/**
 * List the ways in which a role can speak. For the court, they are its voices.
 * @param {Play} play
 * @param {string} role
 * @returns {Choice[]}
 */
export function manners(play, role) {
  if (role === COURT) {
    return play.roles[role].puppets.map((from) => ({ label: play.puppets[from].name, tool: "heckle", args: { from } }));
  }
  return [
    { label: "plainly", tool: "say", args: {} },
    ...EMOTIONS.filter((emotion) => emotion !== "neutral").map((emotion) => ({
      label: emotion,
      tool: "say",
      args: { emotion },
    })),
    { label: "aside", tool: "aside", args: {} },
    { label: "to the house", tool: "narrate", args: {} },
  ];
}

/**
 * List the business that a role can do at any time. The court's is its reactions.
 * @param {Play} play
 * @param {string} role
 * @returns {Choice[]}
 */
export function business(play, role) {
  if (role === COURT) return REACTIONS.map((type) => ({ label: type, tool: "react", args: { type } }));
  const { puppets } = play.roles[role];
  return [
    ...puppets.map((id) => ({
      label: puppets[1] ? `enter as ${play.puppets[id].name}` : "enter",
      tool: "enter",
      args: { puppet_id: id },
    })),
    { label: "exit", tool: "exit", args: {} },
    ...GESTURES.map((type) => ({ label: type.replace("-", " "), tool: "gesture", args: { type } })),
    ...PLACES.map((to) => ({ label: `go ${to}`, tool: "move", args: { to } })),
  ];
}

/** Make the choice that performs one step of the script. @param {Step} step @returns {Choice} */
export function scripted({ tool, puppet, args }) {
  const label = tool === "prop"
    ? `${args.action ?? "show"} the ${args.prop_id}`
    : args.type ?? STEP_LABELS[tool] ?? tool;
  return { label, tool, args: { puppet_id: puppet, ...args } };
}
