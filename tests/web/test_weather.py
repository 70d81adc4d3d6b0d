"""Night and rain, as the display list has them."""

import json
import re

import pytest

from stage_server.bundled import STOCK_ART
from tests.support.scripts import run_javascript

SCENES = [
    {"name": "dry", "backdrop": "outdoors"},
    {"name": "dark", "backdrop": "outdoors", "night": True},
    {"name": "wet", "backdrop": "outdoors", "rain": True},
    {"name": "elsewhere", "backdrop": "photograph", "night": True},
    {"name": "sheltered", "backdrop": "cafe", "night": True, "rain": True},
]
"""Each lasts for ten seconds."""
MOMENTS = {
    "dry": {"t": 5},
    "dusk": {"t": 10.6},
    "dark": {"t": 15},
    "wet": {"t": 25, "idle": -1},
    "wet soon after": {"t": 25, "idle": -0.8},
    "wet a period after": {"t": 25, "idle": 3},
    "calm": {"t": 25, "calm": True},
    "calm soon after": {"t": 25.2, "calm": True},
    "elsewhere": {"t": 30},
    "sheltered": {"t": 45},
}


@pytest.fixture(scope="module")
def drawn():
    """For each moment, the set's items, with each picture as its piece's name, and whether it asked for the weather."""
    names = ("outdoors", "cafe", "boards", "weather")
    drawings = {name: (STOCK_ART / f"{name}.svg").read_text(encoding="utf-8") for name in names}
    pieces = {name: re.findall(r'data-piece="(.*?)"', drawing) for name, drawing in drawings.items()}
    marks = {name: {"indoors": [1]} for name, drawing in drawings.items() if "data-indoors" in drawing}
    return run_javascript(f"""
      import {{ Timeline }} from "theater/timeline.js";
      import {{ setAt }} from "theater/stage/theatre.js";
      import {{ rainInFront }} from "theater/stage/weather.js";
      const [scenes, moments, pieces, marks] = {json.dumps([SCENES, MOMENTS, pieces, marks])};
      const timeline = new Timeline({{ play: {{ scenes }} }});
      timeline.addClips(scenes.map(({{ name, backdrop }}, i) => ({{ track: "scene", t: i * 10, name, backdrop }})));
      console.log(JSON.stringify(Object.fromEntries(Object.entries(moments).map(([label, moment]) => {{
        const asked = new Set();
        const cutout = (picture) => {{
          asked.add(picture);
          const named = (pieces[picture] ?? ["body"]).map((name) => ({{ name, sprite: name, pivot: [0.3, 0.3] }}));
          return {{ width: 1920, marks: marks[picture] ?? {{}}, pieces: named }};
        }};
        const now = {{ timeline, art: {{ backdrop: cutout, theatre: cutout }}, idle: moment.t, ...moment }};
        return [label, {{ items: [...setAt(now), ...rainInFront(now)], asked: asked.has("weather") }}];
      }}))));""")


def opacities(moment):
    return {item["picture"]: item["opacity"] for item in moment["items"]}


def test_a_dry_day_has_no_night_pieces_and_does_not_ask_for_the_weather_s_art(drawn):
    assert opacities(drawn["dry"]) == dict.fromkeys(["sky", "day", "hills", "fence", "boards", "flat"], 1)
    assert not drawn["dry"]["asked"]


def test_night_tints_the_whole_set_but_for_its_night_pieces(drawn):
    assert list(opacities(drawn["dark"])) == [
        "sky", "night-sky", "hills", "fence", "boards", "flat", "moonlight", "night",
    ]  # fmt: skip


def test_the_weather_fades_on_one_backdrop_and_is_there_at_once_on_a_new_one(drawn):
    dusk = opacities(drawn["dusk"])
    assert [dusk[piece] for piece in ("day", "moonlight", "night")] == pytest.approx([0.5] * 3)
    assert opacities(drawn["elsewhere"]) == {"body": 1, "boards": 1, "moonlight": 1}


def test_rain_hides_the_sun_and_is_a_few_dozen_drops_moved_by_whole_units(drawn):
    shown = opacities(drawn["wet"])
    assert {"rain", "clouds", "dashes", "drop", "near-drop", "splash"} <= set(shown)
    assert "day" not in shown
    matrices = [item["matrix"] for item in drawn["wet"]["items"] if item["key"].startswith("rain/")]
    assert 24 <= len(matrices) <= 60
    assert all(matrix[:4] == [1, 0, 0, 1] and matrix[4] % 1 == matrix[5] % 1 == 0 for matrix in matrices)


def test_a_room_is_lamplit_and_has_rain_only_in_its_own_pieces(drawn):
    shown = set(opacities(drawn["sheltered"]))
    assert {"lamplight", "rain"} <= shown
    assert not shown & {"moonlight", "puddles", "clouds", "dashes", "drop", "near-drop", "splash"}


def test_rain_falls_in_a_loop_unless_the_viewer_prefers_calm(drawn):
    assert drawn["wet"] == drawn["wet a period after"] != drawn["wet soon after"]
    assert drawn["calm"] == drawn["calm soon after"]
