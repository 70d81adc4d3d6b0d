/**
 * Vote for a company in a contest. A browser has one vote, and may move it. Only the contest knows where it is.
 *
 * @import { State } from "theater/reports/data.js"
 */
import { make } from "theater/page/dom.js";
import { recall, store } from "theater/page/stored.js";
import { ticket, titled } from "theater/reports/parts.js";

/**
 * The company and the reason, if the last vote was refused. It is shown until the next vote, or a new link.
 * @type {{company: string, why: string} | null}
 */
let refusal = null;

addEventListener("hashchange", forgetRefusal);

function forgetRefusal() {
  refusal = null;
  document.querySelector(".refusal")?.remove();
}

/** Get the id by which contests know this browser. It is made up at first use. */
export function voterId() {
  const voter = recall("voter");
  if (voter) return voter;
  const made = crypto.getRandomValues(new Uint32Array(4)).join("-");
  store("voter", made);
  return made;
}

/**
 * Make the button that votes for a company, followed by the reason if its last vote was refused.
 * @param {string} company
 * @param {State} state
 * @param {(state: State) => void} onCounted Is given the scoreboard with the vote in it.
 */
export function voteControls(company, state, onCounted) {
  const id = `vote/${company}`;
  async function vote() {
    const answer = await send(company, state.token ?? location.hash.slice(1));
    forgetRefusal();
    if (!answer.fault) return onCounted(answer);
    refusal = { company, why: answer.fault };
    document.getElementById(id)?.after(refusalNotice(answer.fault));
  }
  const chosen = state.vote === company;
  const button = ticket(chosen ? "Your vote" : `Vote for ${titled(company)}`, vote);
  Object.assign(button, { id, ariaPressed: String(chosen) });
  return refusal?.company === company ? [button, refusalNotice(refusal.why)] : [button];
}

/**
 * Send a vote, and return the new scoreboard, or the `fault` that kept the vote from counting.
 * @param {string} company
 * @param {string} token
 */
async function send(company, token) {
  const query = new URLSearchParams({ voter: voterId(), company });
  try {
    const headers = { Authorization: `Bearer ${token}` };
    return await (await fetch(`scoreboard/vote?${query}`, { method: "POST", headers })).json();
  } catch {
    return { fault: "The contest is out of reach." };
  }
}

/** Make the notice that a vote was refused. @param {string} why */
const refusalNotice = (why) =>
  Object.assign(make("p", "refusal", `That vote was not counted. ${why}`), { role: "alert" });
