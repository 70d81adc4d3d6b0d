/**
 * Fill a lobby that can only be looked at, as that of `theater replay` can.
 *
 * @import { Card } from "theater/lobby/playbill.js"
 */
import { playbill, transcriptLink } from "theater/lobby/playbill.js";
import { byId, setText } from "theater/page/dom.js";

const REST_MILLISECONDS = 600;

/** Wait a little if the playbills run well past the window, so that the posters in view are drawn first. */
export async function restIfPastTheWindow() {
  const pastTheWindow = byId("bills").getBoundingClientRect().bottom > 2 * innerHeight;
  if (pastTheWindow) await new Promise((resolve) => setTimeout(resolve, REST_MILLISECONDS));
}

/**
 * Yield each take's card, newest first, asking the server for a few at a time.
 * @returns {AsyncGenerator<Card>}
 */
async function* fetchCards() {
  const seen = new Set();
  let after = "";
  while (true) {
    /** @type {Card[]} */
    const cards = await (await fetch(`lobby/takes?${new URLSearchParams({ after })}`)).json();
    if (!cards.length) return;
    // A take that is written to, or deleted, meanwhile changes the order, so a card may come twice.
    yield* cards.filter(({ take }) => !seen.has(take));
    for (const { take } of cards) seen.add(take);
    after = cards[cards.length - 1].take;
    await restIfPastTheWindow();
  }
}

/** Show every take's playbill, each as soon as it has been read. */
export async function showListing() {
  try {
    /** @type {{token: string | null}} */
    const { token } = await (await fetch("lobby")).json();
    let onlyTheSample = true;
    for await (const card of fetchCards()) {
      byId("bills").append(playbill(card, [transcriptLink(card.take, token ? "Cut" : "Read")]));
      onlyTheSample &&= Boolean(card.note);
      setText(byId("welcome"), "Now showing. Older takes are still being read …");
    }
    const welcome = token && onlyTheSample
      ? "Here is the sample. For a take of your own, run: theater take"
      : "Now showing";
    setText(byId("welcome"), welcome);
  } catch {
    setText(byId("welcome"), "The theater is out of reach. Start it again, and reload this page.");
  }
}
