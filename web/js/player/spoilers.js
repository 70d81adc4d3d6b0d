/**
 * Work out how much of a speech the backstage view may show. It keeps a row behind the bubble, so that no joke is read
 * there first.
 *
 * @import { WordsClip } from "theater/shared.js"
 * @import { Row } from "theater/timeline.js"
 */
import { typed } from "theater/timeline.js";

/** What stands for words that are still to come. */
export const TO_COME = "…";

/** List the rows of a page that have been typed whole by `t`. @param {WordsClip} page @param {number} t */
function typedRows(page, t) {
  let left = typed(page, t);
  return page.rows.filter((row) => (left -= row.length) >= 0);
}

/** Find the share of a page, from 0 to 1, that may be shown at `t`. @param {WordsClip} page @param {number} t */
export const shareShown = (page, t) => typedRows(page, t).flat().length / (page.times.length || 1);

/** Say whether all of an event's words have been typed by `t`. @param {Row} row @param {number} t */
export const isWhole = ({ pages }, t) => pages.every((page) => typedRows(page, t).length === page.rows.length);

/** Give as much of an event's line as may be shown at `t`. @param {Row} row @param {number} t */
export function lineShown(row, t) {
  if (isWhole(row, t)) return row.line;
  return [...row.pages.flatMap((page) => typedRows(page, t)).map((letters) => letters.join("")), TO_COME].join(" ");
}
