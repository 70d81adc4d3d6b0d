/**
 * Draw a person of the present day, pinned like the stock puppets.
 *
 * @import { Play } from "theater/shared.js"
 * @import { Fitting } from "theater/art/made/clothes/trimmings.js"
 */
import { CREAM, flat, limb, line, moved, painted, picture, piece } from "theater/art/made/brush.js";
import { EVERYDAY } from "theater/art/made/clothes/everyday.js";
import { apronOn, RED } from "theater/art/made/clothes/trimmings.js";
import { WORKWEAR } from "theater/art/made/clothes/workwear.js";
import { FLOOR, MIDDLE } from "theater/art/made/design.js";
import { personOf } from "theater/art/made/people/casting.js";
import { modernHead } from "theater/art/made/people/features.js";
import { modernArm, modernLeg } from "theater/art/made/people/limbs.js";
import { gridOf } from "theater/art/made/people/physiques.js";
import { wingPiece } from "theater/art/made/person.js";

/** Draw an apron, tied at the waist. @param {Fitting} fitting */
const pinny = (fitting) => apronOn(fitting, CREAM, line(fitting.round(fitting.knee - 14), RED, 5));

/**
 * Draw one of a play's people in modern dress as an SVG.
 * @param {Pick<Play, "puppets">} play
 * @param {string} id
 */
export function drawModernPerson(play, id) {
  const person = personOf(play, id);
  const {
    dress = "modern",
    outfit,
    skin,
    stance,
    physique: { head: [x, y, size], neck, hips, rows: [[nape, throat]] },
  } = person;
  const fitting = { ...person, ...gridOf(person.physique) };
  const garb = (dress === "modern" ? EVERYDAY[outfit] : WORKWEAR[dress])(fitting);
  const { at } = fitting;
  const gullet = painted(
    limb([[x + 2, y + 40 * size, (throat - nape) * 0.7], [(nape + throat) / 2, neck + 12, (throat - nape) * 0.8]]),
    skin,
    "",
    [6, 8],
  );
  const body = piece(
    "body",
    moved(MIDDLE, 0, gullet + garb.body + (person.apron && dress !== "chef" ? pinny(fitting) : "")),
    { pivot: `${MIDDLE} ${hips}` },
  );
  // This covers the body's cut edge, so that a garment in one piece runs on down the legs.
  const lap = garb.baggy
    ? piece(
      "lap",
      moved(MIDDLE, 0, flat(fitting.fit("-84 96!,92 96!,90 112!,14 114!,2 106!,-12 114!,-82 112!"), garb.hose)),
      { on: "body", finish: "painted" },
    )
    : "";
  const [farArm, isTucked] = [modernArm(fitting, garb, -1), stance === "pocket" || stance === "loose"];
  // A head that is thrust forward would be hidden by a raised arm, and a bent arm that is raised far looks broken.
  const [arm, juts] = [modernArm(fitting, garb, 1), x > 20];
  const swing = `${juts ? 0.74 : 0.9} ${stance === "loose" ? 1 : 0.4}`;
  const face = [MIDDLE + x - 56 * size, y - 44 * size, 118 * size, 110 * size].map(Math.round).join(" ");
  return picture("440 520", { feet: `${MIDDLE} ${FLOOR}`, face, swing }, [
    person.wings ? wingPiece(MIDDLE + at(-100, 30)[0], neck + 50) : "",
    modernLeg(fitting, garb, -1),
    modernLeg(fitting, garb, 1),
    isTucked ? farArm : "",
    body,
    person.apron ? "" : lap,
    isTucked ? "" : farArm,
    juts ? arm : "",
    ...modernHead(person, [MIDDLE + x, y, size]),
    juts ? "" : arm,
  ]);
}
