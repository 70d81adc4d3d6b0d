from itertools import combinations

import pytest

from stage_server.bundled import SAMPLE
from stage_server.log.reader import read_log
from stage_server.timeline.blocking import MOST_OVERRUN
from stage_server.timeline.clips import BodyClip, ExpressionClip, WordsClip
from stage_server.timeline.played import play_through
from tests.support.rehearsal import Rehearsal
from tests.support.timelines import clips, entries
from tests.timeline.test_timeline import mayhem

PLAYERS = ["quince", "bottom", "flute", "snout", "snug", "starveling"]


def stage_with(*roles):
    stage = Rehearsal(patience=999).raise_curtain()
    for index, role in enumerate(roles):
        stage.call(role, "enter", x=20 + 30 * index)
    stage.wait(2)
    return stage


def speak(stage, role, text, **more):
    """Have a role speak, and return its last bubble and the expressions that it draws from each listener."""
    stage.observe(role, timeout=0)
    stage.call(role, "heckle" if role == "court" else "say", text=text, **more)
    stage.wait(2)
    shown = next(entry.clips for entry in reversed(entries(stage)) if entry.shown)
    faces = {}
    for clip in shown:
        if isinstance(clip, ExpressionClip):
            faces.setdefault(clip.track.removeprefix("expression/"), []).append(clip)
    return [clip for clip in shown if isinstance(clip, WordsClip)][-1], faces


@pytest.mark.parametrize(
    ("heckle", "victim"),
    [
        ("I have seen better acting from a turnip.", "flute"),
        ("Pyramus looks unwell.", "bottom"),
        ("Somebody tell Bottom.", "bottom"),
        ("Is that Pyramus? Run, Thisby, run!", "flute"),
        ("Where has the Lion got to?", ""),
    ],
)
def test_a_heckle_lands_on_whom_it_names_or_else_on_who_acted_last(heckle, victim):
    stage = stage_with("bottom", "flute")
    speak(stage, "flute", "O wall.")
    bubble, faces = speak(stage, "court", heckle)
    assert (bubble.victim, bubble.addressee) == (victim, "")
    blows = {role: face for role, own in faces.items() for face in own if face.struck}
    assert list(blows) == ([victim] if victim else [])
    for blow in blows.values():
        assert blow.t == pytest.approx(bubble.t + bubble.dur, abs=0.1)
        assert blow.t + blow.dur >= bubble.t + bubble.dur + 1.5


def test_a_heckle_that_answers_a_heckle_lands_on_nobody():
    stage = stage_with("bottom")
    assert speak(stage, "court", "Dreadful.")[0].victim == "bottom"
    assert speak(stage, "court", "So was your speech at dinner.")[0].victim == ""


@pytest.mark.parametrize(
    ("line", "addressee"),
    [("Thisby, come here.", "flute"), ("Where were you?", "flute"), ("It is dark.", ""), ("Can you see, madam?", "")],
)
def test_a_line_is_addressed_to_whom_it_names_or_to_the_only_one_who_could_be_you(line, addressee):
    assert speak(stage_with("bottom", "flute"), "bottom", line)[0].addressee == addressee


@pytest.mark.parametrize(("line", "kind"), [("What a lovely Wall.", "beam"), ("What a wicked Wall.", "bristle")])
def test_the_one_who_is_named_takes_it_personally_and_the_others_turn_to_look(line, kind):
    bubble, faces = speak(stage_with("bottom", "flute", "snout"), "bottom", line)
    assert faces["snout"][0].kind == kind
    assert faces["snout"][0].t >= bubble.t + bubble.times[-2]
    assert (faces["snout"][0].look, faces["flute"][0].look) == ("L", "R")
    assert "bottom" not in faces


def test_onlookers_gasp_at_a_death_and_are_unmoved_by_the_second():
    stage = stage_with("bottom", "flute")
    for _ in range(2):
        stage.call("bottom", "gesture", type="die")
        stage.wait(2)
    assert [clip.kind for clip in clips(stage, ExpressionClip)] == ["gasp", "mourn", "deadpan"]


def test_a_crowd_that_is_sent_to_one_spot_spreads_out_and_nobody_stands_on_the_dead():
    stage = Rehearsal(patience=999).raise_curtain()
    for role in PLAYERS:
        stage.call(role, "enter", x=50)
        stage.wait(2)
    speak(stage, "quince", "Spread out, all of you, and let the people see.")
    places = {clip.role: clip.end for clip in clips(stage, BodyClip)}
    assert min(abs(one.x - other.x) for one, other in combinations(places.values(), 2)) >= 18
    stage.call("bottom", "gesture", type="die")
    speak(stage, "quince", "Mind the body, all of you, and let the people see.")
    places = {clip.role: clip.end for clip in clips(stage, BodyClip)}
    body = places.pop("bottom")
    assert all(abs(pose.x - body.x) >= 29 or pose.y >= body.y + 50 for pose in places.values())


def left_in_mid_bubble(shown):
    exits = [clip for clip in shown if isinstance(clip, BodyClip) and clip.kind == "walk" and not clip.end.on]
    bubbles = [clip for clip in shown if isinstance(clip, WordsClip)]
    assert exits
    return [walk for walk in exits for words in bubbles if words.t < walk.t < words.t + words.dur - 0.002]


def test_nobody_in_the_sample_leaves_in_mid_bubble_and_no_listener_holds_one_face_through_a_long_speech():
    played = play_through(read_log(SAMPLE))
    assert left_in_mid_bubble([clip for each in played for clip in each.entry.clips]) == []
    speeches = [each for each in played if each.event.tool == "say" and each.until - each.entry.t > 5]
    for speech in speeches:
        living = {role for role, body in speech.changes[-1].after.bodies.items() if body.on and not body.dead}
        reacting = {clip.track.partition("/")[2] for clip in speech.entry.clips if isinstance(clip, ExpressionClip)}
        assert living - {speech.event.agent_id} <= reacting, speech.event.event_id


@pytest.mark.parametrize("seed", range(5))
def test_in_any_take_a_puppet_moves_on_from_where_it_was_shown_and_the_take_never_waits_for_that(seed):
    last = {}
    for entry in entries(mayhem(seed)):
        for clip in entry.clips:
            if isinstance(clip, BodyClip):
                was = last.get(clip.role)
                assert clip.kind == "cut" or not (was and was.on) or clip.start == was
                assert clip.t + clip.dur <= entry.end + MOST_OVERRUN + 0.002
                last[clip.role] = clip.end
