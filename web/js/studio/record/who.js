/**
 * The sheet on which the user chooses a cast, and who fills each seat.
 *
 * @import { Choices, Form, SeatChoice } from "theater/studio/record/choices.js"
 * @import { Answers } from "theater/studio/record/answers.js"
 */
import { make, setText } from "theater/page/dom.js";
import { element, filler } from "theater/studio/controls.js";
import { titled } from "theater/studio/record/choices.js";

/** The values in the list of casts that are not a cast's name, which has no spaces. */
const [STUDIOS_OWN, ONE_MODEL] = ["own models", "one model"];
/** The milliseconds to wait for another letter of a model's name. */
const TYPING = 500;

/**
 * Read a role's entry. A role may have a name that every object has, such as `constructor`.
 * @type {<T>(byRole: Record<string, T>, role: string) => T | undefined}
 */
const entry = (byRole, role) => Object.hasOwn(byRole, role) ? byRole[role] : undefined;

/** Make a box for the name of a model, which suggests those in the list `#models`. @param {string} ariaLabel */
function modelBox(ariaLabel) {
  const placeholder = "Its name at OpenRouter";
  const input = element("input", { ariaLabel, placeholder, spellcheck: false, autocapitalize: "none", maxLength: 200 });
  input.setAttribute("list", "models");
  return input;
}

/**
 * Make one seat's row.
 * @param {Form["seats"][0]} seat
 * @param {Choices} choices
 * @param {(delay?: number) => void} changed
 */
function seatRow({ role, parts }, choices, changed) {
  const name = titled(role);
  const [asCast, understudy] = [new Option("", ""), new Option("An understudy", "understudy")];
  const select = element("select", { ariaLabel: `Who plays ${name}` });
  select.append(asCast, new Option("Another model …", "model"), understudy, new Option("Me", "me"));
  const [box, cost] = [modelBox(`Model for ${name}`), make("span", "cost")];
  select.value = entry(choices.seats, role)?.player ?? "";
  box.value = entry(choices.seats, role)?.model ?? "";
  /** @param {number} delay */
  const read = (delay) => {
    const player = /** @type {SeatChoice["player"] | ""} */ (select.value);
    if (player) choices.seats[role] = { player, model: box.value };
    else delete choices.seats[role];
    changed(delay);
  };
  select.onchange = () => read(0);
  box.oninput = () => read(TYPING);
  const plays = parts.filter((part) => part.toLowerCase().replaceAll("-", " ") !== name.toLowerCase()).join(", ");
  const who = Object.assign(make("span", "part", name, " ", make("small", "", plays)), { title: plays });
  return {
    element: make("li", "", who, select, cost, box),
    /** @param {Answers} answers */
    show({ outline, estimate }) {
      const model = entry(outline.cast_models ?? {}, role);
      setText(asCast, model ?? (outline.cast_models ? "An understudy" : "As the cast has it"));
      understudy.hidden = understudy.disabled = Boolean(outline.cast_models) && !model && !understudy.selected;
      box.hidden = select.value !== "model";
      setText(cost, entry(estimate?.seats ?? {}, role) ?? "");
    },
  };
}

/** Make the list of casts. @param {Form} form @param {boolean} isRetake */
function castOptions({ casts, usual_cast }, isRetake) {
  const own = usual_cast === null ? [new Option("The studio's own models", STUDIOS_OWN)] : [];
  const named = casts.map((name) => new Option(isRetake && name === "production" ? "As before" : titled(name), name));
  return [...own, ...named, new Option("One model in every seat …", ONE_MODEL)];
}

/** Make the sheet. @param {(delay?: number) => void} changed */
export function castSheet(changed) {
  const [select, box] = [element("select", { ariaLabel: "Cast" }), modelBox("Model for every seat")];
  const list = make("ul", "seats");
  const [fillSelect, fillList] = [filler(select), filler(list)];
  const sheet = make("section", "sheet who", make("h2", "", "The cast"), make("div", "cast", select, box), list);
  /** @type {ReturnType<typeof seatRow>[]} */
  let rows = [];
  return {
    element: sheet,
    /** @param {Choices} choices @param {Answers} answers */
    show(choices, answers) {
      const { form } = answers.outline;
      sheet.hidden = !form;
      if (!form) return fillList(null, () => []); // the rows belong to choices that may now be replaced
      const usual = form.usual_cast ?? STUDIOS_OWN;
      fillSelect([form.casts, usual], () => castOptions(form, Boolean(choices.retake)));
      select.value = choices.model === null ? choices.cast ?? usual : ONE_MODEL;
      box.hidden = choices.model === null;
      if (choices.model !== null && box.value !== choices.model) box.value = choices.model;
      /** @param {number} delay */
      const read = (delay) => {
        choices.cast = [STUDIOS_OWN, ONE_MODEL].includes(select.value) ? null : select.value;
        choices.model = select.value === ONE_MODEL ? box.value : null;
        changed(delay);
      };
      select.onchange = () => read(0);
      box.oninput = () => read(TYPING);
      fillList([form.play, form.seats], () => {
        rows = form.seats.map((seat) => seatRow(seat, choices, changed));
        return rows.map((row) => row.element);
      });
      for (const row of rows) row.show(answers);
    },
  };
}
