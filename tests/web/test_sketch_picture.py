"""The picture of tiny and huge puppets, voices from off, a chorus and a blackout."""

import pytest

from tests.support.sketch import sketch
from tests.web.test_picture import SHAPES, probe


@pytest.fixture(scope="module")
def viewer(replay, tmp_path_factory):
    return replay(sketch(tmp_path_factory.mktemp("sketch")), size=(480, 270))


def test_a_puppet_is_scaled_with_its_marks_and_keeps_its_detail(viewer):
    width, feet, density, usual = viewer("""() => {
      const [mite, ann] = ["mite", "ann"].map((id) => theater.art.puppet(id));
      return [mite.width, mite.marks.feet[1], mite.pieces[0].sprite.density, ann.pieces[0].sprite.density];
    }""")
    assert (width, feet) == pytest.approx((440 * 0.4, 505 * 0.4))
    assert density > usual


@pytest.mark.parametrize(("shape", "camera"), [("wide", "wide"), *((shape, "auto") for shape in SHAPES)])
def test_speakers_of_any_size_are_in_frame_and_no_bubble_covers_a_face(viewer, shape, camera):
    result = probe(viewer, "bubbleFaults", shape, camera)
    assert result["speakers"] > 400
    assert result["faults"] == []


@pytest.mark.parametrize("shape", SHAPES)
def test_a_whole_chorus_is_in_frame(viewer, shape):
    t = viewer("() => theater.timeline.track('words').find(({ name }) => name === 'All').t")
    items = probe(viewer, "itemsAcross", shape, t + 0.3)
    seen = {key.split("/")[0] for key, x, is_face in items if is_face and 0.05 < x < 0.95}
    assert seen >= {"ann", "bot", "giant", "mite"}


@pytest.mark.parametrize("shape", SHAPES)
def test_everyones_eyes_and_the_bubble_show_over_the_dark(viewer, shape):
    t = viewer("() => theater.timeline.track('lights')[0].t")
    items = probe(viewer, "itemsAcross", shape, t + 2.5)
    over = items[[key for key, *_ in items].index("dark/house") :]
    eyes = {key.split("/")[1] for key, x, _ in over if key.startswith("eyes/") and 0 < x < 1}
    assert eyes == {"ann", "bot", "giant", "mite"}
    assert {"bubble/tail", "bubble/text"} <= {key for key, *_ in over}


def test_a_frame_depends_neither_on_the_order_of_drawing_nor_on_what_is_logged_later(viewer):
    assert probe(viewer, "orderMismatches", "upright")["wrong"] == []
    assert probe(viewer, "prefixMismatches", "upright")["wrong"] == []
