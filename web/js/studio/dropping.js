/** Take a file that is chosen, or dropped on the page. */
import { button, make } from "theater/page/dom.js";
import { element } from "theater/studio/controls.js";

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
