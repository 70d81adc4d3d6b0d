"""Looks, sizes, places and weather are guessed from a script's own words."""

import re
from typing import get_args

import pytest

from stage_server.play.look_words import Look
from stage_server.play.places import BACKDROPS
from tests.support.theater import ROOT


@pytest.mark.parametrize(
    ("name", "description", "look", "size"),
    [
        ("ZED", "ZED, a huge green alien with a hat, waits.", "monster hat green", 1.2),
        ("ZED", "ZED (a tiny mouse) waits.", "mouse", 0.6),
        ("ZED", "A robot named ZED waits.", "robot", 1),
        ("ZED", "Zed and Pip are cats.", "cat", 0.76),
        ("ZED", "Zed the dog waits.", "dog", 0.84),
        ("ZED", "ZED, a talking stapler, waits.", "thing", 1),
        ("ZED", "ZED, a woman with a cat, waits.", "woman", 1),
        ("ZED", "ZED, a young man, strokes a cat.", "man", 1),
        ("ZED", "Zed is not a cat.", "", 1),
        ("ZED", "ZED, a dog walker, waits.", "", 1),
        ("ZED", "The ghost of ZED waits.", "ghost", 1),
        ("ZED", "**Zed** - a pig, not bright", "pig", 0.84),
        ("ZED", "ZED (eighty, reading glasses) waits. She is cold.", "woman spectacles old", 1),
        ("ALIEN", "A small green ALIEN waits.", "monster green", 0.8),
        ("CAT", "CAT (30s) waits.", "", 1),
        ("MR FOX", "", "man", 1),
        ("TALBOT", "", "", 1),
        ("HELPBOT 2", "", "robot", 1),
        ("GHOST OF A KING", "", "ghost man crown", 1),
        ("TOASTER", "", "thing toaster", 0.84),
        ("MANAGER", "The phone is on the laptop.", "suit", 1),
        ("MANAGER", "", "", 1),
        ("ANN", "INT. FLAT - DAY", "woman modern", 1),
        ("QUEEN", "INT. FLAT - DAY", "woman crown", 1),
    ],
)
def test_a_look_comes_from_the_name_and_the_description(play_of, name, description, look, size):
    puppet = next(iter(play_of(f"{description}\n\n{name}\nHello.\n\nPIP\nHello.\n").puppets.values()))
    assert (" ".join(puppet.look), puppet.size) == (look, size)


def test_play_toml_overrules_a_look_and_the_size_follows_it(play_of):
    script = "ZED, a huge robot, and PIP, a tiny robot, wait.\n\nZED\nHello.\n\nPIP\nHello.\n"
    zed, pip = play_of(script, "[puppets]\nzed.look = ['mouse']\npip.size = 1.1").puppets.values()
    assert (zed.look, zed.size, pip.look, pip.size) == (["mouse"], 0.6, ["robot"], 1.1)


@pytest.mark.parametrize(
    ("opening", "setting"),
    [
        ("INT. BAKERY - NIGHT", "shop night"),
        ("EXT. BAKERY - DAY", "outdoors"),
        ("EXT. OFFICE\n\nThe kitchen window is open. It is raining.", "outdoors rain"),
        ("EXT. HIGH STREET - NIGHT\n\nNot a drop of rain.", "street night"),
        ("INT. GARDEN SHED - DAY\n\nRain on the roof.", "parlour rain"),
        ("INT. SCHOOL - SCIENCE LAB", "laboratory"),
        ("INT. COFFEE SHOP", "cafe"),
        ("INT. SPACE STATION - DAY\n\nIt was a long night.", "spaceship"),
        (".ONE\n\nA café, at midnight.", "cafe night"),
        (".ONE\n\nA bedroom, 3 a.m.", "bedroom night"),
        (".ONE\n\nA classroom, after last night's party.", "classroom"),
    ],
)
def test_a_place_and_its_weather_come_from_the_opening(play_of, opening, setting):
    (scene,) = play_of(f"{opening}\n\nANN\nHello.\n").scenes
    assert [scene.backdrop[6:], *["night"] * scene.night, *["rain"] * scene.rain] == setting.split()


def test_a_chosen_interior_is_not_kept_for_an_exterior_and_weather_goes_with_any_backdrop(play_of):
    script = "".join(f"{heading}\n\nANN\nHello.\n\n" for heading in ("INT. A", "EXT. B", "INT. C - NIGHT"))
    scenes = play_of(script, "[scenes]\nint-a = { backdrop = 'stock:hall', rain = true }\next-b.night = true").scenes
    assert [(scene.backdrop, scene.night, scene.rain) for scene in scenes] == [
        ("stock:hall", False, True),
        ("stock:outdoors", True, False),
        ("stock:hall", True, False),
    ]


def test_the_manual_has_every_look_and_backdrop():
    listed = set(re.findall(r"`([\w-]+)`", (ROOT / "docs" / "reference" / "art.md").read_text()))
    assert {*get_args(Look), *BACKDROPS} - listed == set()
    assert [name for name in BACKDROPS if not (ROOT / "web" / "art" / f"{name}.svg").exists()] == []
