"""The court's reactions, from its tool call to the timeline, the report and a cut, and what the house does unasked."""

import json
from itertools import pairwise
from pathlib import Path

import pytest

from stage_server.bundled import SAMPLE
from stage_server.log.events import Curtain
from stage_server.log.reader import read_log
from stage_server.play.folder import read_play_folder
from stage_server.timeline.clips import BodyClip, ReactionClip, WordsClip
from stage_server.timeline.played import play_through
from tests.support.command import run
from tests.support.rehearsal import Rehearsal
from tests.support.showcase import showcase
from tests.support.theater import events_in, logged
from tests.support.timelines import clips

GOLDEN = Path(__file__).parents[1] / "golden" / "reactions-1.jsonl"


def kinds(stage):
    return [clip.kind for clip in clips(stage, ReactionClip)]


@pytest.fixture
def stage():
    """A take in which Bottom has said a line, and the court has heard it."""
    stage = Rehearsal(patience=999).raise_curtain()
    stage.call("bottom", "say", text="I shall play the lion too.", emotion="loving")
    stage.observe("court", timeout=0)
    return stage


@pytest.mark.parametrize("given", [{"type": "applaud"}, {"type": "APPLAUSE"}, {"reaction": "clap"}])
def test_a_reaction_is_logged_by_its_standard_word(stage, given):
    assert stage.call("court", "react", **given) == "ok"
    assert stage.logged("react") == [{"type": "applaud"}]


def test_only_the_court_reacts_in_a_known_way_and_once_to_each_thing(stage):
    assert stage.call("bottom", "react", type="laugh").startswith("Not done:")
    assert "laugh, groan, gasp, aww, applaud, boo" in stage.call("court", "react", type="yawn")
    assert stage.call("court", "react", type="laugh") == "ok"
    assert "already reacted" in stage.call("court", "react", type="boo")
    assert stage.call("court", "heckle", text="Do.") == "ok"
    assert stage.call("court", "react", type="boo") == "ok"


def test_a_reaction_wakes_nobody_and_is_told_with_the_next_news():
    stage = Rehearsal(prompter="off").raise_curtain()
    stage.observe("snug", timeout=0)
    stage.listen("snug", timeout=240)
    stage.call("court", "react", type="boo")
    assert stage.woken("snug") is None
    stage.call("court", "heckle", text="Begin.")
    assert "The court boos." in stage.woken("snug")


def test_a_reaction_is_outside_the_limit_on_events():
    stage = Rehearsal(max_events=2).raise_curtain()
    for tool in ("react", "heckle", "react", "heckle"):
        assert stage.call("court", tool, type="boo", text="No.") == "ok"


def test_a_reaction_waits_for_the_words_and_moves_nothing_else():
    stage = showcase()
    without = [event for event in stage.events if event.tool != "react"]
    assert len(without) < len(stage.events)
    for kind in (WordsClip, BodyClip):
        times = [[(clip.t, clip.dur) for clip in clips(stage, kind, events)] for events in (stage.events, without)]
        assert times[0] == times[1]
    laugh = next(clip for clip in clips(stage, ReactionClip) if clip.kind == "laugh")
    line = next(clip for clip in clips(stage, WordsClip) if "neutral?" in "".join(clip.rows[-1]))
    assert line.t + line.times[-1] - 0.001 <= laugh.t <= line.t + line.dur + 0.001


def test_the_house_follows_a_court_that_reacts_and_goes_its_own_way_when_the_court_stops(stage):
    stage.call("court", "react", type="groan")
    stage.call("court", "heckle", text="Do not.")
    assert kinds(stage) == ["groan"]
    stage.call("bottom", "say", text="I will roar you as gently as any sucking dove. " * 20, emotion="loving")
    stage.wait(2)
    stage.call("court", "heckle", text="Do not.")
    assert kinds(stage) == ["groan", "titter"]


def test_a_reaction_that_has_been_overtaken_is_not_shown(stage):
    stage.call("flute", "say", text="Dead, my dove?", emotion="sad")
    assert stage.call("court", "react", type="laugh") == "ok"
    assert "laugh" not in kinds(stage)
    stage.write(Curtain(state="down"), Curtain(state="up"))
    assert stage.call("court", "react", type="boo") == "ok"
    assert "boo" not in kinds(stage)


def test_in_the_sample_the_house_answers_the_heckles_one_reaction_at_a_time():
    played = play_through(read_log(SAMPLE))
    reactions = [(each.event.tool, clip) for each in played for clip in each.entry.clips if clip.track == "reaction"]
    assert [clip.kind in ("titter", "laugh") for tool, clip in reactions if tool == "heckle"] == [True] * 29
    assert all(one.t + one.dur <= other.t + 0.002 for (_, one), (_, other) in pairwise(reactions))


def test_a_play_with_no_court_has_a_house(duo):
    stage = Rehearsal(read_play_folder(duo).play).raise_curtain()
    for gesture in ("die", "die"):
        stage.call("ann", "gesture", type=gesture)
        stage.wait(2)
    stage.write(Curtain(state="down", cause="finished"))
    assert kinds(stage) == ["gasp", "laugh", "applaud"]


def test_a_stored_take_with_reactions_opens_whole_and_is_reported(tmp_path):
    take = read_log(GOLDEN)
    assert [json.loads(event.line()) for event in take.events] == events_in(GOLDEN)
    assert take.warnings == []
    assert [folded.reaction for folded in take.folded if folded.reaction] == ["gasp", "laugh", "aww"]
    assert run("report", GOLDEN, "--json").records[0]["reactions"] == {"laugh": 1, "gasp": 1, "aww": 1}
    assert "#11 The court gasps." in run("report", GOLDEN).output
    run("export", GOLDEN, "-o", tmp_path / "take.md")
    assert "The court gasps. `#11`" in (tmp_path / "take.md").read_text()


def test_a_cut_keeps_a_reaction_only_with_what_it_answers(tmp_path):
    run("cut", GOLDEN, "-o", tmp_path / "all.jsonl")
    run("cut", GOLDEN, "--drop", f"{GOLDEN}@9", "-o", tmp_path / "less.jsonl")
    assert [each["type"] for each in logged(tmp_path / "all.jsonl", "react")] == ["gasp", "laugh", "aww"]
    assert [each["type"] for each in logged(tmp_path / "less.jsonl", "react")] == ["laugh", "aww"]
    take = read_log(tmp_path / "all.jsonl")
    assert {"gasp", "aww"} <= {clip.kind for clip in clips(take, ReactionClip)}
