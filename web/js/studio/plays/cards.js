/**
 * The cards in the list of plays, each with a few of its cast before its first backdrop.
 *
 * @import { Refusal } from "theater/page/studio.js"
 * @import { Staged } from "theater/studio/play/portraits.js"
 * @typedef {{name: string, bundled: boolean}} Entry
 */
import { COURT } from "theater/shared.js";
import { faultLine, link, make, setText } from "theater/page/dom.js";
import { ask, withQuery } from "theater/page/studio.js";
import { counted } from "theater/page/wording.js";
import { copyButton, deleteButton, playAddress } from "theater/studio/play/actions.js";
import { backdrop, parts, portraitCanvas, portraitist, whenNear } from "theater/studio/play/portraits.js";

const MOST_SHOWN = 4;

/**
 * Make a play's card. The play is read only when that is about to be seen.
 * @param {Entry} entry
 * @param {(entry: string) => void} ondeleted Is given the play's entry in the bin.
 */
export function playCard({ name, bundled }, ondeleted) {
  const [canvas, title] = [portraitCanvas(2.3), make("h3", "", name)];
  const [figures, fault] = [make("p", "hint", "…"), faultLine()];
  const opener = link("", playAddress(name));
  opener.replaceChildren(canvas, title);
  const record = link("Record", withQuery("record", { play: name }), "button");
  const remove = Object.assign(deleteButton(name, fault, ondeleted), { ariaLabel: `Delete ${name}` });
  const others = bundled ? [copyButton(name, fault)] : [link("Edit", playAddress(name), "button"), remove];
  const card = make("li", "sheet play-card", opener, figures, make("div", "", record, ...others), fault);
  card.dataset.play = name;
  whenNear(card, async () => {
    const answer = /** @type {{play: Staged | null} & Refusal} */ (await ask(withQuery("studio/plays/card", { name })));
    const { play } = answer;
    record.hidden = play === null;
    if (!play) return setText(figures, answer.fault ? "" : "It cannot be read. Open it to mend it.");
    setText(title, play.title);
    const seats = Object.entries(play.roles);
    setText(figures, `${name} · ${counted(seats.length, "seat")} · ${counted(play.scenes.length, "scene")}`);
    const leads = seats.filter(([role]) => role !== COURT).map(([, { puppets }]) => puppets[0]);
    portraitist(name, play)(canvas, backdrop(play.scenes[0].backdrop), parts(...leads.slice(0, MOST_SHOWN)));
  });
  return card;
}
