"""Every made animal has the pieces with which it acts, and animals of one kind differ."""

import json
import re
from typing import get_args
from xml.etree import ElementTree

from stage_server.play.look_words import Animal
from tests.support.scripts import run_javascript

PIECES = {
    "body", "head", "arm", "far-arm", "leg", "far-leg", "mouth", "brow", "far-brow", "lids", "dead",
    "eyes-glad", "eyes-screwed", "eyes-half", "eyes-wide",
}  # fmt: skip
LOOKS = ["", "", "", "woman young hat spectacles apron", "man old stout crown black"]


def test_every_animal_can_act_and_differs_from_others_of_its_kind() -> None:
    puppets = {
        f"{kind}-{number}": {"name": kind, "look": [kind, *look.split()]}
        for kind in get_args(Animal)
        for number, look in enumerate(LOOKS)
    }
    drawn = run_javascript(f"""
      import {{ madePuppet }} from "theater/art/made/puppet.js";
      const puppets = {json.dumps(puppets)};
      console.log(JSON.stringify(Object.keys(puppets).map((id) => madePuppet({{ puppets }}, id))));""")
    for name, svg in zip(puppets, drawn, strict=True):
        root = ElementTree.fromstring(svg)
        left, top, width, _ = map(float, root.attrib["data-face"].split())
        assert {piece.get("data-piece") for piece in root} >= PIECES, name
        assert top >= 70, name
        assert left + width <= 440, name
        assert not re.search("NaN|undefined", svg), name
    assert len({re.sub(r'(id="|#)c\d+(?=[")])', "", svg) for svg in drawn}) == len(drawn)
