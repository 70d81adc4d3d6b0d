"""Compare what an actor said with the script."""

import pytest

from stage_server.play import matching

VERSE = ["O grim-look'd night!", "O night with hue so black!", "Alack,", "I fear my Thisbe's promise is forgot!"]


@pytest.mark.parametrize("line_break", ["\n", "\\n", " / "], ids=["real", "backslash-n", "slash"])
def test_each_way_of_breaking_a_line_matches_the_script(line_break):
    said = line_break.join(VERSE)
    assert matching.normalise(said) == matching.normalise(" ".join(VERSE))
    assert matching.phrases(said) == VERSE
    assert matching.phrases_reached(VERSE, said) == 4
    assert matching.not_said(VERSE, said) == []
    assert matching.ad_libs(VERSE, f"{said}{line_break}Is this thing on?") == ["Is this thing on?"]
