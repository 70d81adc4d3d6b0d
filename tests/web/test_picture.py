from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from stage_server.bundled import SAMPLE, STOCK_ART
from stage_server.log.reader import read_log
from stage_server.log.verbs import EMOTIONS, GESTURES, REACTIONS
from stage_server.timeline.viewer_messages import ViewerMessages
from tests.support.rehearsal import Rehearsal, pyramus
from tests.support.showcase import AWKWARD, showcase
from tests.support.viewer import likeness

PROBES = Path(__file__).with_name("probes.js").read_text().strip().removesuffix(";")
SHAPES = ["wide", "square", "upright"]


def probe(viewer, name, *arguments):
    return viewer(f"(given) => (\n{PROBES}\n).{name}(...given)", arguments)


@pytest.fixture(scope="module")
def everything(replay):
    return replay(showcase(), size=(1920, 1080))


@pytest.fixture(scope="module")
def probe_take(everything, tmp_path_factory):
    """Probes the showcase, the sample or the whole play. One page's art serves for all, since it is slow to cut out."""
    recited = Rehearsal(players=dict.fromkeys(pyramus().roles, "understudy")).play_until()
    logs = {"sample": SAMPLE, "whole play": recited.save(tmp_path_factory.mktemp("recited") / "take.jsonl")}
    others = {}
    for name, log in logs.items():
        take = read_log(log)
        assert take.play.pictures() == pyramus().pictures()
        messages = ViewerMessages(take.opening, take.play)
        for folded in take.folded:
            messages.add(folded)
        others[name] = messages.messages
    everything("(takes) => { globalThis.otherTakes = takes; }", others)
    return lambda take, name, *arguments: probe(everything, name, *arguments, take if take in others else None)


def test_seeking_gives_the_same_picture_as_playing_through_for_every_verb(everything):
    result = probe(everything, "seekMismatches")
    assert result["checked"] > 500
    assert result["wrong"] == []


def test_a_jump_gives_the_same_pixels_as_playing_up_to_it(everything):
    roar = everything("() => theater.timeline.track('body', 'bottom').find((clip) => clip.kind === 'roar').t")
    everything.pause_at(roar - 0.5)
    everything("() => { theater.playhead.playing = true; }")
    everything.until(f"() => theater.playhead.t > {roar + 0.7} && !(theater.playhead.playing = false)")
    t, played = everything("() => theater.playhead.t"), everything.picture()
    everything.pause_at(0)
    assert likeness(everything.picture(), played) < 20
    everything.pause_at(t)
    assert likeness(everything.picture(), played) >= 40


@pytest.mark.parametrize("shape", SHAPES)
def test_seeking_gives_the_same_frames_as_playing_through_the_sample(probe_take, shape):
    result = probe_take("sample", "orderMismatches", shape)
    assert result["checked"] > 2000
    assert result["wrong"] == []


@pytest.mark.parametrize(
    ("take", "shape"), [("whole play", "wide"), ("sample", "upright"), *(("showcase", shape) for shape in SHAPES)]
)
def test_every_prefix_of_a_log_shows_a_prefix_of_the_show(probe_take, take, shape):
    result = probe_take(take, "prefixMismatches", shape)
    assert result["checked"] > 70
    assert result["wrong"] == []


@pytest.mark.parametrize(("shape", "camera"), [("wide", "wide"), *((shape, "auto") for shape in SHAPES)])
@pytest.mark.parametrize("take", ["showcase", "whole play", "sample"])
def test_the_speaker_and_the_bubble_are_in_frame_and_no_bubble_covers_a_face(probe_take, take, shape, camera):
    result = probe_take(take, "bubbleFaults", shape, camera)
    assert result["faces"] > result["bubbles"] > result["speakers"] > 800
    assert result["faults"] == []
    assert (result["zooms"] > 1) == (camera == "auto")
    if take == "sample":
        assert result["smallest"] >= (44 if shape == "wide" else 56)


def test_an_upright_frame_keeps_the_speaker_large_without_hurrying_its_cuts(probe_take):
    result = probe_take("sample", "uprightFraming")
    assert result["small"] < 0.03
    assert len(result["hurried"]) < 0.07 * result["cuts"]


