"""Shortening a cut with `--fit`, and `theater clips`."""

import random
from itertools import groupby, pairwise

import pytest

from stage_server.log.state import Act
from stage_server.play.folder import read_play_folder
from tests.support.command import run
from tests.support.cutting import cut_of
from tests.support.rehearsal import Rehearsal
from tests.support.theater import ROOT, events_in

FILLER = [
    "apples",
    "bishops",
    "candles",
    "donkeys",
    "eels",
    "fiddles",
    "gherkins",
    "hats",
    "inkwells",
    "jugs",
    "kettles",
    "ladders",
    "mops",
    "nettles",
]


def acts_of(cut):
    return [folded.happening for folded in cut.take.folded if isinstance(folded.happening, Act)]


def words_of(cut):
    return "\n".join(act.text for act in acts_of(cut) if act.text)


def in_order(wanted, found):
    remaining = iter(found)
    return all(each in remaining for each in wanted)


def chatter(tmp_path, after):
    """A take with no cues, in which one player lists things. `after` may add to any of those lines."""
    stage = Rehearsal(prompter="off").raise_curtain()
    for thing in FILLER:
        stage.call("quince", "say", text=f"We have {thing}, {thing}, {thing} and still more {thing}.")
        stage.wait(2)
        after(stage, thing)
    return str(stage.save(tmp_path / "chatter.jsonl"))


@pytest.mark.parametrize("take", ["sample", "A"])
def test_three_minutes_keep_every_link_of_the_plot_from_the_first_line_to_the_last(sources, take):
    acts, whole = acts_of(cut_of([take], sources, seconds=180)), acts_of(cut_of([take], sources))
    flight, finding = [("snug", "roar"), ("flute", "exit")], [("snug", "take")]
    deaths = [("bottom", "stab"), ("bottom", "die"), ("flute", "stab"), ("flute", "die")]
    deeds = [(act.role, act.type or act.action or act.tool) for act in acts]
    assert in_order([*flight, *finding, *deaths], deeds)
    lines, all_lines = ([act for act in each if act.text and act.role != "court"] for each in (acts, whole))
    assert (lines[0], lines[-1]) == (all_lines[0], all_lines[-1])


def test_even_one_minute_keeps_both_deaths_and_what_caused_them(sources):
    gestures = [act.type for act in acts_of(cut_of(["sample"], sources, seconds=60))]
    assert in_order(["stab", "die", "stab", "die"], gestures)


@pytest.mark.parametrize("seed", range(3))
def test_at_any_length_no_scene_is_empty_and_no_joke_of_the_sample_is_without_its_set_up(sources, seed):
    cut = cut_of(["sample"], sources, seconds=random.Random(seed).uniform(40, 600))
    shown = [folded for folded in cut.take.folded if folded.after.scene and folded.after.curtain_up]
    for scene, events in groupby(shown, lambda folded: folded.after.scene):
        assert any(folded.speech and folded.speech.role != "court" for folded in events), scene
    kept = {event.origin.event_id for event in cut.take.events if event.origin}
    set_ups = {13: 12, 45: 42, 76: 71, 93: 91, 162: 160, 205: 201, 214: 211, 233: 228, 249: 244, 272: 267, 312: 298}
    assert [joke for joke, set_up in set_ups.items() if joke in kept and set_up not in kept] == []


def test_every_piece_is_heard_from(sources):
    cut = cut_of(["sample@prologue", "sample@wall", "sample@135-139", "sample@thisbe-dies"], sources, seconds=70)
    kept = {event.origin.event_id for event in cut.take.events if event.origin and event.args.get("text")}
    assert kept & {135, 136}
    assert kept & set(range(60, 135))


@pytest.mark.parametrize("favourite", ["donkeys", "kettles"])
def test_of_lines_that_are_alike_the_one_that_was_heckled_is_kept(sources, tmp_path, favourite):
    def heckle(stage, thing):
        if thing == favourite:
            stage.observe("court", timeout=0)
            stage.call("court", "heckle", text="Surely not.")

    said = words_of(cut_of([chatter(tmp_path, heckle)], sources, seconds=28))
    assert f"more {favourite}.\nSurely not." in said
    assert sum(thing in said for thing in FILLER) <= 6


@pytest.mark.parametrize("favourite", ["donkeys", "kettles"])
def test_of_lines_that_are_alike_the_one_that_got_a_laugh_is_kept_and_listed_with_its_laugh(
    sources, tmp_path, favourite
):
    def laugh(stage, thing):
        if thing == favourite:
            stage.observe("court", timeout=0)
            stage.call("court", "react", type="laugh")

    take = chatter(tmp_path, laugh)
    acts = acts_of(cut_of([take], sources, seconds=28))
    (place,) = (place for place, act in enumerate(acts) if act.is_reaction)
    assert favourite in acts[place - 1].text
    best = run("clips", take, "--length", "12", "--json").records[0]
    assert best["reactions"] == 1
    assert favourite in best["last_line"]


def test_a_play_with_no_court_and_no_death_keeps_its_opening_its_ending_and_each_answer_s_question(sources, tmp_path):
    play = read_play_folder(ROOT / "cast" / "lost-property").play
    stage = Rehearsal(play, players=dict.fromkeys(play.roles, "understudy")).play_until()
    said = words_of(cut_of([str(stage.save(tmp_path / "lost.jsonl"))], sources, seconds=50))
    lines = [step.text for beat in play.beats for step in beat.steps if step.text]
    assert said.startswith(lines[0])
    assert said.endswith(lines[-1])
    assert len(said) < len("\n".join(lines)) * 0.7
    assert [
        answer for asked, answer in pairwise(lines) if asked.endswith("?") and answer in said and asked not in said
    ] == []


def test_each_listed_passage_cuts_to_its_stated_length_and_none_overlap(tmp_path):
    passages = run("clips", "sample", "--length", "0:45", "--count", "3", "--json").records
    assert len(passages) == 3
    seen = []
    for passage in passages:
        cut = run("cut", *passage["pieces"], "-o", tmp_path / "clip.jsonl", "--json").records[0]
        assert 20 < cut["running_time_s"] == passage["running_time_s"] <= 45
        events = [event for event in events_in(tmp_path / "clip.jsonl") if event["args"].get("text")]
        assert passage["last_line"].endswith(" ".join(events[-1]["args"]["text"].split()))
        assert passage["heckles"] == sum(event["tool"] == "heckle" for event in events)
        seen += [event["origin"]["event_id"] for event in events]
    assert len(seen) == len(set(seen))


def test_clips_prints_a_command_to_paste_and_says_when_nothing_is_short_enough():
    assert "To cut the first: theater cut sample@" in run("clips", "sample", "--count", "1").output
    assert "No passage of sample stands alone within 0:03" in run("clips", "sample", "--length", "3").output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "There is no take 'nowhere'"),
        (["sample", "--length", "soon"], "'soon' is not a time"),
        (["sample", "--length", "0"], "--length: it should be more than 0"),
        (["sample", "--count", "0"], "--count: it should be 1 or more"),
    ],
)
def test_clips_refuses_what_it_cannot_use(arguments, message):
    assert message in run("clips", *arguments, status=2).words
