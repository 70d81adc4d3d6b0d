/**
 * The cutting room: the transcript and the cut, round the stage. Only `theater replay` and the studio have one.
 *
 * @import { Tool } from "theater/cutting/line_row.js"
 * @import { Opened, Post } from "theater/cutting/requests.js"
 * @import { Show } from "theater/player/show.js"
 */
import { PREVIEW_PREFIX } from "theater/shared.js";
import { CutPanel } from "theater/cutting/cut_panel.js";
import { Draft } from "theater/cutting/draft.js";
import { focusOn } from "theater/cutting/focus.js";
import { Opening } from "theater/cutting/opening.js";
import { coverWhenOutdated, reloadWhenReplaced } from "theater/cutting/outdated.js";
import { connect, fetchLines } from "theater/cutting/requests.js";
import { Transcript } from "theater/cutting/transcript.js";
import { button, byId, isShortcut, isTyping, loadStyles, make, setAttribute } from "theater/page/dom.js";
import { inStudio, withQuery } from "theater/page/studio.js";
import { status } from "theater/studio_bar/status.js";

/** @type {Record<string, Tool | undefined>} */
const KEYS = { s: "star", i: "from", o: "to", x: "drop", e: "edit" };

const isOpen = () => document.body.classList.contains("cutting");

/**
 * Add the keys that undo and save, and that go to the panel and back.
 * @param {CutPanel} panel
 * @param {Draft} draft
 * @param {Transcript | undefined} transcript
 */
function addPanelKeys(panel, draft, transcript) {
  addEventListener("keydown", (key) => {
    if (!isOpen()) return;
    const command = (key.ctrlKey || key.metaKey) && key.key.toLowerCase();
    if (command === "z" && !isTyping(key)) {
      key.preventDefault();
      draft.step(key.shiftKey ? "redo" : "undo");
    } else if (command === "s" && !draft.empty) {
      key.preventDefault();
      transcript?.finishEditing();
      panel.saver.save();
    } else if (key.key === "Escape" && !(key.target instanceof Element && key.target.closest("form, .toast"))) {
      if (panel.element.contains(document.activeElement)) return transcript?.focus();
      focusOn(panel.element);
      panel.element.scrollIntoView({ block: "nearest" });
    }
  });
}

/**
 * Add the panel in which the draft is edited, and keep the stage and the transcript in step with it.
 * @param {{show: Show, draft: Draft, opened?: Opened, transcript?: Transcript}} room
 * @param {Post} post
 */
function addCutPanel({ show, draft, opened, transcript }, post) {
  const { take } = show.timeline.info;
  const isPreview = take.startsWith(PREVIEW_PREFIX);
  const [panel, opening] = [new CutPanel(draft, post, show.timeline.play, transcript), new Opening(draft, opened)];
  panel.element.prepend(opening.element);
  if (isPreview) {
    panel.element.prepend(make("p", "previewing", "This is a preview. ", button("← Back", "", () => history.back())));
  }
  panel.addEventListener("answer", () => transcript?.showGaps(panel.answer?.dropped ?? []));
  panel.element.addEventListener("click", () => transcript?.finishEditing(), { capture: true });
  transcript?.element.addEventListener("marking", () => opening.openUnasked()); // another tab may have opened another
  const playing = () => isPreview ? take : opening.isOpen ? opened?.preview : undefined;
  coverWhenOutdated(show, panel, playing, () => transcript?.chosen?.t ?? 0);
  if (opened?.digest) reloadWhenReplaced(take, opened.digest, panel.saver);
  // A cut that is saved under a new name is from then on the one that is being changed.
  panel.saver.afterSaving = (saved, before) => {
    const wasThisOne = opened?.document && Object.hasOwn(before, opened.document.name);
    if (wasThisOne && !opening.isOpen) location.replace(`${withQuery("", { take: saved })}#transcript`);
  };
  status.addEventListener("back", () => panel.refresh());
  addPanelKeys(panel, draft, transcript);
  byId("page").append(panel.element);
  return opening;
}

/** Make the button that plays a take on from its chosen line. @param {Transcript} transcript */
function retakeButton(transcript) {
  return button("Retake", "Retake from the chosen line", () => {
    const event = transcript.chosen?.original?.event;
    if (event) location.assign(withQuery("record", { from: event.take, event: String(event.id) }));
    else transcript.complain("Choose the line to retake from, and then press Retake.");
  });
}

/**
 * Add the cutting room's panels, button and keys to the player. With no way to save, it has only the transcript.
 * @param {Show} show Its take has all arrived.
 */
export async function openRoom(show) {
  const [post] = await Promise.all([connect(), loadStyles("cutting.css")]);
  const [opened, draft] = [await fetchLines(show.timeline.info.take, Boolean(post)), new Draft(show.timeline.play)];
  const transcript = opened && new Transcript(show, opened, draft, Boolean(post));
  if (inStudio && transcript) transcript.element.querySelector("header")?.append(retakeButton(transcript));
  byId("page").append(transcript?.element ?? "");
  const opening = post && addCutPanel({ show, draft, opened, transcript }, post);

  const toggle = byId("read");
  /** @param {boolean} open */
  const set = (open) => {
    if (!open && document.activeElement?.closest(".panel")) toggle.focus();
    document.body.classList.toggle("cutting", open);
    setAttribute(toggle, "aria-pressed", String(open));
    if (open) opening?.openUnasked();
  };
  Object.assign(toggle, {
    hidden: false,
    textContent: post ? "Cut" : "Read",
    onclick: () => set(!isOpen()),
  });
  byId("leave").hidden = false;
  addEventListener("keydown", (key) => {
    if (!isShortcut(key)) return;
    const letter = key.key.toLowerCase();
    if (letter === "t") toggle.click();
    if (letter === "e") key.preventDefault(); // or it would be typed in the form that it opens
    if (KEYS[letter] && !key.repeat) transcript?.useOnChosen(KEYS[letter]);
  });
  if (new URLSearchParams(location.hash.slice(1)).has("transcript")) {
    set(true);
    show.playhead.playing = show.timeline.info.take.startsWith(PREVIEW_PREFIX);
  }
  const follow = () => {
    if (isOpen()) transcript?.update();
    requestAnimationFrame(follow);
  };
  follow();
}
