/**
 * Keep the stage from playing a cut that is out of date.
 *
 * @import { CutPanel } from "theater/cutting/cut_panel.js"
 * @import { Show } from "theater/player/show.js"
 */
import { showPreview } from "theater/cutting/cut_panel.js";
import { Draft } from "theater/cutting/draft.js";
import { connect, digestOf } from "theater/cutting/requests.js";
import { button, byId, make, setText } from "theater/page/dom.js";

/**
 * Cover the stage and stop it while it does not have the draft as that stands. To play again is to play the draft.
 * @param {Show} show
 * @param {CutPanel} panel
 * @param {() => string | undefined} playing Gives the preview id of what the page plays, if that was the draft.
 * @param {() => number} resumeAt
 */
export function coverWhenOutdated(show, panel, playing, resumeAt) {
  const [words, again] = [make("p", ""), button("Play it as it is now", "", () => panel.preview(resumeAt(), true))];
  const cover = Object.assign(make("div", "outdated", words, again), { hidden: true });
  byId("frame").append(cover);
  panel.addEventListener("answer", () => {
    cover.hidden = !playing() || panel.answer?.preview === playing();
    again.hidden = !panel.answer;
    setText(words, panel.answer ? "The cut has changed." : "The cut cannot be played as it stands.");
    if (cover.offsetParent) show.playhead.playing = false;
  });
  const watchForPlay = () => {
    if (cover.offsetParent && show.playhead.playing) {
      show.playhead.playing = false;
      again.click();
    }
    requestAnimationFrame(watchForPlay);
  };
  watchForPlay();
}

/**
 * Load the page again once the cut that it plays has been replaced: put back here, or saved while the user was away.
 * @param {string} take
 * @param {string} digest Of the cut as it is playing.
 * @param {EventTarget} saver
 */
export function reloadWhenReplaced(take, digest, saver) {
  const check = async () => {
    const now = document.hidden ? null : await digestOf(take);
    if (!now || now === digest) return;
    // A link to a line or a time was to the old cut.
    const hash = document.body.classList.contains("cutting") ? "#transcript" : "";
    history.replaceState(null, "", location.pathname + location.search + hash);
    location.reload();
  };
  saver.addEventListener("put-back", check);
  for (const kind of ["focus", "pageshow", "visibilitychange"]) addEventListener(kind, check);
}

/** Make a preview again, for a page whose preview the stage has forgotten. With no cut to show, go to the lobby. */
export async function previewAgain() {
  const [post, draft] = [await connect(), new Draft()];
  const answer = await post?.("cut", draft.request());
  if (answer && !answer.fault) showPreview(answer, 0, true);
  else location.replace("?lobby");
}