def test_an_upright_frame_has_room_for_a_stabbing_and_a_fall(probe_take):
    margins = probe_take("sample", "deathMargins")
    assert len(margins) > 12
    assert min(margins) > 0.05


def test_an_upright_frame_shows_the_whole_company_at_its_last_bow(probe_take):
    assert probe_take("sample", "facesAtTheEnd") == 6


def test_a_sword_does_not_lean_back_through_the_head_of_whoever_speaks_with_it(probe_take):
    leans = probe_take("sample", "swordLeans")
    assert len(leans) >= 2
    assert min(leans) > -15


def test_each_reaction_lifts_the_house_in_front_of_the_footlights_where_it_never_is_at_rest(everything):
    tops = probe(everything, "houseTops")
    assert tops.pop("rest") > 900
    assert set(tops) == {*REACTIONS, "titter"}
    assert all(top < 880 for top in tops.values()), tops


def test_awkward_text_is_typed_out_whole_as_text_in_a_box_that_does_not_reflow(everything):
    pages = probe(everything, "pages")
    lion = "".join(page["text"] for page in pages if page["role"] == "snug")
    assert lion.replace(" ", "") == "".join(AWKWARD.values()).replace(" ", "")
    assert all(0 < len(page["halfway"].strip()) < len(page["text"]) + 3 for page in pages)
    assert [page["text"] for page in pages if not page["starts"] or page["spill"] > 3 or page["isClipped"]] == []
    assert [page["text"] for page in pages if page["size"] < 36] == []
    assert [page["text"] for page in pages if "الجدار" in page["text"] and "right" not in page["starts"]] == []
    assert everything("() => globalThis.hacked") is None


def test_every_manner_and_emotion_has_its_own_outline_and_every_gesture_its_own_pose(everything):
    outlines = everything(
        """async (styles) => {
          const { outline } = await import("theater/stage/outlines.js");
          return styles.map((style) => outline(style, 600, 160, "seed"));
        }""",
        [*EMOTIONS, "aside", "narrate", "heckle"],
    )
    assert len(set(outlines)) == len(EMOTIONS) + 3
    travel = everything(
        """async (kinds) => {
          const { scene } = await import("theater/stage/scene.js");
          const corners = (t) => Object.fromEntries(scene(theater.timeline, t, theater.art)
            .filter(({ key }) => key.startsWith("pyramus/"))
            .map(({ key, matrix: m, picture: p }) => [key, [m[0] * p.x + m[2] * p.y + m[4], m[1] * p.x + m[3] * p.y + m[5]]]));
          return kinds.map((kind) => {
            const clip = theater.timeline.track("body", "bottom").find((clip) => clip.kind === kind);
            const [rest, mid] = [corners(clip.t + 0.001), corners(clip.t + clip.dur * 0.52)];
            return Math.max(...Object.keys(rest).filter((key) => mid[key])
              .map((key) => Math.hypot(rest[key][0] - mid[key][0], rest[key][1] - mid[key][1])));
          });
        }""",
        list(GESTURES),
    )
    assert [kind for kind, pixels in zip(GESTURES, travel, strict=True) if pixels < 50] == []


