import pytest

from stage_server.timeline.clips import BodyClip, ExpressionClip, PropClip, ReactionClip
from stage_server.timeline.timings import CONTACT
from tests.support.timelines import clips
from tests.timeline.test_listeners import speak, stage_with


def gesture_of(stage, kind):
    return next(clip for clip in clips(stage, BodyClip) if clip.kind == kind)


@pytest.mark.parametrize(("kind", "face", "house"), [("hit", "gasp", "gasp"), ("hug", "melt", "aww")])
def test_onlookers_and_the_house_react_as_a_gesture_reaches_its_target(kind, face, house):
    stage = stage_with("bottom", "flute", "snout")
    stage.call("bottom", "gesture", type=kind, to="flute")
    gesture = gesture_of(stage, kind)
    contact = gesture.t + gesture.dur * CONTACT[kind]
    [seen], [heard] = clips(stage, ExpressionClip), clips(stage, ReactionClip)
    assert (seen.track, seen.kind, seen.look, heard.kind) == ("expression/snout", face, "L", house)
    assert [seen.t, heard.t] == pytest.approx([contact, contact], abs=0.1)


def test_a_blow_waits_for_its_target_to_be_still_and_the_target_waits_for_the_blow():
    stage = stage_with("bottom", "flute")
    stage.call("flute", "gesture", type="dance")
    stage.call("bottom", "gesture", type="hit", to="flute")
    stage.call("flute", "gesture", type="cry")
    dance, hit, cry = (gesture_of(stage, kind) for kind in ("dance", "hit", "cry"))
    assert dance.t + dance.dur <= hit.t + 0.002
    assert hit.t + hit.dur <= cry.t + 0.002


@pytest.mark.parametrize("kind", ["point", "wave"])
def test_whoever_is_pointed_or_waved_at_looks_round(kind):
    stage = stage_with("bottom", "flute")
    stage.call("flute", "face", direction="R")
    stage.call("bottom", "gesture", type=kind, to="flute")
    assert [(clip.track, clip.look) for clip in clips(stage, ExpressionClip)] == [("expression/flute", "L")]


def test_a_thrown_prop_sets_off_with_its_throw_and_one_at_nobody_gets_no_laugh():
    stage = stage_with("bottom")
    stage.call("bottom", "prop", prop_id="sword", action="show")
    stage.call("bottom", "gesture", type="throw")
    flight = clips(stage, PropClip)[-1]
    assert (flight.thrown, flight.t) == (True, gesture_of(stage, "throw").t)
    assert clips(stage, ReactionClip) == []


def test_a_sleeper_does_not_listen():
    stage = stage_with("bottom", "flute", "snout")
    stage.call("flute", "gesture", type="sleep")
    stage.wait(3)
    assert list(speak(stage, "bottom", "Thisby, you fool, are you dead?")[1]) == ["snout"]
