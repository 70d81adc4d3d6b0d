"""The everyday gestures, worked out with no browser, on puppets that are only boxes."""

import pytest

from stage_server.timeline.timings import CONTACT
from tests.support.scripts import run_javascript

MEASUREMENTS = """
import { Timeline } from "theater/timeline.js";
import { resized } from "theater/art/sizes.js";
import { stanceOf } from "theater/stage/acting.js";
import { figureOf } from "theater/stage/aiming.js";
import { CONTACT } from "theater/stage/everyday.js";
import { propAt } from "theater/stage/props.js";

const piece = (name, [x, y, width, height], pivot, more) =>
  ({ name, sprite: { x, y, width, height, name }, pivot, ...more });
const flat = { width: 200, height: 410, marks: {}, pieces: [piece("body", [0, 0, 200, 410], [100, 410])] };
const pinned = { width: 440, height: 520, marks: { feet: [220, 505], face: [170, 110, 110, 110] }, pieces: [
  piece("leg", [220, 400, 50, 105], [240, 400]),
  piece("body", [140, 220, 160, 200], [220, 400]),
  piece("label", [180, 300, 80, 40], [220, 320], { on: "body" }),
  piece("head", [160, 80, 130, 150], [225, 225], { on: "body" }),
  piece("mouth", [220, 190, 30, 20], [235, 195], { on: "head" }),
  piece("arm", [260, 250, 50, 130], [270, 260], { on: "body", hand: [290, 370] }),
] };
const sign = { ...flat, height: 150, marks: { reads: [1] } };
const sheet = { width: 0, height: 0, pieces: ["stool", "quilt", "flame"].map((name) => piece(name, [0, 0, 1, 1])) };
const cutouts = { pinned, flat, small: resized(pinned, 0.4) };
const art = { puppet: (id) => cutouts[id], prop: () => sign, theatre: () => sheet };
const play = {
  roles: { a: { puppets: [] }, b: { puppets: [] } },
  puppets: { pinned: { poses: {} }, flat: { poses: {} }, small: { poses: {}, size: 0.4 } },
  props: { one: { states: {} }, two: { states: {} } },
};
const standing = (puppet, x, facing, posture) => ({ puppet, on: true, x, y: 25, facing, dead: false, posture });
const body = (role, kind, start, more) => ({ track: `body/${role}`, t: 0, dur: 2, kind, start, end: start, ...more });
const prop = (id, start, end = start, more = {}) => ({ track: `prop/${id}`, t: 0, dur: 2, start, end, ...more });

function look(clips, t, calm = false) {
  const timeline = new Timeline({ play });
  timeline.addClips(clips);
  const moment = { timeline, art, t, idle: 0, calm, presentation: {} };
  const cast = ["a", "b"].map((role) => stanceOf(moment, role)).filter(Boolean)
    .map((stance) => ({ ...figureOf(moment, stance), marks: stance.marks.map(({ name }) => name) }));
  const figures = new Map([["a", cast[0]]]);
  return { a: cast[0], b: cast[1], props: ["one", "two"].map((id) => propAt(moment, id, figures)?.items) };
}
const names = (items) => items.map(({ picture }) => picture.name);
const pairs = Object.keys(cutouts).flatMap((a) => Object.keys(cutouts).map((b) => [a, b]));
const aimed = (kind, [a, b], more) =>
  [body("a", kind, standing(a, 70, "L"), { target: "b", ...more }), body("b", "cut", standing(b, 35, "R"), { dur: 0 })];
const still = body("a", "cut", standing("pinned", 50, "L"));
const held = { holder: "a" };
const thrown = [...aimed("throw", ["pinned", "pinned"], { prop: "one" }),
  prop("one", held, { on_boards: true, x: 41, y: 5 }, { thrown: true })];
const words = { track: "words", t: 0, dur: 2, kind: "say", role: "a", emotion: "neutral", chorus: [],
  rows: [["a", "b"]], times: [0, 0.5], page: 0, pages: 1 };

console.log(JSON.stringify({
  contact: CONTACT,
  blows: pairs.map((pair) => {
    const [before, after] = [-0.001, 0.01].map((off) => look(aimed("hit", pair), 2 * CONTACT.hit + off));
    const miss = Math.hypot(...before.a.hand.map((at, axis) => at - before.b.face[axis]));
    return { miss, marks: [before.b.marks, after.b.marks] };
  }),
  hugs: pairs.map((pair) => {
    const { a, b } = look(aimed("hug", pair), 1.2);
    return (a.chest[0] - b.chest[0]) / (a.girth + b.girth) * 2;
  }),
  flight: [0.2, 0.9, 2].map((t) => look(thrown, t)).map(({ props }) => props[0][0].matrix[5]),
  postures: ["sit", "sleep"].map((posture) => {
    const [up, down] = [standing("flat", 50, "R"), standing("flat", 50, "R", posture)];
    const clips = [body("a", posture, up, { end: down }), body("a", "rise", down, { t: 9, end: up })];
    return [0, 8, 12].map((t) => look(clips, t).a).map(({ items, marks }) => [...names(items), ...marks]);
  }),
  mirrored: look([still], 3).a.items.filter(({ matrix }) => matrix[0] < 0).map(({ picture }) => picture.name),
  inHand: look([still, prop("one", held), prop("two", { ...held, state: "burning" })], 3).props
    .map((items) => ({ names: names(items), matrix: items.find(({ picture }) => picture.name === "body").matrix })),
  talking: [["flat", false], ["flat", true], ["pinned", false]].map(([puppet, calm]) => {
    const clips = [body("a", "cut", standing(puppet, 50, "R"), { dur: 0 }), words];
    const [open, shut] = [0.565, 0.9].map((t) => look(clips, t, calm).a);
    return [open.marks, Math.hypot(...open.head.map((at, axis) => at - shut.head[axis])) > 20];
  }),
}));
"""


@pytest.fixture(scope="module")
def measured():
    return run_javascript(MEASUREMENTS)


def test_a_blow_reaches_the_face_whatever_the_two_puppets_and_is_felt_only_then(measured):
    assert measured["contact"] == CONTACT
    for blow in measured["blows"]:
        assert blow["miss"] < 110
        assert blow["marks"] == [[], ["daze", "burst", "pow"]]


def test_two_who_hug_touch_and_do_not_pass_through_each_other(measured):
    assert all(0.4 < apart < 1 for apart in measured["hugs"]), measured["hugs"]


def test_a_thrown_prop_rises_well_above_the_hand_and_ends_on_the_boards(measured):
    in_hand, in_the_air, landed = measured["flight"]
    assert in_the_air + 100 < in_hand < landed


def test_a_stool_or_a_bed_stays_until_its_puppet_gets_up(measured):
    assert measured["postures"] == [
        [["body"], ["stool", "body"], ["body"]],
        [["body"], ["body", "quilt", "snore"], ["body"]],
    ]


def test_writing_is_never_mirrored_and_props_in_one_hand_are_fanned_and_can_burn(measured):
    assert measured["mirrored"] == ["leg", "body", "head", "arm"]
    plain, burning = measured["inHand"]
    assert (plain["names"], burning["names"].count("flame")) == (["body"], 3)
    assert plain["matrix"][0] > 0
    assert abs(plain["matrix"][1] - burning["matrix"][1]) > 0.5


def test_only_a_puppet_with_no_mouth_talks_with_dashes_and_it_rocks_unless_the_viewer_prefers_calm(measured):
    assert measured["talking"] == [[["chatter"], True], [["chatter"], False], [[], False]]
