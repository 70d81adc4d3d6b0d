/**
 * The five kinds of export: what each is for, and which options it has.
 *
 * @typedef {"film" | "clip" | "loop" | "thumbnail" | "page"} KindName
 * @typedef {{label: string, size: [number, number], draft?: boolean}} SizeChoice
 * @typedef {"whole" | "range" | "fit"} PartName
 * @typedef {object} Kind
 * @property {string} label
 * @property {string} about
 * @property {SizeChoice[]} sizes The first is the default.
 * @property {PartName[]} parts The ways to say how much of the take is wanted, besides any suggested clips.
 * @property {number} [seconds] How long a range is at first, for a kind that is short and has suggested clips.
 * @property {boolean} hasMusic
 * @typedef {{id: number, start_s: number, t: number, text: string}} Line A speech. A still of it is taken at `t`.
 * @typedef {{title: string, play: string, seconds: number, lines: Line[], poster_s: number,
 *   digest: string | null, title_characters: number}} About
 *   What the studio says of the take to export.
 */

/** @type {(name: string, width: number, height: number) => SizeChoice} */
const sized = (name, width, height) => ({ label: `${name}, ${width}×${height}`, size: [width, height] });
/** @type {(width: number, height: number) => SizeChoice} */
const draft = (width, height) => ({ label: "Quick draft", size: [width, height], draft: true });

/** @type {Record<KindName, Kind>} */
export const KINDS = {
  film: {
    label: "Film",
    about: "An MP4 video with sound, chapters and subtitles.",
    sizes: [sized("Full HD", 1920, 1080), sized("HD", 1280, 720), sized("Square", 1080, 1080), draft(640, 360)],
    parts: ["whole", "fit", "range"],
    hasMusic: true,
  },
  clip: {
    label: "Upright clip",
    about: "A short MP4 video for phones. These passages would make the best:",
    sizes: [sized("Full HD", 1080, 1920), sized("HD", 720, 1280), sized("Square", 1080, 1080), draft(360, 640)],
    parts: ["range", "whole"],
    seconds: 30,
    hasMusic: true,
  },
  loop: {
    label: "Loop",
    about: "A silent GIF that repeats. These passages would make the best:",
    sizes: [sized("Usual", 640, 360), sized("Large", 960, 540), sized("Square", 480, 480), draft(384, 216)],
    parts: ["range"],
    seconds: 8,
    hasMusic: false,
  },
  thumbnail: {
    label: "Thumbnail",
    about: "A PNG picture of one line, with a title over it.",
    sizes: [sized("HD", 1280, 720), sized("Full HD", 1920, 1080), sized("Upright", 1080, 1920)],
    parts: [],
    hasMusic: false,
  },
  page: {
    label: "Page",
    about: "One HTML file with the player in it. It plays from a disk or any web site.",
    sizes: [],
    parts: ["whole", "fit"],
    hasMusic: true,
  },
};
