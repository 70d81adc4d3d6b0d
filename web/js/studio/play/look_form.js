/**
 * The form that changes the words from which a part's puppet is made, and its size.
 *
 * @import { Look, Play } from "theater/shared.js"
 * @import { Choices } from "theater/studio/play/open_play.js"
 */
import { colourOf, kindOf } from "theater/art/made/design.js";
import { make, setText } from "theater/page/dom.js";
import { element, field } from "theater/studio/controls.js";

/** Features of which a puppet can have only one. */
const OPPOSITES = [["man", "woman"], ["old", "young"]];

/** @param {string} word */
const option = (word) => new Option(word.replace("-", " "), word);

/**
 * Make the form. Its `show` fills it in for a puppet.
 * @param {Choices} choices
 * @param {(look: Look[], size?: number) => void} onchange Is given a size only if that is what changed.
 */
export function lookForm({ kinds, dress: dresses, colours, features }, onchange) {
  /** @type {string[]} */
  let look = [];
  /** @type {(gone: string[], word: string) => void} */
  function swap(gone, word) {
    look = [...look.filter((each) => !gone.includes(each)), ...word ? [word] : []];
    onchange(/** @type {Look[]} */ (look));
  }

  const kind = element("select", { onchange: () => swap(Object.values(kinds).flat(), kind.value) });
  kind.append(new Option("person", ""));
  for (const [label, words] of Object.entries(kinds)) {
    kind.appendChild(element("optgroup", { label })).append(...words.map(option));
  }
  const dress = element("select", { onchange: () => swap(dresses, dress.value) });
  dress.append(new Option("period", ""), ...dresses.map(option));
  const size = element("input", { type: "range", min: "0.4", max: "1.25", step: "0.05" });
  size.onchange = () => onchange(/** @type {Look[]} */ (look), size.valueAsNumber);
  const sizeField = field("Size", size);
  const tellSize = () => setText(sizeField.children[0], `Size ${Math.round(size.valueAsNumber * 100)}%`);
  size.oninput = tellSize;

  const swatches = ["", ...colours].map((value) => {
    const name = value || "any colour";
    const swatch = element("input", { type: "radio", name: "colour", value, title: name, ariaLabel: name });
    swatch.style.backgroundColor = colourOf([/** @type {Look} */ (value)]) ?? "";
    swatch.onchange = () => swap(colours, value);
    return swatch;
  });
  const boxes = features.map((value) => {
    const box = element("input", { type: "checkbox", value });
    box.onchange = () => swap(OPPOSITES.find((pair) => pair.includes(value)) ?? [value], box.checked ? value : "");
    return box;
  });
  const chips = boxes.map((box) => make("label", "", box, box.value));
  const made = [
    field("Kind", kind),
    field("Dress", dress),
    Object.assign(make("div", "swatches", ...swatches), { role: "radiogroup", ariaLabel: "Colour" }),
    Object.assign(make("div", "chips", ...chips), { role: "group", ariaLabel: "Features" }),
  ];

  /** @param {Play["puppets"][string]} puppet */
  function show(puppet) {
    look = puppet.look;
    for (const part of made) part.hidden = Boolean(puppet.art);
    kind.value = kindOf(puppet.look) ?? "";
    dress.value = dresses.findLast((word) => look.includes(word)) ?? "";
    dress.disabled = Boolean(kind.value);
    size.value = String(puppet.size ?? 1);
    tellSize();
    const colour = look.find((word) => colours.includes(word)) ?? "";
    for (const swatch of swatches) swatch.checked = swatch.value === colour;
    for (const box of boxes) box.checked = look.includes(box.value);
  }
  return { element: make("div", "look", made[0], made[1], sizeField, ...made.slice(2)), show };
}
