/**
 * What a report is drawn from. `stage_server/export/report_page.py` packs it into a report that is a file.
 *
 * @import { Poster } from "theater/page/posters.js"
 * @typedef {{kind: string, figures: any, posters: Record<string, Poster>, token?: string | null,
 *   vote?: string | null, closed?: boolean}} State
 *   A report's figures, and the posters of its takes. A contest that is being served adds the token for a vote, and
 *   the company that this browser has voted for.
 * @typedef {{art: Record<string, string>, takes: Record<string, {end: number, messages: string}>,
 *   player: string[]}} Replays
 *   All that is needed to play the takes. `messages` are gzipped and in base 64. `player` is the player's page, in two
 *   halves that go round a take.
 */

/** What is packed inside this page, or null if a contest is serving it. @type {State & Replays | null} */
export const packed = JSON.parse(document.getElementById("packed")?.textContent ?? "null");
