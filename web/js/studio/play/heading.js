/**
 * The top of a play's page: its title, its figures, and the buttons that rename, delete, copy and record it.
 *
 * @import { OpenPlay, Staging } from "theater/studio/play/open_play.js"
 */
import { button, faultLine, link, make, setText } from "theater/page/dom.js";
import { withQuery } from "theater/page/studio.js";
import { clock, counted } from "theater/page/wording.js";
import { element, refill, setPageTitle } from "theater/studio/controls.js";
import { copyButton, deleteButton } from "theater/studio/play/actions.js";
import { unsavedFiles } from "theater/studio/play/drafts.js";
import { placeIn } from "theater/studio/play/notes.js";
import { SCRIPT } from "theater/studio/play/open_play.js";

/** Say how large a play is. @param {Staging} staging */
const sizeOf = ({ play: { roles, scenes }, seconds }) =>
  `${counted(Object.keys(roles).length, "seat")} · ${counted(scenes.length, "scene")} · runs ${clock(seconds)}`;

/** Make the play's figures, with a link to each kind of thing that is wrong or doubtful. @param {OpenPlay} play */
function figuresOf({ faults, view: { staging, noted, files } }) {
  const doubts = noted.reduce((sum, { is_doubt, count }) => sum + (is_doubt ? count : 0), 0);
  const first = faults.find(({ file }) => file in files);
  /** @type {(count: number, thing: string, className?: string, href?: string) => (Node | string)[]} */
  const tally = (count, thing, className = "", href = placeIn(SCRIPT)) =>
    count ? [" · ", link(counted(count, thing), href, className)] : [];
  return [
    staging ? sizeOf(staging) : "This play cannot be read until it is mended",
    ...tally(faults.length, "fault", "faulty", first && placeIn(first.file, first.line)),
    ...tally(doubts, "doubt"),
    ...tally(staging?.warnings.length ?? 0, "warning"),
    ...tally(staging?.unstaged.length ?? 0, "unstaged direction"),
  ];
}

/**
 * Make the Rename button, and the form that it opens in place of the title.
 * @param {OpenPlay} play
 * @param {HTMLElement} title
 * @param {HTMLElement} fault
 */
function renaming(play, title, fault) {
  const box = element("input", { ariaLabel: "Title", required: true, maxLength: play.view.title_characters });
  const cancel = element("button", { type: "button", textContent: "Cancel", onclick: () => open(false) });
  const form = Object.assign(make("form", "", box, make("button", "", "Save the title"), cancel), { hidden: true });
  const opener = button("Rename", "", () => open(true));
  /** The title that the user last saw, and so means to replace. */
  let was = "";

  /** @param {boolean} isOpen */
  function open(isOpen) {
    [form.hidden, title.hidden] = [!isOpen, isOpen];
    box.value = was = play.view.staging?.play.title ?? "";
    setText(fault, "");
    (isOpen ? box : opener).focus();
    if (isOpen) box.select();
  }

  form.onkeydown = ({ key }) => {
    if (key === "Escape") open(false);
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const answer = await play.change("title", { values: { title: box.value, was } });
    form.ariaBusy = null;
    if (!answer.fault) return open(false);
    setText(fault, answer.fault);
    if (answer.status === 409) was = play.view.staging?.play.title ?? "";
  };
  return { opener, form };
}

/** Make the heading, which follows the play. @param {OpenPlay} play */
export function heading(play) {
  const [title, figures, fault] = [make("h1", ""), make("p", "figures"), faultLine()];
  const rename = renaming(play, title, fault);
  const remove = deleteButton(play.name, fault, (deleted) => location.replace(withQuery("plays", { deleted })));
  const record = link("Record a take", withQuery("record", { play: play.name }), "to-record");
  record.onclick = () => {
    const unsaved = unsavedFiles(play.view).join(", ");
    return !unsaved || confirm(`A take will not have your unsaved changes to ${unsaved}. Go on?`);
  };

  function draw() {
    const { staging } = play.view;
    setText(title, staging?.play.title ?? play.name);
    setPageTitle(title.textContent);
    refill(figures, ...figuresOf(play));
    record.hidden = rename.opener.hidden = !staging;
  }
  play.addEventListener("change", draw);
  draw();
  const others = play.view.bundled ? [copyButton(play.name, fault)] : [rename.opener, remove];
  const about = make("div", "about", title, rename.form, figures, fault);
  return make("header", "play-heading", about, make("div", "actions", ...others, record));
}
