/**
 * A report. In a file its figures are packed inside it. Served by a contest, it asks for them again and again.
 *
 * @import { Poster } from "theater/lobby/posters.js"
 * @typedef {{kind: string, figures: any, posters: Record<string, Poster>, token?: string | null}} State
 */
import { drawAudition } from "theater/reports/audition.js";
import { drawContest } from "theater/reports/contest.js";
import { drawCouncil } from "theater/reports/council.js";
import { packed } from "theater/reports/takes.js";
import { byId, setText } from "theater/player/dom.js";

const POLL = 1500;

/** @type {Record<string, (state: State) => void>} */
const KINDS = { audition: drawAudition, contest: drawContest, council: drawCouncil };

/** @param {string} last */
async function follow(last) {
  const text = await fetch("scoreboard/state").then((response) => response.text()).catch(() => "");
  if (!text) setText(byId("welcome"), "The contest has closed. Its report has the final scores.");
  else if (text !== last) drawContest(JSON.parse(text));
  setTimeout(() => follow(text), POLL);
}

if (packed) KINDS[packed.kind](packed);
else follow("");
