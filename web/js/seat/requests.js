/**
 * Make the seat's requests to the stage, with the token in the page's own link.
 *
 * @import { SeatReply } from "theater/shared.js"
 * @typedef {{do: "act", tool: string, args: Record<string, string>, beat?: number}
 *   | {do: "finish" | "as-written", beat: number} | {do: "typing", is_typing: boolean}} Command
 *   Defined and described in `stage_server/server/seat.py`.
 */

const headers = { Authorization: `Bearer ${location.hash.slice(1)}` };
/** How long to wait for an answer. The stage keeps a request for the view waiting for 20 seconds at most. */
const VIEW_MILLISECONDS = 30_000;
const COMMAND_MILLISECONDS = 15_000;

/** The stage does not accept the request. The message is for the person to read. */
export class Refused extends Error {}

/** Fetch JSON. Throws `Refused` if the stage says no. @param {string} path @param {RequestInit} options */
async function request(path, options) {
  const response = await fetch(path, { headers, ...options });
  if (response.status >= 500) throw new Error(response.statusText);
  if (!response.ok) throw new Refused(await response.text());
  return response.json();
}

/**
 * Tell the stage that a person has this seat.
 * @returns {Promise<{role: string, take: string}>}
 */
export const claimSeat = () => request("seat", { method: "POST" });

/**
 * Fetch how the seat stands, as soon as that differs from the version `seen`.
 * @param {string} seen
 * @returns {Promise<SeatReply>}
 */
export const fetchView = (seen) =>
  request(`seat/view?${new URLSearchParams({ seen })}`, { signal: AbortSignal.timeout(VIEW_MILLISECONDS) });

/** @type {Promise<unknown>} */
let lastCommand = Promise.resolve();

/**
 * Send a command once those before it have been answered, so that word of typing never arrives after its line.
 * @param {Command} command
 * @returns {Promise<string>} Why it was not done, for the person to read, or "" if it was.
 */
export function send(command) {
  const body = JSON.stringify(command);
  const answer = lastCommand
    .then(() => request("seat/do", { method: "POST", body, signal: AbortSignal.timeout(COMMAND_MILLISECONDS) }))
    .then(({ refusal }) => refusal)
    .catch((error) => error instanceof Refused ? error.message : "The stage is out of reach. Try again.");
  lastCommand = answer;
  return answer;
}
