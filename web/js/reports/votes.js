/**
 * Vote for a company in a contest. A browser has one vote, and may move it.
 *
 * @import { State } from "theater/reports/data.js"
 */
import { byId, setText } from "theater/page/dom.js";
import { recall, store } from "theater/page/stored.js";
import { ticket, titled } from "theater/reports/parts.js";

/**
 * Make the button that votes for a company. `onCounted` is given the scoreboard with the vote in it.
 * @param {string} contest Its title, under which the browser remembers its choice.
 * @param {string} company
 * @param {string | null | undefined} token
 * @param {(state: State) => void} onCounted
 */
export function voteButton(contest, company, token, onCounted) {
  const choice = `vote/${contest}`;
  const chosen = recall(choice) === company;
  async function vote() {
    const voter = recall("voter") ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
    store("voter", voter);
    const headers = { Authorization: `Bearer ${token ?? location.hash.slice(1)}` };
    const answer = await fetch(`scoreboard/vote?${new URLSearchParams({ voter, company })}`, {
      method: "POST",
      headers,
    })
      .then((response) => response.json()).catch(() => ({
        fault: "The contest is out of reach, so that vote was not counted.",
      }));
    if (answer.fault) return setText(byId("welcome"), answer.fault);
    store(choice, company);
    onCounted(answer);
  }
  const words = chosen ? "Your vote" : `Vote for ${titled(company)}`;
  return Object.assign(ticket(words, vote), { id: `vote/${company}`, ariaPressed: String(chosen) });
}
