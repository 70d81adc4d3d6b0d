/**
 * Show a portrait of each of a play's parts, props and places, beside the sheet that changes the chosen one.
 *
 * @import { OpenPlay, Section, Thing } from "theater/studio/play/open_play.js"
 * @import { Staged } from "theater/studio/play/portraits.js"
 */
import { COURT } from "theater/shared.js";
import { make, setText } from "theater/page/dom.js";
import { element } from "theater/studio/controls.js";
import { acceptDrops } from "theater/studio/dropping.js";
import { artOf, designSheet, nameOf } from "theater/studio/play/design_sheet.js";
import { backdrop, parts, portraitCanvas, portraitist, prop, whenNear } from "theater/studio/play/portraits.js";

/** Each section's heading, and the shape of its portraits. @type {[Section, string, number][]} */
const SECTIONS = [["puppets", "Parts", 0.8], ["scenes", "Places", 2], ["props", "Props", 1]];

/** Make the pane, which follows the play. @param {OpenPlay} play */
export function castPane(play) {
  /** @type {Thing | undefined} */
  let chosen;
  /** Looks that are shown at once, and are still on their way to the studio. @type {Map<string, object>} */
  const unsaved = new Map();
  /** By `section/id`. They are kept, and so is the focus. @type {Map<string, HTMLElement>} */
  const tiles = new Map();
  /** Draws a tile's portrait as the play now is. @type {(canvas: HTMLCanvasElement, thing: Thing) => void} */
  let paint = () => {};
  /** The play as it was last painted. */
  let painted = "";

  const design = designSheet(play, async (id, look, size) => {
    const change = { ...unsaved.get(id), look, ...size && { size } };
    unsaved.set(id, change);
    draw();
    const { fault } = await play.change("look", { thing: { section: "puppets", id }, values: { look, size } });
    if (unsaved.get(id) === change) unsaved.delete(id);
    draw();
    return fault ?? "";
  });
  const groups = SECTIONS.map(([section, title]) => make("section", section, make("h2", "", title), make("div", "")));

  /** @param {Thing} thing */
  function choose(thing) {
    chosen = thing;
    draw();
  }

  /** @param {Thing} thing @param {number} aspect */
  function makeTile(thing, aspect) {
    const [tile, canvas] = [element("button", { className: "tile" }), portraitCanvas(aspect)];
    tile.append(canvas, make("span", ""), make("small", ""));
    tile.onclick = ({ detail }) => {
      choose(thing);
      if (!detail) design.element.focus(); // by keyboard, the other tiles would be in the way
    };
    acceptDrops(tile, (file) => {
      choose(thing);
      design.usePicture(file);
    });
    whenNear(tile, () => {
      tile.dataset.seen = "";
      paint(canvas, thing);
    });
    return tile;
  }

  /** Say how much a part speaks. @param {Staged} staged @param {string} id */
  function caption({ roles }, id) {
    const count = play.view.staging?.speeches[id] ?? 0;
    if (roles[COURT]?.puppets.includes(id)) return "in the court";
    return count === 1 ? "1 speech" : `${count || "no"} speeches`;
  }

  function draw() {
    const { staging } = play.view;
    if (!staging) return;
    const staged = structuredClone(staging.play);
    for (const [id, change] of unsaved) Object.assign(staged.puppets[id] ?? {}, change);
    const isNew = JSON.stringify(staged) !== painted;
    if (isNew) {
      const drawOn = portraitist(play.name, staged);
      painted = JSON.stringify(staged);
      paint = (canvas, { section, id }) =>
        drawOn(
          canvas,
          { puppets: parts, props: prop, scenes: () => backdrop(artOf(staged, { section, id })) }[section](id),
        );
    }
    if (!chosen || !(chosen.id in staging.digests[chosen.section])) {
      chosen = { section: "puppets", id: Object.keys(staged.puppets)[0] };
    }
    SECTIONS.forEach(([section, , aspect], index) => {
      const row = Object.keys(staging.digests[section]).map((id) => {
        const thing = { section, id };
        const tile = tiles.get(`${section}/${id}`) ?? makeTile(thing, aspect);
        tiles.set(`${section}/${id}`, tile);
        tile.ariaPressed = String(section === chosen?.section && id === chosen.id);
        setText(tile.children[1], nameOf(staging, thing));
        setText(tile.children[2], section === "puppets" ? caption(staged, id) : "");
        if (isNew && "seen" in tile.dataset) paint(/** @type {HTMLCanvasElement} */ (tile.children[0]), thing);
        return tile;
      });
      const list = groups[index].children[1];
      if (row.length !== list.children.length || row.some((tile, at) => tile !== list.children[at])) {
        list.replaceChildren(...row);
      }
      groups[index].hidden = !row.length;
    });
    design.show(staged, chosen);
  }

  design.element.onkeydown = ({ key }) => {
    if (key === "Escape") tiles.get(`${chosen?.section}/${chosen?.id}`)?.focus();
  };
  play.addEventListener("change", draw);
  draw();
  return make("div", "pane cast-pane", make("div", "tiles", ...groups), design.element);
}
