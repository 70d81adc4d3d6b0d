/**
 * What can be done to a whole play, both in the list of plays and on its own page.
 *
 * @import { Refusal } from "theater/page/studio.js"
 * @import { View } from "theater/studio/play/open_play.js"
 */
import { button, setText } from "theater/page/dom.js";
import { ask, withQuery } from "theater/page/studio.js";
import { keepDraft, unsavedFiles } from "theater/studio/play/drafts.js";

/** The address of a play's page. @param {string} name */
export const playAddress = (name) => withQuery("play", { name });

/**
 * Make a button that does one request at a time, and shows any fault that it comes to.
 * @param {string} words
 * @param {HTMLElement} fault
 * @param {() => Promise<string | void>} act Resolves to the fault, if there is one.
 */
function requestButton(words, fault, act) {
  const control = button(words, "", async () => {
    if (control.ariaBusy) return;
    control.ariaBusy = "true";
    setText(fault, await act() ?? "");
    control.ariaBusy = null;
  });
  return control;
}

/** Make the button that copies a bundled play, and opens the copy. @param {string} name @param {HTMLElement} fault */
export const copyButton = (name, fault) =>
  requestButton("Make my own copy", fault, async () => {
    const copy = /** @type {{name: string} & Refusal} */ (await ask("studio/plays/copy", { name }));
    return copy.fault ?? location.assign(playAddress(copy.name));
  });

/**
 * Make the button that deletes a play. It asks first only if there is unsaved text, which Undo cannot bring back.
 * @param {string} name
 * @param {HTMLElement} fault
 * @param {(entry: string) => void} ondeleted Is given the play's entry in the bin.
 */
export const deleteButton = (name, fault, ondeleted) =>
  requestButton("Delete", fault, async () => {
    const view = /** @type {View & Refusal} */ (await ask(withQuery("studio/plays/view", { name })));
    if (view.fault) return view.fault;
    const unsaved = unsavedFiles(view);
    if (unsaved.length && !confirm(`Your unsaved changes to ${unsaved.join(", ")} will be lost. Delete it?`)) return;
    const deleted = /** @type {{entry: string} & Refusal} */ (await ask("studio/plays/delete", { name }));
    if (deleted.fault) return deleted.fault;
    for (const file of unsaved) keepDraft(view.folder, file, null); // or a new play of this name would be given them
    ondeleted(deleted.entry);
  });
