/**
 * The sheet that starts a play: from an idea, from pasted text or from a file.
 *
 * @import { Refusal } from "theater/page/studio.js"
 * @typedef {{model: string, can_write: boolean, minutes: number,
 *   limits: {idea: number, title: number, parts: number, bytes: number}}} Terms What the studio can do.
 * @typedef {{name?: string, job?: string, question?: string, encoding?: string} & Refusal} Started
 */
import { button, faultLine, make, setText } from "theater/page/dom.js";
import { recall, store } from "theater/page/stored.js";
import { ask, withQuery } from "theater/page/studio.js";
import { element, field, tick } from "theater/studio/controls.js";
import { fileChooser } from "theater/studio/dropping.js";
import { keyForm } from "theater/studio/key_form.js";
import { playAddress } from "theater/studio/play/actions.js";

const STORED = "hermes-puppet-theater/new-play/";
const WAYS = { idea: "From an idea", paste: "Paste a script", file: "From a file" };
const FORMATS = "Fountain, text, PDF, Final Draft, Word, HTML, TEI or a chat";
const ENCODINGS = ["utf-8", "utf-16", "cp1252", "mac-roman", "cp1250", "cp1251", "shift-jis", "gbk"];

/**
 * Have a box keep its text through a reload.
 * @template {HTMLInputElement | HTMLTextAreaElement} Box
 * @param {string} key
 * @param {Box} box
 */
function remembered(key, box) {
  box.value = recall(STORED + key) ?? "";
  box.oninput = () => store(STORED + key, box.value);
  return box;
}

/** Empty a box that is `remembered`. @param {HTMLInputElement | HTMLTextAreaElement} box */
function empty(box) {
  box.value = "";
  box.dispatchEvent(new Event("input"));
}

/**
 * Show or hide rows of the form. A hidden box is disabled, so that it cannot keep the form from being sent.
 * @param {boolean} isShown
 * @param {HTMLElement[]} rows
 */
function showRows(isShown, ...rows) {
  for (const row of rows) {
    row.hidden = !isShown;
    row.querySelector("input, textarea")?.toggleAttribute("disabled", !isShown);
  }
}

/**
 * Make the sheet.
 * @param {Terms} terms
 * @param {{onjob: () => Promise<void>, onkey: () => void}} listeners For a job's start, and a new key.
 */
