/** The controls that both the list of plays and a play's page use. */
import { button, make, setText } from "theater/page/dom.js";
import { ask, withQuery } from "theater/page/studio.js";

/**
 * Make an element with these properties.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Make a control's label, with its words above it. @param {string} words @param {HTMLElement} control */
export const field = (words, control) => make("label", "field", make("span", "", words), control);

/** The address of a play's page. @param {string} name */
export const playAddress = (name) => withQuery("play", { name });

/**
 * Make a button that chooses a file, and let one be dropped on an area too.
 * @param {string} words
 * @param {HTMLElement} area
 * @param {(file: File) => unknown} onfile
 */
export function fileChooser(words, area, onfile) {
  const input = element("input", { type: "file", hidden: true });
  input.onchange = () => {
    const [file] = input.files ?? [];
    input.value = ""; // so that the same file can be chosen again
    if (file) onfile(file);
  };
  acceptDrops(area, onfile);
  return make("span", "", Object.assign(button(words, "", () => input.click()), { type: "button" }), input);
}

/** Let a file be dropped on an area. @param {HTMLElement} area @param {(file: File) => unknown} onfile */
export function acceptDrops(area, onfile) {
  area.ondragover = ({ dataTransfer }) =>
    area.classList.toggle("dropping", dataTransfer?.types.includes("Files")) || true;
  area.ondragleave = () => area.classList.remove("dropping");
  area.ondrop = ({ dataTransfer }) => {
    area.classList.remove("dropping");
    if (dataTransfer?.files.length) onfile(dataTransfer.files[0]);
  };
}

/** Keep the browser from leaving the page to show a file that is dropped on it. */
export function holdDroppedFiles() {
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  }
}

/** Make the button that copies a bundled play, and opens the copy. @param {string} name @param {HTMLElement} fault */
export function copyButton(name, fault) {
  const copy = button("Make my own copy", "", async () => {
    if (copy.ariaBusy) return;
    copy.ariaBusy = "true";
    const answer = /** @type {{name: string, fault?: string}} */ (await ask("studio/plays/copy", { name }));
    copy.ariaBusy = null;
    setText(fault, answer.fault ?? "");
    if (!answer.fault) location.assign(playAddress(answer.name));
  });
  return copy;
}

/**
 * Give an element new children, and move the focus to the one that takes the place of whichever had it.
 * @param {HTMLElement} parent
 * @param {(Node | string)[]} children
 */
export function refill(parent, ...children) {
  const controls = () => [...parent.querySelectorAll("a, button, summary")];
  const index = controls().findIndex((each) => each === document.activeElement);
  parent.replaceChildren(...children);
  parent.tabIndex = -1;
  if (index >= 0) /** @type {HTMLElement} */ (controls()[index] ?? controls().at(-1) ?? parent).focus();
}
