/**
 * Keep unsaved text in the browser. Each tab has its own, and a new tab takes up whichever was typed last.
 *
 * @typedef {{text: string, digest: string}} Draft Some text, and the digest of the file that it was made from.
 */
import { recall, store } from "theater/page/stored.js";
import { recallInTab, storeInTab } from "theater/studio/tab_storage.js";

/** @type {(folder: string, file: string) => string} */
const keyFor = (folder, file) => `hermes-puppet-theater/draft/${folder}/${file}`;

/** Find a file's unsaved text, if it has any. @type {(folder: string, file: string) => Draft | null} */
export function draftOf(folder, file) {
  const key = keyFor(folder, file);
  return JSON.parse((recallInTab(key) ?? recall(key)) || "null");
}

/**
 * Keep a file's unsaved text, or with null forget it.
 * @type {(folder: string, file: string, draft: Draft | null) => void}
 */
export function keepDraft(folder, file, draft) {
  const [key, value] = [keyFor(folder, file), draft ? JSON.stringify(draft) : ""];
  if (draft || recall(key) === recallInTab(key)) store(key, value);
  storeInTab(key, value);
}

/** List the files of a play that have unsaved text. @param {{folder: string, files: object}} view */
export const unsavedFiles = ({ folder, files }) => Object.keys(files).filter((file) => draftOf(folder, file));
