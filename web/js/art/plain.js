/** Plain stand-ins for art that a play lacks. Each depends only on its name. */
import { seeded } from "theater/maths.js";

const INK = "#33222a";
const CLOTH = ["#b8402f", "#d99a2b", "#5f7f45", "#2f7078", "#3a4a7c", "#7c3a5e", "#c9705a"];
const SKIN = ["#f2c59b", "#e0a577", "#b97a52", "#8a5638"];
const HAIR = ["#4a2f26", "#b5552b", "#d8d0c0", "#2c2630", "#d9a441"];

/** @type {(size: string, marks: string, body: string) => string} */
const svg = (size, marks, body) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size}" ${marks} stroke="${INK}" stroke-width="3.5"
    stroke-linejoin="round" stroke-linecap="round">${body}</svg>`;

/** @param {string} name */
export function plainPuppet(name) {
  const random = seeded(name);
  /** @type {(choices: string[]) => string} */
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const [cloth, hose, skin, hair] = [pick(CLOTH), pick(CLOTH), pick(SKIN), pick(HAIR)];
  const [girth, hem, nose, quiff] = [52 + random() * 34, 385 + random() * 70, 14 + random() * 22, random() * 44];
  /** @type {(piece: string, x: number) => string} */
  const leg = (piece, x) =>
    `<g data-piece="${piece}" data-pivot="${x} 370"><path fill="${hose}" d="M${x - 15} 365l3 120h24l4-120z"/>
      <path fill="#4a2f26" d="M${x - 14} 478h28q30 8 28 26h-58z"/></g>`;
  /** @type {(piece: string, x: number, out: number) => string} */
  const arm = (piece, x, out) =>
    `<g data-piece="${piece}" data-on="body" data-finish="pinned" data-pivot="${x} 262" data-hand="${x + out} 368">
      <path fill="${skin}" d="M${x + out - 12} 352q-8 30 12 32t14-32z"/>
      <path fill="${cloth}" d="M${x - 16} 262q16-26 32 0l${out - 1} 94h-30z"/></g>`;
  return svg(
    "440 520",
    `data-feet="220 505" data-face="168 135 118 100"`,
    `${leg("far-leg", 198)}${leg("leg", 242)}${arm("far-arm", 228 - girth, -16)}
    <g data-piece="body" data-pivot="220 370">
      <path fill="${cloth}" d="M220 228C${220 - girth} 228 ${214 - girth} 300 ${206 - girth} ${hem}
        Q220 ${hem + 20} ${234 + girth} ${hem}C${226 + girth} 300 ${220 + girth} 228 220 228z"/>
      <path fill="none" stroke="#4a2f26" stroke-width="12" stroke-linecap="butt"
        d="M${216 - girth} 340Q220 356 ${224 + girth} 340"/></g>
    <g data-piece="head" data-on="body" data-pivot="220 236">
      <path fill="${skin}" d="M164 160c0-70 116-70 116 4 2 50-20 76-56 76s-60-30-60-80z"/>
      <path fill="${hair}" d="M164 192c-30-60 4-104 60-102q40-${quiff} 62 6 8 24-6 44-50 2-84-14-2 40-32 66z"/>
      <path fill="#fdf6e4" stroke-width="2.5" d="M208 168q12-20 24 0-12 14-24 0zM248 168q11-20 22 0-11 14-22 0z"/>
      <path stroke-width="9" d="M223 166v1M262 166v1"/>
      <path fill="${skin}" d="M244 176q${nose * 2} 22 0 22"/><path fill="none" d="M218 212q16 9 32 1"/></g>
    <g data-piece="mouth" data-on="head" data-finish="painted" data-pivot="234 209">
      <path fill="#6b1f2a" d="M216 209q18 4 36 0-2 24-18 24t-18-24z"/></g>
    <g data-piece="lids" data-on="head" data-finish="painted">
      <path fill="${skin}" stroke="none" d="M205 154h68v24h-68z"/>
      <path fill="none" d="M208 168q12 8 24 0M248 168q11 8 22 0"/></g>
    ${arm("arm", 212 + girth, 16)}`,
  );
}

/** A parcel. @param {string} name */
export function plainProp(name) {
  const cloth = CLOTH[Math.floor(seeded(name)() * CLOTH.length)];
  return svg(
    "110 110",
    `data-grip="55 22" data-hangs="1"`,
    `<g data-piece="body"><path fill="#d9b583" d="M14 38l82-3 3 66-87 2z"/>
      <path fill="none" stroke="${cloth}" stroke-width="7" d="M55 37v64M14 68h82M55 36c-40-34-30 8 0 0s40-34 0 0"/></g>`,
  );
}

export function plainBackdrop() {
  return svg(
    "1920 780",
    "",
    `<g data-piece="sky" data-finish="painted"><path fill="#a9c6bd" stroke="none" d="M0 0h1920v780H0z"/></g>
    <g data-piece="hills" stroke="none">
      <path fill="#8aa67c" d="M0 560q300-170 620-40t640-30 660 20v270H0z"/></g>
    <g data-piece="hedge" stroke="none">
      <path fill="#66875a" d="M0 640q260-60 520 0t560-10 840-20v170H0z"/></g>`,
  );
}
