/**
 * A browser has one vote, and may move it.
 *
 * @import { State } from "theater/reports/main.js"
 */
import { byId, setText } from "theater/player/dom.js";
import { ticket, titled } from "theater/reports/parts.js";

/** @param {string} company @param {string | null | undefined} token @param {(state: State) => void} counted */
export function voteButton(company, token, counted) {
  const choice = `vote/${byId("heading").textContent}`;
  const chosen = localStorage.getItem(choice) === company;
  async function vote() {
    const voter = localStorage.getItem("voter") ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
    localStorage.setItem("voter", voter);
    const headers = { Authorization: `Bearer ${token ?? location.hash.slice(1)}` };
    const answer = await fetch(`scoreboard/vote?${new URLSearchParams({ voter, company })}`, {
      method: "POST",
      headers,
    })
      .then((response) => response.json()).catch(() => ({ fault: "The contest has closed, and takes no more votes." }));
    if (answer.fault) return setText(byId("welcome"), answer.fault);
    localStorage.setItem(choice, company);
    counted(answer);
  }
  const words = chosen ? "Your vote" : `Vote for ${titled(company)}`;
  return Object.assign(ticket(words, vote), { id: `vote/${company}`, ariaPressed: String(chosen) });
}
