/**
 * List what has been said and done on stage.
 *
 * @import { Play } from "theater/shared.js"
 * @import { Message } from "theater/timeline.js"
 */
import { byId, make } from "theater/page/dom.js";

const LINES_KEPT = 60;

/**
 * Add an event to the list, if an actor did it. The style sheet keeps the list at its end unless it is scrolled back.
 * @param {Play} play
 * @param {Message} message
 */
export function listEvent(play, { event: { tool, args }, entry }) {
  const name = tool === "react" ? "The court" : play.puppets[args.puppet_id ?? args.from]?.name;
  if (!name || !entry.line) return;
  const lines = byId("lines");
  const line = make("li", args.text ? "" : "deed", make("b", "", `${name} `), entry.line);
  lines.append(Object.assign(line, { dir: "auto" }));
  if (lines.childElementCount > LINES_KEPT) lines.firstChild?.remove();
}