def test_every_expression_looks_different_on_a_drawn_a_made_and_a_flat_puppet_and_so_does_death(everything):
    looks = everything(
        """async () => {
          const [{ readCutout, svgBlob }, { madePuppet }, { stanceOf }, { FACES }, { markItems }, { pose }, { Timeline }] =
            await Promise.all(["art/cutouts", "art/made/puppet", "stage/acting", "stage/expressions", "stage/marks", "stage/rig",
              "timeline"].map((name) => import(`theater/${name}.js`)));
          const play = { roles: { a: {} }, puppets: { a: { art: null, look: [], poses: {} } }, props: {} };
          const cut = async (svg) =>
            (await readCutout(svgBlob(svg), { width: 340, height: 410, finish: "light" }, 0.25, "rgba")).cutout;
          const made = madePuppet(play, "a");
          const cutouts = [theater.art.puppet("pyramus"), await cut(made), await cut(made.replaceAll("data-piece", "class"))];
          const look = (cutout, kind) => {
            const timeline = new Timeline({ play });
            const end = { puppet: "a", on: true, x: 50, y: 0, facing: "R", dead: kind === "dead" };
            timeline.addClips([{ track: "body/a", t: 0, dur: 0, kind: "cut", start: end, end }]);
            if (kind in FACES) timeline.addClips([{ track: "expression/a", t: 1, dur: 2, kind }]);
            const moment = { timeline, art: { ...theater.art, puppet: () => cutout }, t: 1.72, idle: 0 };
            const stance = stanceOf(moment, "a");
            const figure = pose(moment, stance, { x: 0, y: 0, size: 1 });
            const signs = stance.marks.flatMap((sign) => markItems(moment, "a", figure, sign, 0));
            const pieces = figure.items.map(({ key }) => cutout.pieces[key.split("/").at(-1)].name);
            return { shown: [...pieces, ...signs.map(({ key }) => key.split("/")[2])], head: figure.head.map(Math.round) };
          };
          return cutouts.map((cutout) =>
            Object.fromEntries(["rest", "dead", ...Object.keys(FACES)].map((kind) => [kind, look(cutout, kind)])));
        }"""
    )
    for by_kind in looks:
        assert len({str(look) for look in by_kind.values()}) == len(by_kind)
    drawn, made, flat = (
        {kind: set(look["shown"]) - set(each["rest"]["shown"]) for kind, look in each.items()} for each in looks
    )
    for added in (drawn, made):
        assert added["wince"] == {"eyes-screwed", "mouth", "sweat"}
        assert added["dead"] >= {"dead", "dead-tongue", "lily", "ghost"}
    assert [kind for kind, added in flat.items() if not added] == ["rest", "attend", "nod"]
    assert flat["dead"] == {"shroud", "lily", "ghost"}


def test_nothing_on_the_stage_moves_by_itself(everything):
    everything.pause_at(30)
    before = everything.painted()
    everything.page.wait_for_timeout(300)
    assert everything.painted() == before
    assert everything("() => document.getElementById('stage').getAnimations({ subtree: true }).length") == 0


def test_the_court_s_model_is_on_screen_from_first_to_last(everything):
    end = everything("() => theater.timeline.end")
    for t in (0, end / 3, end):
        everything.pause_at(t)
        assert everything.page.locator('[data-key="plate/words"]').text_content() == "Court · Court 1"


def test_with_tags_off_the_picture_names_no_player_and_a_title_lies_over_it(everything):
    def words(**presentation):
        return everything(
            """async (presentation) => {
              const { scene } = await import("theater/stage/scene.js");
              const { timeline, art } = theater;
              return [0, ...timeline.track("words").map(({ t }) => t + 0.3)]
                .flatMap((t) => scene(timeline, t, art, { presentation: { camera: "wide", title: "", ...presentation } }))
                .flatMap(({ lettering }) => lettering?.rows.map((row) => row.join("")) ?? []).join("|");
            }""",
            presentation,
        )

    tagged, bare = words(tags=True), words(tags=False, title="<b>Jam</b> & eggs")
    for tag in ("Court 1", "Bottom 1", "played by"):
        assert (tag in tagged, tag in bare) == (True, False)
    assert "|Pyramus|" in bare
    assert "|<b>Jam</b> & eggs|" in bare


def test_every_stock_picture_is_cut_into_its_pieces(everything):
    names = [path.stem for path in STOCK_ART.glob("*.svg")]
    pieces = everything(
        """async (names) => {
          const [{ readCutout }, { fetchPicture }] = await Promise.all(
            [import("theater/art/cutouts.js"), import("theater/page/feed.js")]);
          return Promise.all(names.map(async (name) =>
            (await readCutout(await fetchPicture(`stock:${name}`), { finish: "painted" }, 0.25, "rgba"))
              .cutout.pieces.filter(({ sprite }) => sprite.width > 14).map((piece) => piece.name)));
        }""",
        names,
    )
    cut = dict(zip(names, pieces, strict=True))
    assert [name for name in names if not cut[name]] == []
    for puppet in pyramus().puppets.values():
        assert {"body", "head", "mouth", "arm"} <= set(cut[puppet.art.removeprefix("stock:")]), puppet.name


