/**
 * The bar under the studio's player. While a take is recorded it has the money, any trouble, Stop and the user's own
 * seat. After that it leads on to a cut, an export or a retake.
 *
 * @import { FeedState } from "theater/page/feed.js"
 * @import { Show } from "theater/player/show.js"
 * @import { Job } from "theater/studio_bar/status.js"
 * @typedef {{play?: string, take?: string, seats?: Record<string, string>, missing?: string[], cost?: number | null,
 *   trouble?: string[], ending?: string}} Details `stage_server/app/studio/takes/recorder.py` explains each field.
 */
import { PREVIEW_PREFIX } from "theater/shared.js";
import { begun } from "theater/timeline.js";
import { button, byId, link, loadStyles, make, setAttribute, setText } from "theater/page/dom.js";
import { withQuery } from "theater/page/studio.js";
import { dollars } from "theater/page/wording.js";
import { connectionNotice } from "theater/studio_bar/bar.js";
import { ownSeats } from "theater/studio_bar/own_seats.js";
import { status } from "theater/studio_bar/status.js";

/** The milliseconds between one look at the playhead and the next. */
const TICK = 200;

/** Say what the take has cost, and what the studio has left. @param {Details} details */
function money({ cost }) {
  const left = `${dollars(status.moneyLeft)} left`;
  if (cost === null || cost === undefined) return cost === null ? `Cost not known, ${left}` : "";
  return `${cost > 0 && cost < 0.005 ? "Under $0.01" : dollars(cost)} spent, ${left}`;
}

/** Say how a take stands, if this run of the studio recorded it. @param {Job} job */
function news(job) {
  if (job.state !== "running") return job.fault || String(job.details.ending ?? "");
  return job.stopping ? "Stopping …" : job.step;
}

/** The address of a retake from the line that is showing. @param {Show} show */
function retakeAddress({ timeline: { info, lines, rows }, playhead }) {
  const line = lines[Math.max(begun(lines, playhead.t) - 1, 0)] ?? rows[0];
  return withQuery("record", { from: info.take, event: String(line?.id ?? "") });
}

/**
 * Add the bar to the player's page, with the notice of a lost connection. A cut's preview gets only the notice.
 * @param {{state: FeedState}} feed
 * @param {() => Show | undefined} currentShow
 */
export async function addLiveBar(feed, currentShow) {
  const take = new URLSearchParams(location.search).get("take") ?? "";
  await Promise.all(["studio/common.css", "studio/live.css"].map(loadStyles));
  document.body.append(connectionNotice());
  status.refresh();
  if (take.startsWith(PREVIEW_PREFIX)) return;

  const [state, cost, trouble] = [make("span", "state"), make("span", "cost"), make("p", "trouble")];
  trouble.role = "status";
  /** Whether the user has opened a seat, and the stage has yet to catch up with the play for them. */
  let hasSatDown = false;
  const seats = ownSeats(() => hasSatDown = true);
  const stop = button("Stop", "", () => {
    const job = findJob();
    if (job) status.stop(job);
  });
  const cut = link("Cut", "#transcript");
  cut.onclick = (event) => {
    if (byId("read").hidden) return; // the cutting room is still loading, and will follow the address
    event.preventDefault();
    byId("read").click();
    byId("read").focus();
  };
  const [retake, again] = [link("", "record"), link("", "record")];
  retake.append(make("span", "", "Retake", make("span", "roomy", " from this line")));
  const onward = [cut, link("Export", withQuery("export", { take }), "main"), retake];
  const actions = make("div", "actions", seats.buttons, stop, ...onward, again, link("Lobby", "./"));
  const bar = Object.assign(make("nav", "live-bar", make("p", "", state, cost), actions, trouble), {
    ariaLabel: "This take",
  });
  const findJob = () => status.report?.jobs.find(({ kind, details }) => kind === "take" && details.take === take);

  function update() {
    const [show, job] = [currentShow(), findJob()];
    const details = /** @type {Details} */ (job?.details ?? {});
    const isLive = job?.state === "running" && !status.refusal && feed.state !== "complete";
    const isRecorded = Boolean(show) && feed.state === "complete";
    const hadFocus = [stop, seats.buttons, seats.panel].some((each) => each.contains(document.activeElement));
    const unknown = feed.state === "unknown"
      ? "This take is not in the studio's library. It may have been deleted."
      : "";
    const isStale = job?.state === "running" && status.refusal;
    bar.classList.toggle("live", isLive);
    setText(state, unknown || (job && !isStale ? news(job) : show?.timeline.play.title ?? ""));
    setText(cost, job && !isStale && !unknown ? money(details) : "");
    const lately = isLive ? job.remarks.at(-1)?.text : "";
    setText(trouble, details.trouble?.join(" ") || lately || "");
    seats.show(isLive ? details.seats ?? {} : {}, details.missing ?? []);
    if (hasSatDown && show && document.body.classList.contains("ready")) {
      hasSatDown = false;
      if ((show.timeline.lines.at(-1)?.t ?? 0) > show.playhead.t) show.navigation.now();
    }
    stop.hidden = !isLive;
    again.hidden = isLive;
    setText(again, job ? "Record another" : "Record a take");
    setAttribute(again, "href", details.play ? withQuery("record", { play: details.play }) : "record");
    for (const each of onward) each.hidden = !isRecorded;
    if (show && isRecorded) setAttribute(retake, "href", retakeAddress(show));
    if (hadFocus && !isLive) (isRecorded ? cut : again).focus();
  }

  update();
  document.body.append(bar, seats.panel);
  new ResizeObserver(() => document.body.style.setProperty("--bar", `${bar.offsetHeight}px`)).observe(bar);
  status.addEventListener("change", update);
  // The link must be to the line that is showing when it is followed, and not a tick before.
  for (const kind of ["pointerdown", "click"]) retake.addEventListener(kind, update);
  setInterval(update, TICK);
}
