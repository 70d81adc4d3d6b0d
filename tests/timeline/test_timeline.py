import random
from itertools import pairwise

import pytest

from stage_server.log.events import Edited
from stage_server.log.player_names import tag
from stage_server.log.state import Occupant
from stage_server.log.verbs import GESTURES, PROP_ACTIONS, REACTIONS
from stage_server.timeline.clips import BodyClip, WordsClip
from stage_server.timeline.schedule import BURST
from stage_server.timeline.speech_layout import READING_SPEED, graphemes, paginate, width
from tests.support.rehearsal import Rehearsal, pyramus
from tests.support.showcase import AWKWARD
from tests.support.timelines import clips, entries


def mayhem(seed):
    dice, stage = random.Random(seed), Rehearsal(patience=8).raise_curtain()
    for _ in range(150):
        role = dice.choice(list(pyramus().roles))
        args = {
            "text": "Word upon word. " * dice.randint(1, 14),
            "x": dice.choice([None, dice.randint(0, 100)]),
            "to": dice.choice(["centre", "lion", "mantle"]),
            "type": dice.choice(list(GESTURES)),
            "direction": dice.choice("LR"),
            "prop_id": dice.choice(["sword", "mantle", "lantern"]),
            "action": dice.choice(list(PROP_ACTIONS)),
            "puppet_id": dice.choice(pyramus().roles[role].puppets),
        }
        tools = ["heckle"] if role == "court" else ["say", "aside", "enter", "exit", "move", "face", "gesture", "prop"]
        stage.call(role, dice.choice(tools), **args)
        if role == "court":
            stage.call(role, "react", type=list(REACTIONS)[len(stage.events) % len(REACTIONS)])
        stage.wait(dice.choice([0, 0.2, 0.9, 1.1, 6]))
    return stage


@pytest.mark.parametrize("seed", range(20))
def test_no_event_changes_what_a_live_viewer_could_already_have_seen(seed):
    stage = mayhem(seed)
    added, last_shown, tracks = entries(stage), None, {}
    for (before, entry), event in zip(pairwise(added), stage.events[1:], strict=True):
        quiet = last_shown is None or (event.timestamp - last_shown).total_seconds() > BURST + 1e-3
        for clip in entry.clips:
            assert clip.t >= (before.end if quiet else before.firm)
            last = tracks.get(clip.track, clip)
            overlaps = last is not clip and isinstance(clip, BodyClip | WordsClip)
            assert clip.t >= last.t + last.dur * overlaps - 0.003
            tracks[clip.track] = clip
        assert before.t <= entry.t <= entry.firm <= entry.end
        last_shown = event.timestamp if entry.shown else last_shown


def test_thinking_shrinks_to_a_breath_and_a_line_that_steps_on_another_takes_even_that():
    stage = Rehearsal(patience=999).raise_curtain()
    stage.call("court", "heckle", text="Begin.")
    stage.wait(40)
    stage.call("bottom", "enter")
    stage.wait(2)
    stage.call("bottom", "say", text="I shall.")
    stage.wait(40)
    stage.observe("court", timeout=0)
    stage.call("court", "heckle", text="Do.")
    stage.call("bottom", "say", text="As I was saying.")
    first, second, third = clips(stage, WordsClip)[1:]
    assert second.t - (first.t + first.dur) == pytest.approx(0.38, abs=0.01)
    assert third.t - (second.t + second.dur) == pytest.approx(0, abs=0.01)


def test_speech_overlaps_the_business_just_before_it():
    stage = Rehearsal().raise_curtain()
    stage.call("bottom", "gesture", type="point")
    stage.call("bottom", "say", text="Yonder she comes.")
    point, words = clips(stage, BodyClip)[-1], clips(stage, WordsClip)[-1]
    assert point.t < words.t < point.t + point.dur


def test_two_puppets_sent_to_one_spot_stand_side_by_side_and_turn_to_the_speaker():
    stage = Rehearsal().raise_curtain()
    stage.call("bottom", "enter", side="L", x=50)
    stage.call("flute", "enter", side="L", x=50)
    stage.wait(2)
    stage.call("flute", "say", text="Behind you.")
    ends = {clip.track: clip.end for clip in clips(stage, BodyClip)}
    assert [(pose.x, pose.facing) for pose in ends.values()] == [(50, "L"), (pytest.approx(29, abs=0.1), "R")]


@pytest.mark.parametrize("text", AWKWARD.values(), ids=AWKWARD)
def test_pages_fit_lose_nothing_and_stay_up_long_enough_to_read(text):
    pages = paginate(text, 48, 4, pace=1)
    rows = ["".join(row) for page in pages for row in page.rows]
    assert graphemes("".join(rows).replace(" ", "")) == graphemes(text.replace(" ", ""))
    assert max(width(row) for row in rows) <= 48
    for page in pages:
        assert len(page.rows) <= 4
        assert page.read >= sum(len(row) for row in page.rows) / READING_SPEED - 0.001
        assert page.read > page.typed + 0.5


def test_pages_turn_at_verse_lines_and_sentence_ends():
    verse = paginate("One line,\nTwo lines,\nThree lines,\nFour lines,\nFive.", 48, 4, pace=1)
    assert [len(page.rows) for page in verse] == [3, 2]
    prose = paginate(AWKWARD["long"], 48, 4, pace=1)
    assert {page.rows[-1][-1] for page in prose[:-1]} == {"."}


def test_flute_is_faster():
    line = "Tide life, tide death, I come without delay."
    stage = Rehearsal()
    for role in ("flute", "snout"):
        stage.call(role, "say", text=line)
    flute, snout = clips(stage, WordsClip)
    assert flute.times[-1] < snout.times[-1] * 0.7
    assert flute.dur < snout.dur


@pytest.mark.parametrize(
    ("player", "model", "shown"),
    [
        ("hermes", "moonshotai/kimi-k2.5", "Kimi K2.5"),
        ("hermes", "openai/gpt-5.4", "GPT-5.4"),
        ("understudy", "openai/gpt-5.4", "understudy"),
        ("guest", None, "guest"),
        ("guest", "Ada", "Ada (guest)"),
    ],
)
def test_the_tag_says_who_really_played(player, model, shown):
    assert tag(Occupant(player=player, model=model)) == shown


@pytest.mark.parametrize(
    ("players", "edited", "shown"),
    [
        ({"bottom": "hermes"}, Edited(text=True), "edited · Bottom 1"),
        ({"bottom": "hermes"}, Edited(emotion=True, hold=2), "Bottom 1"),
        ({}, Edited(text=True, hold=2), "edited · guest"),
    ],
)
def test_the_tag_of_a_reworded_line_says_so_on_every_page_and_the_next_line_s_does_not(players, edited, shown):
    stage = Rehearsal(players=players).raise_curtain()
    stage.call("bottom", "say", text=AWKWARD["long"])
    stage.events[-1] = stage.events[-1].model_copy(update={"edited": edited})
    stage.call("bottom", "say", text="As I was saying.")
    *pages, after = clips(stage, WordsClip)
    assert [page.tag for page in pages] == [shown] * pages[0].pages
    assert "edited" not in after.tag
