/**
 * A play's page: its cast and set, and its files. The address's fragment names the file that is open, and a line.
 *
 * @import { Refusal } from "theater/page/studio.js"
 * @import { View } from "theater/studio/play/open_play.js"
 */
import { link, make, setText } from "theater/page/dom.js";
import { ask, withQuery } from "theater/page/studio.js";
import { element, setPageTitle } from "theater/studio/controls.js";
import { holdDroppedFiles } from "theater/studio/dropping.js";
import { castPane } from "theater/studio/play/cast_pane.js";
import { unsavedFiles } from "theater/studio/play/drafts.js";
import { FileSheet } from "theater/studio/play/file_sheet.js";
import { heading } from "theater/studio/play/heading.js";
import { notesSheet, placeIn } from "theater/studio/play/notes.js";
import { OpenPlay, SCRIPT, SETTINGS } from "theater/studio/play/open_play.js";
import { status } from "theater/studio_bar/status.js";

const CAST = "Cast and set";

/** Name the tab that a file is under. With no file it is the cast's. @param {string} file */
function tabOf(file) {
  if (file.startsWith("souls/")) return "Souls";
  return { "": CAST, [SCRIPT]: "Script" }[file] ?? "Settings";
}

/** Draw the page. @param {HTMLElement} main */
export async function draw(main) {
  const name = new URLSearchParams(location.search).get("name") ?? "";
  const view = /** @type {View & Refusal} */ (await ask(withQuery("studio/plays/view", { name })));
  if (view.fault) {
    setPageTitle("This play cannot be opened");
    const back = link("See all the plays", "plays", "button main");
    main.replaceChildren(
      make("h1", "", "This play cannot be opened"),
      make("div", "sheet", make("p", "", view.fault), back),
    );
    return status.addEventListener("back", () => draw(main), { once: true });
  }
  holdDroppedFiles();
  drawPlay(main, new OpenPlay(name, view));
}

/** @param {HTMLElement} main @param {OpenPlay} play */
function drawPlay(main, play) {
  const files = () => Object.keys(play.view.files);
  const tabs = [CAST, "Script", "Souls", "Settings"].map((textContent) => element("a", { textContent }));
  const [choice, label] = [element("select", { ariaLabel: "File" }), make("span", "")];
  choice.onchange = () => location.replace(placeIn(choice.value));
  const sheet = new FileSheet(play, make("div", "file-name", choice, label));
  const [cast, text] = [castPane(play), make("div", "pane text-pane", sheet.element, notesSheet(play))];
  /** The file that is open, or "" for the cast. */
  let open = "";

  function drawTabs() {
    const edited = unsavedFiles(play.view);
    for (const tab of tabs) {
      const own = files().filter((file) => tabOf(file) === tab.textContent);
      tab.href = placeIn(own.includes(sheet.file) ? sheet.file : own[0] ?? "cast");
      tab.hidden = tab.textContent === CAST ? !play.view.staging : !own.length;
      tab.ariaCurrent = tab.textContent === tabOf(open) ? "page" : null;
      tab.title = own.some((file) => edited.includes(file)) ? "Has unsaved changes" : "";
    }
    const beside = files().filter((file) => tabOf(file) === tabOf(open));
    const options = beside.map((file) => {
      const isMissing = !play.view.files[file] && !play.view.bundled;
      const note = edited.includes(file) ? " (not saved)" : isMissing ? " (none yet)" : "";
      return new Option(file.replace(/^souls\/(.*)\.md$/, "$1") + note, file);
    });
    if (options.map(({ text }) => text).join() !== [...choice.options].map(({ text }) => text).join()) {
      choice.replaceChildren(...options);
    }
    choice.value = open;
    choice.hidden = beside.length < 2;
    setText(label, choice.hidden ? open : "");
  }

  function followAddress() {
    const [, named = "", line] = /^#(.*?)(?::(\d+))?$/.exec(location.hash) ?? [];
    const faulty = play.faults.find(({ file }) => file in play.view.files);
    const wanted = files().find((file) => encodeURI(file) === named);
    open = wanted ?? (play.view.staging ? "" : faulty?.file ?? SETTINGS);
    [cast.hidden, text.hidden] = [Boolean(open), !open];
    drawTabs();
    if (!open) return;
    // Without its line, the same link can be followed again.
    history.replaceState(null, "", placeIn(open));
    sheet.open(open, Number(wanted ? line : faulty?.line));
  }

  const nav = Object.assign(make("nav", "tabs", ...tabs), { ariaLabel: "The play" });
  main.replaceChildren(heading(play), nav, cast, text);
  followAddress();
  sheet.addEventListener("edit", drawTabs);
  play.addEventListener("change", () => open || play.view.staging ? drawTabs() : followAddress());
  addEventListener("hashchange", followAddress);
  addEventListener("focus", () => play.refresh());
  status.addEventListener("back", () => play.refresh().then(() => sheet.catchUp()));
  addEventListener("keydown", (event) => {
    if (!open || event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    sheet.save();
  });
}
