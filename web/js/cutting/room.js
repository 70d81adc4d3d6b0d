/**
 * The cutting room: the transcript and the cut, round the stage. Only `theater replay` has one.
 *
 * @import { Show } from "theater/player/show.js"
 * @import { Line, Tool } from "theater/cutting/transcript.js"
 */
import { Bench } from "theater/cutting/bench.js";
import { Reel } from "theater/cutting/reel.js";
import { Transcript } from "theater/cutting/transcript.js";
import { byId, isShortcut, make, setAttribute } from "theater/player/dom.js";

/** @type {Record<string, Tool | undefined>} */
const KEYS = { s: "star", i: "from", o: "to", x: "drop" };

/** @param {Show} show Its take has all arrived. */
export async function openRoom(show) {
  /** @type {{token: string | null}} */
  const { token } = await (await fetch("lobby")).json();
  const response = show.timeline.house.take.startsWith("preview/")
    ? undefined
    : await fetch(`lobby/lines?${new URLSearchParams({ take: show.timeline.house.take })}`);
  /** @type {Line[] | undefined} A preview has none, and is cut from its sources. */
  const lines = response?.ok ? await response.json() : undefined;
  const reel = new Reel();
  const transcript = lines && new Transcript(show, lines, reel, Boolean(token));
  const bench = token ? new Bench(reel, token, transcript) : undefined;
  if (bench && !transcript) {
    const back = Object.assign(make("button", "back", "← Back to the take"), { onclick: () => history.back() });
    bench.element.prepend(make("p", "previewing", "This is a preview. ", back));
  }
  byId("house").append(...[transcript, bench].flatMap((desk) => desk?.element ?? []));

  const [toggle, { classList }] = [byId("read"), document.body];
  /** @param {boolean} open */
  const set = (open) => {
    classList.toggle("cutting", open);
    setAttribute(toggle, "aria-pressed", String(open));
    if (open) show.backstage.open = false;
  };
  Object.assign(toggle, {
    hidden: false,
    textContent: token ? "Cut" : "Read",
    onclick: () => set(!classList.contains("cutting")),
  });
  byId("leave").hidden = false;
  byId("reveal").addEventListener("click", () => show.backstage.open && set(false));
  addEventListener("keydown", (key) => {
    if (!isShortcut(key)) return;
    const tool = KEYS[key.key.toLowerCase()];
    if (key.key.toLowerCase() === "t") toggle.click();
    if (tool && classList.contains("cutting")) transcript?.use(tool);
  });
  if (location.hash === "#transcript") {
    set(true);
    show.playhead.playing = !transcript;
  }
  const follow = () => {
    if (classList.contains("cutting")) transcript?.update();
    requestAnimationFrame(follow);
  };
  follow();
}
