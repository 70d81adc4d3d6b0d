/**
 * The sheet on which the user chooses what is played: a play and its scenes, or the line that a retake starts from.
 *
 * @import { Choices, Form, RetakeChoice } from "theater/studio/record/choices.js"
 * @import { Line, Outline } from "theater/studio/record/answers.js"
 */
import { button, link, make, setText } from "theater/page/dom.js";
import { withQuery } from "theater/page/studio.js";
import { element, filler, tick } from "theater/studio/controls.js";
import { playAddress } from "theater/studio/play/actions.js";

/**
 * Make a checkbox for each scene, and a button that ticks all or none.
 * @param {Form["scenes"]} scenes
 * @param {Choices} choices
 * @param {() => void} changed
 */
function sceneList(scenes, choices, changed) {
  const boxes = scenes.map(({ id, title, synopsis }) => {
    const checked = choices.scenes?.includes(id) ?? true;
    const box = tick({ value: id, checked, onchange: read }, title, make("small", "", synopsis));
    box.label.title = synopsis;
    return box;
  });
  const all = button(choices.scenes ? "All" : "None", "", () => {
    for (const { input } of boxes) input.checked = choices.scenes !== null;
    read();
  });
  function read() {
    const ticked = boxes.filter(({ input }) => input.checked).map(({ input }) => input.value);
    choices.scenes = ticked.length === boxes.length ? null : ticked;
    all.textContent = choices.scenes ? "All" : "None";
    changed();
  }
  all.hidden = scenes.length < 3;
  const list = Object.assign(make("div", "scenes", ...boxes.map(({ label }) => label)), { role: "group" });
  list.ariaLabel = "Scenes";
  return [make("div", "subhead", make("h3", "", "Scenes"), all), list];
}

/**
 * Make the sheet for a new take.
 * @param {(name: string) => void} choosePlay
 * @param {() => void} changed
 */
export function playSheet(choosePlay, changed) {
  const select = element("select", { ariaLabel: "Play" });
  select.onchange = () => choosePlay(select.value);
  const [edit, scenes] = [link("Read or edit it", "plays"), make("div", "")];
  const [fillSelect, fillScenes] = [filler(select), filler(scenes)];
  const links = make("p", "hint links", edit, link("Start a new play", "plays"));
  return {
    element: make("section", "sheet what", make("h2", "", "The play"), select, links, scenes),
    /** @param {Choices} choices @param {Outline} outline @param {{name: string, title: string}[]} plays */
    show(choices, { form }, plays) {
      const name = choices.play ?? "";
      const offered = plays.some((play) => play.name === name) ? plays : [{ name, title: name }, ...plays];
      /** @type {(title: string) => boolean} */
      const isShared = (title) => offered.filter((play) => play.title === title).length > 1;
      fillSelect(
        offered,
        () => offered.map(({ name, title }) => new Option(isShared(title) ? `${title} (${name})` : title, name)),
      );
      select.value = name;
      edit.href = playAddress(name);
      fillScenes([form?.play, form?.scenes], () => form ? sceneList(form.scenes, choices, changed) : []);
    },
  };
}

/**
 * Make the radio buttons that keep the line or play it again.
 * @param {RetakeChoice} retake
 * @param {() => void} changed
 */
function keepOrRedo(retake, changed) {
  return [false, true].map((again) => {
    const onchange = () => {
      retake.again = again;
      changed();
    };
    const words = again ? "Play this line again too" : "Keep this line, and play on";
    return tick({ type: "radio", name: "again", checked: retake.again === again, onchange }, words).label;
  });
}

/** Quote a line. @param {Line} line */
const quoted = ({ speaker, text }) =>
  make("blockquote", "", make("b", "", speaker), Object.assign(make("span", "", text), { dir: "auto" }));

/**
 * Make the sheet for a retake.
 * @param {RetakeChoice} retake
 * @param {() => void} changed
 */
export function retakeSheet(retake, changed) {
  const [title, quote, note] = [make("h3", ""), make("div", ""), make("p", "hint")];
  const fillQuote = filler(quote);
  const source = `${withQuery("./", { take: retake.take })}${retake.event === null ? "" : `#line=${retake.event}`}`;
  const back = link("", "./");
  const links = make("p", "hint links", back, link("Start afresh", "record"));
  return {
    element: make("section", "sheet what", make("h2", "", "From this line"), title, quote, note, links),
    /** @param {Choices} _ @param {Outline} outline */
    show(_, { form, line }) {
      back.href = form || line ? source : "./";
      setText(back, form || line ? "Choose another line" : "Choose a take");
      if (form) title.textContent = form.title;
      fillQuote(line, () => line ? [quoted(line), ...(line.is_chosen ? keepOrRedo(retake, changed) : [])] : []);
      const lost = form?.play === null ? " Its play is not among yours, so the actors will have no souls." : "";
      const kept = line ? "All that came before is kept." : "Nobody has spoken yet at this point.";
      note.textContent = form ? `${kept} The earlier take is not changed.${lost}` : "";
    },
  };
}