def test_a_near_cutout_is_baked_when_it_is_asked_for_and_the_ordinary_one_stands_in_until_then(everything):
    first, later, ordinary = everything(
        """async () => {
          const [{ loadArt }, { fetchPicture }] = await Promise.all(
            [import("theater/art/loader.js"), import("theater/page/feed.js")]);
          const art = await loadArt(theater.timeline.play, fetchPicture, 0.1, { closeness: 3 });
          const about = (from) => [from.puppet("lion"), from.backdrop(null)].map(({ pieces, marks }) =>
            ({ density: pieces[0].sprite.density, marks }));
          const ordinary = await art.sharp(() => about(art));
          return [about(art.near), await art.sharp(() => about(art.near)), ordinary];
        }"""
    )
    assert first == ordinary
    assert [each["density"] for each in later] == pytest.approx([0.3, 0.2])
    assert [each["marks"] for each in later] == [each["marks"] for each in ordinary]


def test_twelve_made_puppets_all_differ_and_each_follows_from_its_name(everything):
    drawn, again, renamed = everything(
        """async () => {
          const [{ madePuppet }, { traitsOf }] = await Promise.all(["puppet", "traits"].map((name) => import(`theater/art/made/${name}.js`)));
          const play = (names) => ({ puppets: Object.fromEntries(names.map((name, i) => [name, { art: null, look: [i % 2 ? "man" : "woman"] }])) });
          const cast = (names) => names.map((name) => ({ ...traitsOf(play(names), name),
            sound: !new DOMParser().parseFromString(madePuppet(play(names), name), "image/svg+xml").querySelector("parsererror") && !/NaN|undefined/.test(madePuppet(play(names), name)) }));
          return [cast([..."abcdefghijkl"]), cast([..."abcdefghijkl"]), cast([..."zbcdefghijkl"])];
        }"""
    )
    assert drawn == again != renamed
    assert all(puppet["sound"] for puppet in drawn)
    assert len({puppet["cloth"] for puppet in drawn}) == len({puppet["hair"] for puppet in drawn}) == 12


def test_a_picture_loses_its_background_a_broken_one_gets_a_stand_in_and_an_svg_runs_no_script(
    duo, take, theater, watch
):
    drawing = Image.new("RGB", (900, 900), (238, 238, 238))
    ImageDraw.Draw(drawing).rectangle((20, 860, 30, 870), fill=(0, 0, 0))  # a stray mark, as of a signature
    ImageDraw.Draw(drawing).ellipse((300, 100, 600, 800), fill=(0, 0, 255))
    ImageDraw.Draw(drawing).ellipse((420, 170, 480, 230), fill=(238, 238, 238))  # an eye
    drawing.save(duo / "ann.png")
    (duo / "bob.png").write_text("not a picture")
    (duo / "room.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1920 780" onload="top.hacked=1"><g data-piece="sky">'
        '<script>top.hacked=1</script><path d="M0 0H1920V780H0Z" fill="#0f0"/></g></svg>'
    )
    (duo / "play.toml").write_text(
        "puppets.ann.art = 'ann.png'\npuppets.bob.art = 'bob.png'\nscenes.kitchen.backdrop = 'room.svg'"
    )
    log = take(duo).curtain()["log"]
    viewer = watch(theater("replay", log, "--headless", "--json", "--port", "0").record()["url"], size=(1920, 1080))
    viewer.page.keyboard.press("v")
    viewer.pause_at(viewer("() => theater.timeline.lines.at(-1).t"))
    box = viewer.page.locator('[data-key^="ann/"]').bounding_box()
    assert box["height"] == pytest.approx(420, abs=30)
    assert box["y"] + box["height"] == pytest.approx(845, abs=15)
    picture, middle = viewer.picture(), int(box["y"] + box["height"] / 2)
    across = [picture.getpixel((x, middle)) for x in range(int(box["x"]), int(box["x"] + box["width"] / 2))]
    assert across[0][1] > 150 > across[0][0]
    assert any(min(pixel) > 190 for pixel in across)
    assert across[-1][2] > 200 > across[-1][1]
    assert min(picture.getpixel((int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] * 0.17)))) > 180
    assert viewer.page.locator('[data-key^="bob/"]').count() > 4
    assert viewer("() => globalThis.hacked") is None
