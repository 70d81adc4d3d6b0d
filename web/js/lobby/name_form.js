/**
 * The form in which a take is named.
 *
 * @import { Entry, Shelf } from "theater/lobby/shelf.js"
 */
import { button, faultLine, make, setText } from "theater/page/dom.js";

/**
 * Make the form. If another tab has named the take meanwhile, it says so, and saves only when asked again.
 * @param {Shelf} shelf
 * @param {Entry} entry
 * @param {string} placeholder What the take is called without a name.
 * @param {() => void} close
 */
export function nameForm(shelf, { take, name }, placeholder, close) {
  const input = Object.assign(document.createElement("input"), {
    value: name,
    placeholder,
    ariaLabel: "Name",
    dir: "auto",
  });
  const fault = faultLine();
  const cancel = Object.assign(button("Cancel", "", close), { type: "button" });
  const form = make("form", "naming", input, make("button", "main", "Save"), cancel, fault);
  let was = name;
  form.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  form.onsubmit = async (submission) => {
    submission.preventDefault();
    const answer = await shelf.change("name", { take, name: input.value, was });
    if (!answer.fault) return close();
    was = answer.taken ?? was;
    setText(fault, answer.fault);
  };
  return form;
}
