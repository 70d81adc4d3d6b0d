/**
 * The player's page: follow a take from the stage, and play it. A replay is a take whose events have all arrived.
 *
 * @import { Message } from "theater/timeline.js"
 */
import { PREVIEW_PREFIX } from "theater/shared.js";
import { byId, setText } from "theater/page/dom.js";
import { Feed, fetchPicture, listTakes } from "theater/page/feed.js";
import { inStudio } from "theater/page/studio.js";
import { Show } from "theater/player/show.js";

/** @type {Show | undefined} */
let show;
const take = new URLSearchParams(location.search).get("take");
const feed = new Feed(take, (/** @type {Message} */ message) => {
  if (message.house) {
    show = new Show(message.house, feed);
    show.open((name) => fetchPicture(name, message.house?.take));
  }
  show?.receive(message);
});

/**
 * Keep looking for the next take of a batch. Offer it once it has begun, and go to it when this one has been seen.
 * Until a take has arrived, say why if none will.
 */
async function offerNextTake() {
  if (!show && feed.state === "unknown") setText(byId("notice"), "That take is not showing here.");
  if (!show && feed.state === "complete") setText(byId("notice"), "This take has no events.");
  const takes = show && !inStudio && feed.state === "complete" ? await listTakes() : [];
  const index = takes.indexOf(show?.timeline.info.take ?? "");
  const next = index < 0 ? undefined : takes[index + 1];
  const go = () => location.assign(`?${new URLSearchParams({ take: next ?? "" })}`);
  Object.assign(byId("offer-next"), { hidden: !next, onclick: go });
  if (next && show?.playhead.ended) go();
  else setTimeout(offerNextTake, show ? 2000 : 200);
}

/**
 * Open the cutting room once the whole take has arrived. Unless the address asks for the room, the picture comes first.
 * The server marks a page that has a lobby behind it.
 */
async function openRoomWhenComplete() {
  if (show?.complete && (show.hasOpened || new URLSearchParams(location.hash.slice(1)).has("transcript"))) {
    const { openRoom } = await import("theater/cutting/room.js");
    await openRoom(show);
  } else if (feed.state === "unknown" && take?.startsWith(PREVIEW_PREFIX)) {
    const { previewAgain } = await import("theater/cutting/outdated.js");
    previewAgain();
  } else {
    setTimeout(tryToOpenRoom, 100);
  }
}

/** Open the cutting room when it is due. If that fails, the take still plays. */
const tryToOpenRoom = () => openRoomWhenComplete().catch(() => {});

/** Add the studio's bar under the stage. No other server's player needs its code. */
async function joinStudio() {
  const { addLiveBar } = await import("theater/studio_bar/live.js");
  addLiveBar(feed, () => show);
}

offerNextTake();
if (inStudio) joinStudio();
if ("lobby" in document.body.dataset) tryToOpenRoom();
