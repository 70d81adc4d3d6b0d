/**
 * The cutting room: the transcript and the cut, round the stage. Only `theater replay` has one.
 *
 * @import { Line, Tool } from "theater/cutting/transcript.js"
 * @import { Show } from "theater/player/show.js"
 */
import { PREVIEW_PREFIX } from "theater/shared.js";
import { CutPanel } from "theater/cutting/cut_panel.js";
import { Draft } from "theater/cutting/draft.js";
import { digestOf, postingWith } from "theater/cutting/requests.js";
import { Transcript } from "theater/cutting/transcript.js";
import { byId, isShortcut, make, setAttribute } from "theater/page/dom.js";

/** @type {Record<string, Tool | undefined>} */
const KEYS = { s: "star", i: "from", o: "to", x: "drop" };

/**
 * Load the page again once the cut that it plays has been saved again: from here, or elsewhere while the user was away.
 * @param {string} take
 * @param {string} digest Of the cut as it is playing.
 * @param {EventTarget} saver
 */
function reloadWhenSavedAgain(take, digest, saver) {
  const check = async () => {
    const now = document.hidden ? null : await digestOf(take);
    if (!now || now === digest) return;
    // A link to a line or a time was to the old cut.
    const hash = document.body.classList.contains("cutting") ? "#transcript" : "";
    history.replaceState(null, "", location.pathname + location.search + hash);
    location.reload();
  };
  saver.addEventListener("saved", check);
  for (const kind of ["focus", "pageshow", "visibilitychange"]) addEventListener(kind, check);
}

/**
 * Add the cutting room's panels, button and keys to the player. Without a token it has only the transcript.
 * @param {Show} show Its take has all arrived.
 */
export async function openRoom(show) {
  /** @type {{token: string | null}} */
  const { token } = await (await fetch("lobby")).json();
  const response = show.timeline.info.take.startsWith(PREVIEW_PREFIX)
    ? undefined
    : await fetch(`lobby/lines?${new URLSearchParams({ take: show.timeline.info.take })}`);
  /** @type {Line[] | undefined} A preview has none, and is cut from its sources. */
  const lines = response?.ok ? await response.json() : undefined;
  const digest = token && lines ? await digestOf(show.timeline.info.take) : null;
  const draft = new Draft();
  const transcript = lines && new Transcript(show, lines, draft, Boolean(token), digest);
  const cutPanel = token ? new CutPanel(draft, postingWith(token), transcript) : undefined;
  if (cutPanel && digest) reloadWhenSavedAgain(show.timeline.info.take, digest, cutPanel.saver);
  if (cutPanel && !transcript) {
    const back = Object.assign(make("button", "back", "← Back to the take"), { onclick: () => history.back() });
    cutPanel.element.prepend(make("p", "previewing", "This is a preview. ", back));
  }
  byId("page").append(...[transcript, cutPanel].flatMap((panel) => panel?.element ?? []));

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
    if (tool && !key.repeat) transcript?.useOnChosen(tool);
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
