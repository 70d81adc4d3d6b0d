"""The everyday gestures, worked out with no browser, on puppets that are only boxes."""

import pytest

from stage_server.timeline.timings import CONTACT
from tests.support.scripts import run_javascript
from tests.support.theater import ROOT

MEASUREMENTS = """
import { CONTACT } from "theater/shared.js";
import { Timeline } from "theater/timeline.js";
import { through } from "theater/maths.js";
import { resized } from "theater/art/sizes.js";
import { stanceOf } from "theater/stage/acting.js";
import { propAt } from "theater/stage/props.js";
import { figureOf } from "theater/stage/rig.js";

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
const club = { ...flat, width: 170, height: 180, marks: { grip: [28, 152] } };
const sack = { ...flat, height: 200, marks: { grip: [20, 20], hangs: [1], bursts: [1] } };
const wide = { ...pinned, marks: { ...pinned.marks, stiff: [0.5] }, pieces: [
  piece("base", [80, 440, 280, 70], [220, 505]),
  piece("body", [60, 220, 320, 240], [220, 440]),
  piece("head", [60, 80, 320, 150], [220, 225], { on: "body" }),
  piece("arm", [330, 220, 60, 190], [350, 230], { on: "body", hand: [360, 400] }),
] };
const papers = ["chair", "cushion", "quilt", "flame", "ash", "cloud", "heap"];
const sheet = { width: 0, height: 0, pieces: papers.map((name) => piece(name, [0, 0, 1, 1])) };
const cutouts = { pinned, flat, small: resized(pinned, 0.4), wide };
const art = { puppet: (id) => cutouts[id], prop: (id) => ({ club, sack })[id] ?? sign, theatre: () => sheet };
const made = { poses: {}, look: [] };
const play = {
  roles: { a: { puppets: [] }, b: { puppets: [] } },
  puppets: { pinned: made, flat: made, small: { ...made, size: 0.4 }, wide: made },
  props: Object.fromEntries(["one", "two", "club", "sack"].map((id) => [id, { states: {} }])),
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
  const figures = new Map(cast.map((figure, index) => ["ab"[index], figure]));
  return { a: cast[0], b: cast[1], props: Object.keys(play.props).map((id) => propAt(moment, id, figures))
    .map((shown) => shown && [...shown.items, ...shown.glow]) };
}
const names = (items) => items.map(({ picture }) => picture.name);
const pairs = ["pinned", "flat", "small"].flatMap((a, _, all) => all.map((b) => [a, b]));
const pointOf = ([{ matrix }], point) => through(matrix, point);
const at = (role, puppet, x, facing) => body(role, "cut", standing(puppet, x, facing), { dur: 0 });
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
  flight: [0.2, 0.9, 2].map((t) => look(thrown, t)).map(({ props }) => pointOf(props[0], [100, 75])[1]),
  postures: [["sit"], ["sleep"], ["sleep", "stock:bedroom"]].map(([posture, backdrop]) => {
    const [up, down] = [standing("flat", 50, "R"), standing("flat", 50, "R", posture)];
    const clips = [body("a", posture, up, { end: down }), body("a", "rise", down, { t: 9, end: up })];
    return [0, 8, 12].map((t) => look([...clips, { track: "scene", t: 0, backdrop }], t).a)
      .map(({ items, marks }) => [...names(items), ...marks]);
  }),
  mirrored: look([still], 3).a.items.filter(({ matrix }) => matrix[0] < 0).map(({ picture }) => picture.name),
  inHand: look([still, prop("one", held), prop("two", { ...held, state: "burning" })], 3).props.slice(0, 2)
    .map((items) => ({ names: names(items), matrix: items.find(({ picture }) => picture.name === "body").matrix })),
  burning: [3, 6].map((t) => names(look([prop("one", held, { on_boards: true, x: 5, y: 5, state: "burning" })], t).props[0])),
  bursting: [0.9, 1.4, 9].map((t) => [...new Set(names(look([
    body("a", "throw", standing("pinned", 20, "R"), { prop: "sack" }),
    prop("sack", held, { on_boards: true, x: 41, y: 5 }, { thrown: true }),
  ], t).props[3]))]),
  carried: (() => {
    const { a, props } = look([at("a", "pinned", 50, "R"), prop("club", held), { ...words, emotion: "happy" }], 1);
    const small = look([at("a", "small", 50, "R"), prop("sack", held)], 3);
    return [a.hand[1], pointOf(props[2], [150, 20])[1], pointOf(small.props[3], [100, 200])[1], a.floor];
  })(),
  handed: [0.1, 0.3, 0.4, 0.425, 0.45, 0.55, 0.8].map((t) => {
    const clips = [body("a", "handle", standing("pinned", 30, "R"), { dur: 0.7 }), at("b", "small", 55, "R"),
      prop("club", held, held, { dur: 0 }), prop("club", held, { holder: "b" }, { t: 0.2, dur: 0.45 })];
    const { a, b, props } = look(clips, t);
    const [x, y] = pointOf(props[2], club.marks.grip);
    return Math.min(...[a, b].map(({ hand }) => Math.hypot(hand[0] - x, hand[1] - y)));
  }),
  crowded: [64, 100].map((x) => {
    const { a } = look([at("a", "wide", 40, "R"), at("b", "pinned", x, "L"), { ...words, emotion: "loving" }], 1);
    const { face } = look([at("a", "wide", 40, "R"), at("b", "pinned", 64, "L")], 1).b;
    return Math.max(...a.hand.map((at, axis) => Math.abs(at - face[axis])));
  }),
  box: ["nod", "shake-head", "sit", "die"].map((kind) => {
    const start = standing("wide", 50, "R");
    const end = { ...start, dead: kind === "die", posture: kind === "sit" ? kind : undefined };
    const { items, floor } = look([body("a", kind, start, { end })], kind in { sit: 1, die: 1 } ? 3 : 1, kind === "sit").a;
    const matrices = Object.fromEntries(items.map(({ picture, matrix }) => [picture.name, matrix]));
    return { ...matrices, sunk: through(matrices.body, [76, 340])[1] - floor };
  }),
  bang: (() => {
    const clips = [body("a", "hit", standing("pinned", 30, "R")), at("b", "pinned", 55, "L")];
    const [before, raised, after] = [0, 0.55, 0.9].map((t) => look(clips, t));
    return { marks: after.a.marks, hands: [raised.a.hand[1], after.a.hand[1]], lunge: after.a.chest[0] - before.a.chest[0],
      jolt: before.b.face[1] - after.b.face[1] };
  })(),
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


def test_a_seat_stays_until_its_puppet_gets_up_and_only_a_bedroom_has_bedding(measured):
    assert measured["postures"] == [
        [["body"], ["chair", "body"], ["body"]],
        [["body"], ["body", "snore"], ["body"]],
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


def test_a_burning_prop_on_the_boards_burns_down_to_ash(measured):
    soon, later = measured["burning"]
    assert {"body", "flame"} <= set(soon)
    assert later == ["ash"]


def test_a_prop_that_bursts_becomes_a_cloud_in_the_air_and_then_a_heap(measured):
    assert measured["bursting"] == [["body"], ["cloud"], ["heap"]]


def test_a_speaker_lets_a_long_prop_hang_and_no_carried_prop_goes_through_the_floor(measured):
    hand, tip, hem, floor = measured["carried"]
    assert hand < tip < floor
    assert hem <= floor + 1


def test_a_prop_is_in_a_hand_all_through_a_hand_over(measured):
    assert max(measured["handed"]) < 15, measured["handed"]


def test_a_wide_speaker_keeps_its_hand_off_a_face_that_it_could_reach(measured):
    beside_a_neighbour, with_room = measured["crowded"]
    assert with_room < 65 < beside_a_neighbour


def test_a_box_stays_in_one_piece_sits_level_and_lies_on_the_boards(measured):
    nodding, shaking, sitting, dead = measured["box"]
    assert nodding["head"] == pytest.approx(nodding["body"])
    assert shaking["head"] == pytest.approx(shaking["body"])
    assert "cushion" in sitting
    assert sitting["base"][1] == 0
    assert abs(dead["sunk"]) < 20


def test_a_hit_at_nobody_comes_down_with_no_lunge_and_makes_the_others_jump(measured):
    bang = measured["bang"]
    assert bang["marks"] == ["block", "bang"]
    assert bang["hands"][0] + 100 < bang["hands"][1]
    assert bang["lunge"] < 10 < bang["jolt"]


def test_the_sheet_of_signs_has_few_enough_pieces_to_be_cut_into_them():
    assert (ROOT / "web" / "art" / "gestures.svg").read_text().count("data-piece=") <= 32
