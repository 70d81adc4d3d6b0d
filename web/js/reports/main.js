/**
 * A report's page. In a file its figures are packed inside it. Served by a contest, it asks for them again and again.
 *
 * @import { State } from "theater/reports/data.js"
 */
import { byId, setText } from "theater/page/dom.js";
import { drawAudition } from "theater/reports/audition.js";
import { drawContest } from "theater/reports/contest.js";
import { drawCouncil } from "theater/reports/council.js";
import { packed } from "theater/reports/data.js";
import { voterId } from "theater/reports/votes.js";

const POLL_MS = 1500;

/** @type {Record<string, (state: State) => void>} */
const KINDS = { audition: drawAudition, contest: drawContest, council: drawCouncil };

/**
 * Keep asking for a contest's state, and draw it when it changes. It never gives up, since a phone may lose its network
 * for a moment, and a contest may be resumed.
 * @param {string} last
 * @param {boolean} lost
 */
async function follow(last, lost) {
  const address = `scoreboard/state?${new URLSearchParams({ voter: voterId() })}`;
  const text = await fetch(address).then((response) => response.ok ? response.text() : "").catch(() => "");
  setTimeout(() => follow(text || last, !text), POLL_MS);
  if (text && (lost || text !== last)) drawContest(JSON.parse(text));
  if (text || lost) return;
  const state = JSON.parse(last || "null");
  if (state) drawContest({ ...state, closed: true, figures: { ...state.figures, now: null } });
  setText(byId("welcome"), "The contest is out of reach. If it has closed, its report says how it ended.");
}

if (packed) KINDS[packed.kind](packed);
else follow("", false);
