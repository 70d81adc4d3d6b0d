/**
 * The form that says whether a model can be used, and takes a pasted key. It belongs on a `.sheet`, outside any form.
 *
 * @import { Refusal } from "theater/page/studio.js"
 * @typedef {{source: "memory" | "environment" | "file" | null, saved: boolean, elsewhere: boolean, problem: string,
 *   keys_page: string}} KeyStatus
 */
import { button, faultLine, make, setText } from "theater/page/dom.js";
import { ask } from "theater/page/studio.js";
import { element, tick } from "theater/studio/controls.js";
import { status } from "theater/studio_bar/status.js";

const SOURCES = {
  memory: "Your OpenRouter key is held until the studio stops.",
  environment: "Your OpenRouter key comes from the environment.",
  file: "Your OpenRouter key is saved in .env.",
};

/** Say whether a model can be used. @param {KeyStatus} key */
function summary({ source, elsewhere }) {
  if (source) return SOURCES[source];
  return elsewhere ? "The studio's own models need no OpenRouter key." : "Models need an OpenRouter key.";
}

/**
 * Make the form.
 * @param {() => void} onchange Called when a key has been taken or forgotten, here or in another tab.
 * @returns {HTMLElement}
 */
export function keyForm(onchange) {
  /** @type {KeyStatus | undefined} */
  let known;
  const words = element("span", { role: "status" });
  const fault = faultLine();
  const input = element("input", {
    type: "password",
    ariaLabel: "OpenRouter key",
    placeholder: "sk-or-…",
    required: true,
  });
  input.autocomplete = "off";
  const saveWords = make("span", "");
  const save = tick({}, saveWords);
  const use = make("button", "", "Use this key");
  const getOne = Object.assign(make("a", "", "Get a key"), { target: "_blank", rel: "noreferrer" });
  const options = make("p", "hint", save.label, getOne);
  const form = make("form", "", make("div", "", input, use), options);
  const toggle = button("", "", () => {
    open(Boolean(form.hidden));
    input.focus();
  });
  const forget = button("Forget it", "", async () => {
    const saved = known?.source === "file";
    if (saved && !confirm("Take the key out of .env? OpenRouter cannot show it to you again.")) return;
    show(await ask("studio/key/forget", { saved }));
    (form.hidden ? toggle : input).focus();
  });

  /** @param {boolean} isOpen */
  function open(isOpen) {
    form.hidden = !isOpen;
    toggle.ariaExpanded = String(isOpen);
    setText(toggle, isOpen ? "Cancel" : known?.source ? "Change it" : "Add one");
    setText(fault, known?.problem ?? "");
    input.value = "";
  }

  /** @param {KeyStatus & Refusal} answer */
  function show(answer) {
    if (answer.fault) return setText(fault, answer.fault);
    const before = known;
    known = answer;
    const isNeeded = !answer.source && !answer.elsewhere;
    setText(words, summary(answer));
    setText(saveWords, answer.saved ? "Save it in .env, in place of the one there" : "Save it in .env");
    getOne.setAttribute("href", answer.keys_page);
    forget.hidden = answer.source !== "memory" && answer.source !== "file";
    toggle.hidden = isNeeded;
    if (before?.source === answer.source) return;
    open(isNeeded);
    if (before) onchange();
  }

  async function refresh() {
    const answer = /** @type {KeyStatus & Refusal} */ (await ask("studio/key"));
    if (!answer.fault) show(answer); // the page's own notice tells of a lost connection
  }

  form.onsubmit = async (event) => {
    event.preventDefault();
    if (use.ariaBusy) return;
    Object.assign(use, { ariaBusy: "true", textContent: "Checking …" });
    const source = known?.source;
    const pasted = { key: input.value, save: save.input.checked, replace: Boolean(known?.saved) };
    const answer = /** @type {KeyStatus & Refusal} */ (await ask("studio/key", pasted));
    Object.assign(use, { ariaBusy: null, textContent: "Use this key" });
    if (answer.status === 409) await refresh();
    show(answer);
    if (answer.fault) return;
    open(false);
    toggle.focus();
    if (answer.source === source) onchange();
  };
  form.hidden = toggle.hidden = forget.hidden = true;
  status.addEventListener("back", refresh);
  addEventListener("focus", refresh);
  refresh();
  return make("div", "key-form", make("p", "", words, toggle, forget), form, fault);
}
