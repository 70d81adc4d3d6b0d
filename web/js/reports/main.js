/**
 * A report. In a file its figures are packed inside it. Served by a contest, it asks for them again and again.
 *
 * @import { Poster } from "theater/lobby/posters.js"
 * @typedef {{kind: string, figures: any, posters: Record<string, Poster>, token?: string | null, closed?: boolean}} State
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
  const state = JSON.parse(text || last || "null");
  if (text) setTimeout(() => follow(text), POLL);
  if (state && text !== last) {
    drawContest(text ? state : { ...state, closed: true, figures: { ...state.figures, now: null } });
  }
  if (!text) setText(byId("welcome"), "The contest has closed, and this may not be how it ended. Its report has that.");
}

if (packed) KINDS[packed.kind](packed);
else follow("");
