/**
 * The page on which a person plays a role. The stage says how the seat stands, and the page only draws that, so it may
 * be reloaded or be open on several devices.
 *
 * @import { Play, SeatReply } from "theater/shared.js"
 */
import { COURT } from "theater/shared.js";
import { byId, setText } from "theater/page/dom.js";
import { Feed } from "theater/page/feed.js";
import { showNotice, showView } from "theater/seat/card.js";
import { Draft } from "theater/seat/draft.js";
import { TurnForm } from "theater/seat/form.js";
import { listEvent } from "theater/seat/heard.js";
import { claimSeat, fetchView, Refused } from "theater/seat/requests.js";

const OUT_OF_REACH = "The stage is out of reach. Trying again …";
const CURTAIN = "The curtain is down. Thank you.";

const pause = () => new Promise((resolve) => setTimeout(resolve, 1000));

/**
 * Make a request until the stage answers it. Throws `Refused` if it says no.
 * @template T
 * @param {(isRetry: boolean) => Promise<T>} request
 * @param {() => void} onFailure
 */
async function untilAnswered(request, onFailure) {
  for (let isRetry = false;; isRetry = true) {
    try {
      return await request(isRetry);
    } catch (error) {
      if (error instanceof Refused) throw error;
      onFailure();
      await pause();
    }
  }
}

/**
 * List a take's events as they come, and return its play, which comes with the first.
 * @param {string} take
 * @returns {Promise<Play>}
 */
function listen(take) {
  return new Promise((resolve) => {
    /** @type {Play} */
    let play;
    new Feed(take, (message) => {
      if (message.house) resolve(play = message.house.play);
      listEvent(play, message);
    });
  });
}

/**
 * Keep the card and the form in step with the seat until the take is over, and return the reply that says that it is.
 * @param {Play} play
 * @param {string} role
 * @param {TurnForm} form
 */
async function playTake(play, role, form) {
  for (let seen = "";;) {
    let wasLost = false;
    const reply = await untilAnswered((isRetry) => fetchView(isRetry ? "" : seen), () => {
      wasLost = true;
      showNotice(OUT_OF_REACH);
    });
    if (!reply.view) return reply;
    if (wasLost) form.clearRefusal();
    seen = reply.version;
    showView(play, role, reply.view, reply.now);
    form.offer(reply.view.cue);
  }
}

/**
 * Say that the take is over and, in a batch, offer the same seat in the next take as soon as there is one.
 * @param {SeatReply} reply
 * @param {string} unsent A line that was typed and not said. It is left on the page, where it can be copied.
 */
async function afterTake(reply, unsent) {
  const notes = unsent.trim() ? [`Not said: ${unsent}`] : [];
  byId("turn").hidden = true;
  while (reply.has_next_take && !reply.next_token) {
    showNotice(CURTAIN, "The next take is being made ready …", ...notes);
    await pause();
    reply = await untilAnswered(() => fetchView(""), () => showNotice(CURTAIN, "The stage is out of reach.", ...notes));
  }
  showNotice(CURTAIN, ...notes);
  if (reply.next_token) Object.assign(byId("onward"), { href: `#${reply.next_token}`, hidden: false });
}

/** Take the seat that the link names, and play it. Throws `Refused` if the link opens no seat, or no longer does. */
async function takeSeat() {
  const seat = await untilAnswered(claimSeat, () => showNotice(OUT_OF_REACH)).catch(() => null);
  // A link that opens no seat may be for the take before, and the view then has the next token.
  if (!seat) return afterTake(await untilAnswered(() => fetchView(""), () => showNotice(OUT_OF_REACH)), "");
  const { role, take } = seat;
  byId("watch").setAttribute("href", `./?${new URLSearchParams({ take })}`);
  const play = await listen(take);
  setText(byId("part"), role === COURT ? "The court" : play.puppets[play.roles[role].puppets[0]].name);
  const draft = new Draft(take, role);
  const lastReply = await playTake(play, role, new TurnForm(play, role, draft));
  await afterTake(lastReply, draft.text);
}

byId("watch").hidden = parent !== self; // the studio shows this page beside the stage
addEventListener("hashchange", () => location.reload());
try {
  await takeSeat();
} catch (error) {
  if (!(error instanceof Refused)) throw error;
  byId("turn").hidden = true;
  showNotice(error.message);
}
