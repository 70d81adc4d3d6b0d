"""Every talking thing has the pieces with which it acts, and things of one kind differ."""

import json
import re
from typing import get_args
from xml.etree import ElementTree

from stage_server.play.look_words import Thing
from tests.support.scripts import run_javascript

PIECES = {"body", "head", "arm", "far-arm", "leg", "far-leg", "mouth", "brow", "far-brow", "lids", "dead", "eyes-wide"}
LOOKS = ["silver", "silver", "woman hat spectacles", "man old crown black"]


def test_every_thing_can_act_and_differs_from_another_of_its_kind_and_colour() -> None:
    puppets = {
        f"{kind}-{number}": {"name": kind, "look": ["thing", kind, *look.split()]}
        for kind in get_args(Thing)
        for number, look in enumerate(LOOKS)
    }
    drawn = run_javascript(f"""
      import {{ madePuppet }} from "theater/art/made/puppet.js";
      const puppets = {json.dumps(puppets)};
      console.log(JSON.stringify(Object.keys(puppets).map((id) => madePuppet({{ puppets }}, id))));""")
    for name, svg in zip(puppets, drawn, strict=True):
        root = ElementTree.fromstring(svg)
        left, top, width, height = map(float, root.attrib["data-face"].split())
        pieces = {piece.get("data-piece"): piece for piece in root}
        assert pieces.keys() >= PIECES, name
        x, y = map(float, pieces["mouth"].attrib["data-pivot"].split())
        assert left < x < left + width, name
        assert 70 <= top < y < top + height, name
        assert not re.search("NaN|undefined", svg), name
    assert len({re.sub(r'(id="|#)c\d+(?=[")])', "", svg) for svg in drawn}) == len(drawn)
