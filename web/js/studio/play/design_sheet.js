/**
 * The sheet on which the chosen part, prop or place is given a look or a picture.
 *
 * @import { Look } from "theater/shared.js"
 * @import { OpenPlay, Staging, Thing } from "theater/studio/play/open_play.js"
 * @import { Staged } from "theater/studio/play/portraits.js"
 */
import { COURT } from "theater/shared.js";
import { button, faultLine, make, setText } from "theater/page/dom.js";
import { element } from "theater/studio/controls.js";
import { fileChooser } from "theater/studio/dropping.js";
import { lookForm } from "theater/studio/play/look_form.js";
import { placeIn } from "theater/studio/play/notes.js";

const OWN = "own";
/** For each section: what having no picture of its own is called, and a hint. */
const WORDS = {
  puppets: ["Made puppet", "Or drop one here. A plain background is cut away."],
  props: ["", "Or drop one here. A plain background is cut away."],
  scenes: ["As the script suggests", "Or drop a wide one here. Later scenes keep this place until one has its own."],
};

/** Find a thing's name. @type {(staging: Staging, thing: Thing) => string} */
export const nameOf = ({ play, scene_titles }, { section, id }) =>
  section === "scenes" ? scene_titles[id] ?? id : play[section][id].name;

/** Find a thing's picture. @type {(play: Staged, thing: Thing) => string | null} */
export const artOf = (play, { section, id }) =>
  section === "scenes" ? play.scenes.find(({ name }) => name === id)?.backdrop ?? null : play[section][id].art;

/**
 * Make the sheet.
 * @param {OpenPlay} play
 * @param {(id: string, look: Look[], size?: number) => Promise<string>} changeLook Resolves to a fault, or to "".
 */
export function designSheet(play, changeLook) {
  /** @type {Thing} */
  let thing = { section: "puppets", id: "" };
  const sheet = Object.assign(make("section", "sheet design"), { ariaLabel: "Look and picture", tabIndex: -1 });
  const [title, hint, warnings, fault] = [make("h2", ""), make("p", "hint"), make("p", "hint caution"), faultLine()];
  const outcome = element("p", { className: "hint", role: "status" });
  const soul = element("a", { textContent: "Its soul" });

  /** @type {(route: string, what: {values?: object, file?: Blob}) => Promise<void>} */
  async function change(route, what) {
    setText(fault, "");
    setText(outcome, "Saving …");
    const answer = await play.change(route, { thing, ...what });
    const kept = /** @type {string[] | null} */ (answer.result)?.join(", ");
    setText(fault, answer.fault ?? "");
    setText(
      outcome,
      answer.fault ? "" : kept ? `Saved. The old picture is in the play's folder, as ${kept}.` : "Saved.",
    );
    if (document.activeElement === document.body || !document.activeElement?.checkVisibility()) sheet.focus();
  }
  /** @param {File} file */
  const usePicture = (file) => play.view.bundled || change("use-picture", { values: { file: file.name }, file });
  /** @param {string | null} stock */
  const useStock = (stock) => change("stock", { values: { stock } });

  const look = lookForm(play.view.choices, async (words, size) => {
    const problem = await changeLook(thing.id, words, size);
    setText(fault, problem);
    setText(outcome, problem ? "" : "Saved.");
  });
  const stock = element("select", { ariaLabel: "Stock picture", onchange: () => useStock(stock.value || null) });
  const revert = button("", "", () => useStock(null));
  const remove = button("Remove this part", "", () => change("remove-part", {}));
  const pictures = make("div", "pictures", fileChooser("Choose a picture", sheet, usePicture), stock, revert, remove);
  const controls = Object.assign(make("fieldset", "", look.element, pictures), { disabled: play.view.bundled });
  sheet.append(make("header", "", title, soul), controls, hint, fault, outcome, warnings);

  /** Show a thing. @param {Staged} staged @param {Thing} chosen */
  function show(staged, chosen) {
    const { section, id } = chosen, art = artOf(staged, chosen), { view } = play;
    if (section !== thing.section || id !== thing.id) {
      setText(fault, "");
      setText(outcome, "");
    }
    thing = chosen;
    const [isPart, isOwn] = [section === "puppets", Boolean(art && !art.startsWith("stock:"))];
    if (view.staging) setText(title, nameOf(view.staging, chosen));
    look.element.hidden = soul.hidden = !isPart;
    if (isPart) {
      look.show(staged.puppets[id]);
      soul.href = placeIn(
        `souls/${Object.keys(staged.roles).find((role) => staged.roles[role].puppets.includes(id))}.md`,
      );
    }
    const names = new Set([...view.choices.stock[section] ?? [], ...art && !isOwn ? [art] : []]);
    stock.hidden = section === "props";
    stock.replaceChildren(
      ...isOwn ? [Object.assign(new Option("Your picture", OWN), { disabled: true })] : [],
      new Option(WORDS[section][0], ""),
      ...[...names].map((each) => new Option(each.replace("stock:", "Stock: "), each)),
    );
    stock.value = isOwn ? OWN : art ?? "";
    revert.hidden = isPart ? !art : !isOwn;
    setText(revert, isPart ? "Back to the made puppet" : "Remove the picture");
    remove.hidden = !isPart || !view.staging?.unused.includes(id) || Boolean(staged.roles[COURT]?.puppets.includes(id));
    setText(
      hint,
      view.bundled ? "This play comes with the theater. Make your own copy to change it." : WORDS[section][1],
    );
    setText(warnings, view.staging?.warnings.filter((words) => words.startsWith(`art/${id}`)).join(" ") ?? "");
  }
  return { element: sheet, show, usePicture };
}
