/** Start one of the studio's own pages. Each has a folder here, whose `page.js` draws it. */
import { byId } from "theater/page/dom.js";
import { addStudioBar } from "theater/studio_bar/bar.js";

/** @type {Record<string, () => Promise<{draw: (main: HTMLElement) => unknown}>>} */
const PAGES = {
  plays: () => import("theater/studio/plays/page.js"),
  play: () => import("theater/studio/play/page.js"),
  record: () => import("theater/studio/record/page.js"),
  export: () => import("theater/studio/export/page.js"),
};

const name = location.pathname.split("/").at(-1) ?? "";
document.body.dataset.page = name;
addStudioBar();
(await PAGES[name]()).draw(byId("desk"));