export function startSheet(terms, { onjob, onkey }) {
  const { limits } = terms;
  let way = recall(`${STORED}way`) ?? "idea";
  /** @type {File | undefined} */
  let file;
  const sheet = make("section", "sheet start");
  const idea = remembered("idea", element("textarea", { rows: 3, maxLength: limits.idea, required: true }));
  idea.placeholder = "A sheep applies for the job of sheepdog";
  const script = remembered("script", element("textarea", { rows: 5, required: true, spellcheck: false }));
  script.placeholder = "ANN: Is that my cup?\nBOB: It was on my side of the table.\nANN: You moved the table.";
  const title = remembered("title", element("input", { maxLength: limits.title, placeholder: "Optional" }));
  const minutes = element("input", { type: "number", min: "0.5", max: "10", step: "any", value: `${terms.minutes}` });
  const parts = element("input", { type: "number", min: "1", max: `${limits.parts}`, placeholder: "3–4" });
  const model = element("input", { placeholder: terms.model, spellcheck: false });
  const { input: staged, label: stagedLabel } = tick({ onchange: draw }, "Have a model add souls, looks and business");
  const encoding = element("input", { placeholder: "Detected", spellcheck: false });
  encoding.setAttribute("list", "encodings");
  const encodings = element("datalist", { id: "encodings" });
  encodings.append(...ENCODINGS.map((name) => new Option(name)));
  const [fileName, fault, question] = [make("p", ""), faultLine(), element("p", { className: "hint", role: "alert" })];
  const chooser = fileChooser("Choose a file", sheet, (chosen) => {
    file = chosen;
    encoding.value = "";
    take("file");
    go.focus();
  });
  const go = element("button", { className: "main" });
  const key = keyForm(onkey);
  const ways = Object.entries(WAYS).map(([value, words]) =>
    Object.assign(button(words, "", () => take(value)), { value })
  );
  const formats = make("p", "hint", `${FORMATS}. Up to\u00a0${limits.bytes / 2 ** 20}\u00a0MB.`);
  const rows = {
    idea: field("What is it about?", idea),
    script: field("The script, in almost any layout", script),
    file: make("div", "drop-zone", fileName, chooser, formats),
    minutes: field("Minutes", minutes),
    parts: field("Parts", parts),
    encoding: field("Encoding", encoding),
    staged: stagedLabel,
    model: field("Model", model),
  };
  const sizes = make("div", "row", field("Title", title), rows.minutes, rows.parts, rows.encoding, encodings);
  const end = make("div", "row", rows.model, go);
  const form = make("form", "", rows.idea, rows.script, rows.file, sizes, rows.staged, question, fault, end);
  sheet.append(make("h2", "", "Start a play"), make("div", "ways", ...ways), form, key);

  /** @param {string} chosen */
  function take(chosen) {
    store(`${STORED}way`, way = chosen);
    for (const line of [fault, question]) setText(line, "");
    draw();
  }

  function draw() {
    const [isIdea, needsModel] = [way === "idea", way === "idea" || staged.checked];
    for (const each of ways) each.ariaPressed = String(each.value === way);
    showRows(isIdea, rows.idea, rows.minutes, rows.parts);
    showRows(way === "paste", rows.script);
    showRows(way === "file", rows.file, rows.encoding);
    showRows(!isIdea, rows.staged);
    showRows(needsModel, rows.model);
    key.hidden = !needsModel || (terms.can_write && !key.contains(document.activeElement));
    setText(fileName, file ? file.name : "Drop a script here");
    setText(go, go.ariaBusy ? "Reading …" : isIdea ? "Write it" : staged.checked ? "Stage it" : "Make the play");
  }

  /** @returns {Promise<Started>} */
  async function send() {
    const common = { title: title.value, model: model.value };
    if (way === "idea") {
      const size = { minutes: minutes.valueAsNumber || null, parts: parts.valueAsNumber || null };
      return await ask("studio/plays/write", { ...common, ...size, idea: idea.value });
    }
    const body = way === "paste" ? new File([script.value], "Untitled") : file;
    if (!body) return { fault: "Choose a file first, or drop one here." };
    if (body.size > limits.bytes) return { fault: `This is too large. The limit is ${limits.bytes / 2 ** 20} MB.` };
    if (!await body.slice(0, 1).arrayBuffer().catch(() => {})) {
      return { fault: `${body.name} cannot be read. If it has been changed or moved, choose it again.` };
    }
    const how = { file: body.name, encoding: way === "paste" ? "utf-8" : encoding.value, staged: `${staged.checked}` };
    const answer = /** @type {Started} */ (await ask(withQuery("studio/plays/import", { ...common, ...how }), body));
    return way === "paste" ? { ...answer, fault: answer.fault?.replace(/^Untitled(:\d+)?: (.)/, asPasted) } : answer;
  }

  form.onsubmit = async (event) => {
    event.preventDefault();
    if (go.ariaBusy) return;
    go.ariaBusy = "true";
    take(way);
    const answer = await send();
    go.ariaBusy = null;
    setText(fault, answer.fault ?? "");
    draw();
    if (answer.question) {
      encoding.value = answer.encoding ?? "";
      setText(question, `${answer.question} If that is right, go on. If not, name another encoding.`);
    } else if (answer.job) await onjob();
    else if (answer.name) {
      clear();
      location.assign(playAddress(answer.name));
    }
  };

  /** Forget what has been made into a play. */
  function clear() {
    for (const box of [title, ...way === "idea" ? [idea] : way === "paste" ? [script] : []]) empty(box);
    file = undefined;
    draw();
  }

  /** Take new terms, as after a restart or a new key. @param {Terms} latest */
  function update(latest) {
    if (latest.can_write && !terms.can_write) setText(fault, ""); // it may have asked for the key that has now come
    terms = latest;
    model.placeholder = terms.model;
    draw();
  }
  draw();
  return { element: sheet, update, clear, focus: () => go.focus() };
}

/**
 * Begin a fault in pasted text, which has no file's name.
 * @type {(all: string, line: string | undefined, letter: string) => string}
 */
const asPasted = (_, line, letter) => line ? `Line ${line.slice(1)}: ${letter}` : letter.toUpperCase();
