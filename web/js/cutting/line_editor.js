/**
 * The form in which one line is reworded, given another emotion or shot, or held longer.
 *
 * @import { Play } from "theater/shared.js"
 * @import { Change } from "theater/cutting/draft.js"
 * @import { Original } from "theater/cutting/requests.js"
 */
import { EMOTIONS, HELD_SECONDS, LINE_CHARACTERS } from "theater/shared.js";
import { menu, shotsOf } from "theater/cutting/fields.js";
import { button, make } from "theater/page/dom.js";

/**
 * Make the form for a line.
 * @param {Play} play
 * @param {Original["played"]} played
 * @param {Change} change What is changed about it so far.
 * @param {(change?: Change) => void} done Called with what is now to be changed, or with nothing if it is cancelled.
 */
export function lineEditor(play, played, change, done) {
  const words = Object.assign(document.createElement("textarea"), {
    value: change.text ?? played.text,
    required: true,
    maxLength: LINE_CHARACTERS,
    rows: 3,
    dir: "auto",
    ariaLabel: "The line's words",
  });
  const emotion = menu(EMOTIONS.map((each) => [each, each]), change.emotion ?? played.emotion ?? "");
  const shot = menu([["", "As it is"], ["close", "Close on the speaker"], ...shotsOf(play)], change.shot ?? "");
  const hold = Object.assign(document.createElement("input"), {
    type: "number",
    className: "short",
    min: 0,
    max: HELD_SECONDS,
    step: "any",
    value: change.hold ?? 0,
  });
  /** @type {(words: string, onclick: () => void) => HTMLElement} */
  const plain = (words, onclick) => Object.assign(button(words, "", onclick), { type: "button" });
  const form = document.createElement("form");
  form.className = "line-editor";
  form.append(
    words,
    played.emotion ? make("label", "", "Emotion ", emotion) : "",
    make("label", "", "Hold ", hold, " s longer"),
    make("label", "", "Shot ", shot),
    make(
      "footer",
      "",
      make("button", "main", "Done"),
      plain("Cancel", () => done()),
      Object.keys(change).length ? plain("As played", () => done({})) : "",
    ),
  );
  words.oninput = () =>
    words.setCustomValidity(words.value.trim() ? "" : "A line needs words. To take it out, drop it.");
  form.onsubmit = (event) => {
    event.preventDefault();
    const text = words.value.trim();
    done({
      ...text === played.text.trim() ? {} : { text },
      ...!played.emotion || emotion.value === played.emotion ? {} : { emotion: emotion.value },
      ...hold.valueAsNumber ? { hold: hold.valueAsNumber } : {},
      ...shot.value ? { shot: shot.value } : {},
    });
  };
  form.onkeydown = (key) => {
    if (key.key === "Escape") done();
    if (key.key !== "Enter" || key.target !== words || key.shiftKey || key.isComposing) return;
    key.preventDefault();
    form.requestSubmit();
  };
  return form;
}
