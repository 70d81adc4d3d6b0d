"""Aimed gestures, postures, the lights, and lines from off or in chorus: what is logged, and that it replays."""

import json
from pathlib import Path

import pytest

from stage_server.live.mcp_tools import tools_for
from stage_server.log.fold import fold_events
from stage_server.play.folder import read_play_folder
from tests.support.command import run
from tests.support.rehearsal import Rehearsal, pyramus
from tests.support.theater import GOLDEN


@pytest.fixture
def stage():
    stage = Rehearsal(players=dict.fromkeys(pyramus().roles, "guest")).raise_curtain()
    stage.call("bottom", "enter", x=10)
    stage.call("flute", "enter", x=90)
    return stage


def body(stage, role):
    return stage.prompter.state.bodies[role]


def assert_replays(stage):
    """Folding the log again gives the same stage, and each event is the one act that it was."""
    folded = fold_events(stage.prompter.play, stage.events)
    assert folded[-1].after == stage.prompter.state
    assert all(len(each.changes) == 1 and each.happening.args() == each.event.args for each in folded[1:])


def test_a_hug_walks_to_whoever_it_is_for_and_a_wave_only_turns(stage):
    stage.call("bottom", "face", direction="L")
    stage.call("bottom", "gesture", type="wave", to="Thisbe")
    assert (body(stage, "bottom").x, body(stage, "bottom").facing) == (10, "R")
    stage.call("bottom", "gesture", type="hug")
    assert (body(stage, "bottom").x, stage.logged("gesture")[-1]["to"]) == (78, "thisbe")
    assert_replays(stage)


@pytest.mark.parametrize("to", ["lion", "the moon", "pyramus", 7, ["thisbe"]])
def test_a_gesture_at_nobody_on_stage_is_still_made(stage, to):
    assert stage.call("bottom", "gesture", type="hit", to=to) == "ok"
    assert stage.logged("gesture") == [{"puppet_id": "pyramus", "type": "hit"}]
    assert_replays(stage)


def test_a_throw_lets_go_of_the_prop_beside_its_target(stage):
    stage.call("bottom", "prop", prop_id="sword")
    stage.call("bottom", "gesture", type="throw", to="flute")
    sword = stage.prompter.state.props["sword"]
    assert (sword.holder, sword.on_boards, sword.x) == (None, True, 84)
    stage.call("bottom", "gesture", type="throw")
    assert "prop_id" not in stage.logged("gesture")[-1]
    assert_replays(stage)


def test_a_sitter_stays_seated_until_it_needs_its_legs_and_a_sleeper_wakes_to_speak(stage):
    postures = []
    for tool, args in [
        ("gesture", {"type": "sit"}),
        ("say", {"text": "Ah."}),
        ("gesture", {"type": "shake head"}),
        ("move", {"x": 20}),
        ("gesture", {"type": "sleep"}),
        ("say", {"text": "What?"}),
    ]:
        assert stage.call("bottom", tool, **args) == "ok"
        postures.append(body(stage, "bottom").posture)
    assert postures == ["sit", "sit", "sit", None, "sleep", None]
    assert_replays(stage)


def test_a_pause_and_the_lights_bring_nobody_on(stage):
    stage.call("snug", "pause", seconds=99)
    stage.call("snug", "lights", state="blackout")
    assert (body(stage, "snug").on, stage.prompter.state.dark, stage.logged("pause")[0]["duration"]) == (
        False,
        True,
        10,
    )
    assert_replays(stage)


def test_a_model_need_not_say_that_its_line_is_from_off_or_in_chorus(tmp_path):
    script = "ANN\nWho is there?\n\nBOB (O.S.)\nOnly me, out here.\n\nALL\nGo away at once!\n"
    (tmp_path / "script.fountain").write_text(f"Ann and Cy wait.\n\nCY\nHush.\n\n{script}")
    play = read_play_folder(tmp_path).play
    stage = Rehearsal(play, players=dict.fromkeys(play.roles, "guest")).raise_curtain()
    for role, lines in [
        ("cy", ["Hush."]),
        ("ann", ["Who is there?"]),
        ("bob", ["Only me, out here.", "And it is raining."]),
        ("cy", ["Go away at once!", "I did not mean that."]),
    ]:
        stage.woken(role)
        for line in lines:
            assert stage.call(role, "say", text=line) == "ok"
        stage.listen(role)
    assert [said.get("where") or said.get("chorus") for said in stage.logged("say")][2:] == ["off", "off", "all", None]
    assert_replays(stage)


def test_a_play_pays_only_for_the_tools_that_it_uses():
    tools = tools_for(pyramus(), "bottom", "hermes")
    assert {"pause", "lights"}.isdisjoint(tool.name for tool in tools)
    assert len(json.dumps([tool.model_dump(exclude_none=True) for tool in tools])) < 2800
    spaceship = read_play_folder(GOLDEN.parents[1] / "cast" / "spaceship").play
    assert {"pause", "lights"} <= {tool.name for tool in tools_for(spaceship, "fridge", "hermes")}


@pytest.mark.parametrize("take", ["spaceship", GOLDEN / "staging-1.jsonl"])
def test_a_stored_take_with_these_acts_keeps_its_words_and_times(take, tmp_path):
    ran = run("export", take, "-o", tmp_path / "words.srt", "--logs", tmp_path)
    assert "skipped" not in ran.words
    assert (tmp_path / "words.srt").read_text() == (GOLDEN / f"{Path(take).stem}.srt").read_text()


def test_takes_whose_props_differ_are_cut_together_whole(tmp_path):
    sample = (GOLDEN.parents[1] / "cast" / "spaceship" / "spaceship.jsonl").read_text()
    (tmp_path / "other.jsonl").write_text(sample.replace("spoon", "knife"))
    run("cut", "spaceship", tmp_path / "other.jsonl", "-o", tmp_path / "both.jsonl", "--logs", tmp_path)
    tools = [json.loads(line)["tool"] for line in (tmp_path / "both.jsonl").read_text().splitlines()]
    assert (tools.count("react"), tools.count("restore")) == (2 * sample.count('"tool":"react"'), 2)


def test_a_puppet_whose_name_has_no_letters_joins_in_only_when_it_is_named():
    play = pyramus()
    unnamed = play.puppets["thisbe"].model_copy(update={"name": "???"})
    play = play.model_copy(update={"puppets": play.puppets | {"thisbe": unnamed}})
    stage = Rehearsal(play, players=dict.fromkeys(play.roles, "guest")).raise_curtain()
    for given in [{}, {"chorus": "!"}, {"chorus": "???"}]:
        assert stage.call("bottom", "say", text=f"O night {len(stage.events)}!", **given) == "ok"
    assert [said.get("chorus") for said in stage.logged("say")] == [None, None, "thisbe"]
