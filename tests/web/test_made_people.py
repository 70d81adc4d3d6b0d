"""A made person stays as it is drawn, whatever is added to the project or to its play."""

import hashlib

from stage_server.play.folder import read_play_folder
from tests.support.theater import ROOT
from tests.web.made_puppets import drawings

RELEASED_LOOKS = [
    "", "man", "woman", "man old beard", "woman young", "man crown robe", "woman hat apron", "man helmet", "woman wings",
    "man hat spectacles", "woman old", "young",
]  # fmt: skip


def test_the_people_of_a_released_take_are_drawn_as_they_were():
    puppets = {
        f"part-{number}": {
            "name": f"Part {number}",
            "look": look.split(),
            "art": "stock:flute" if number == 2 else None,
        }
        for number, look in enumerate(RELEASED_LOOKS)
    }
    everyone = "".join(f"{svg}\n" for svg in drawings(puppets).values())
    assert hashlib.md5(everyone.encode()).hexdigest() == "917c0b4eab0a324e5102243f303e2648"


def test_adding_one_picture_changes_no_other_puppet(tmp_path):
    (tmp_path / "script.fountain").write_text(
        "".join(f"{name}\nHello.\n\n" for name in ("ANN", "BOB", "CY", "DI", "ED"))
    )
    before = drawings(read_play_folder(tmp_path).play.model_dump()["puppets"])
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "ann.svg").write_bytes((ROOT / "web" / "art" / "flute.svg").read_bytes())
    play = read_play_folder(tmp_path).play
    assert play.puppets["ann"].art
    assert drawings(play.model_dump()["puppets"]) == before
