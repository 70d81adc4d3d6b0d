"""Draw made puppets with no browser, and check that they can act."""

import json
import re
from xml.etree import ElementTree

from tests.support.scripts import run_javascript

FACE_AND_ARMS = {"body", "head", "arm", "far-arm", "mouth", "brow", "far-brow", "lids", "dead", "eyes-wide"}
LEGS = {"leg", "far-leg"}


def drawings(puppets):
    """The SVG that is made for each puppet, without the ids that depend on what was drawn before it."""
    drawn = run_javascript(f"""
      import {{ madePuppet }} from "theater/art/made/puppet.js";
      const puppets = {json.dumps(puppets)};
      console.log(JSON.stringify(Object.keys(puppets).map((id) => madePuppet({{ puppets }}, id))));""")
    return {name: re.sub(r'(id="|#)c\d+(?=[")])', r"\1c", svg) for name, svg in zip(puppets, drawn, strict=True)}


def assert_can_act(name, svg, pieces):
    """A drawing has these pieces, no bad number, and a face that is in its picture and clear of the bubbles."""
    root = ElementTree.fromstring(svg)
    left, top, width, _ = map(float, root.attrib["data-face"].split())
    assert {piece.get("data-piece") for piece in root} >= pieces, name
    assert top >= 70, name
    assert left + width <= 440, name
    assert not re.search("NaN|undefined", svg), name


def assert_mouth_is_on_face(name, svg):
    root = ElementTree.fromstring(svg)
    left, top, width, height = map(float, root.attrib["data-face"].split())
    x, y = map(float, root.find("*[@data-piece='mouth']").attrib["data-pivot"].split())
    assert left < x < left + width, name
    assert top < y < top + height, name
