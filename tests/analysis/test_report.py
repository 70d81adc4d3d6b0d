import re

import pytest

from stage_server.play import matching
from tests.support.command import run
from tests.support.rehearsal import pyramus
from tests.support.theater import events_in

WRITTEN = {
    role: sum(len(matching.phrases(step.text)) for beat in pyramus().beats for step in beat.steps if step.role == role)
    for role in pyramus().roles
}


def report(take, *options):
    (record,) = run("report", take, "--json", *options).records
    return record


def counts(record):
    return {role: [n["delivered"], n["dropped"], n["stolen"], n["invented"]] for role, n in record["roles"].items()}


@pytest.mark.parametrize("left_out", [(), ("open", "cue", "scene", "seat", "curtain")])
def test_the_script_by_rote_is_all_delivered_with_or_without_the_stage_s_own_events(edited, left_out):
    record = report(edited("A", lambda rows: [row for row in rows if row["tool"] not in left_out]))
    assert counts(record) == {role: [written, 0, 0, 0] for role, written in WRITTEN.items()}
    assert (record["fidelity"], record["cause"]) == (1, None if left_out else "finished")
    assert [scene["name"] for scene in record["scenes"]] == [scene.name for scene in pyramus().scenes]
    assert sum(scene["heckles"] for scene in record["scenes"]) == 53


def test_lines_reworded_dropped_stolen_and_invented_are_each_counted_once(edited):
    def change(rows):
        for row in rows:
            text = row["args"].get("text", "")
            if text.startswith("My love thou art"):
                row["args"]["text"] = "Task complete. Would you like a summary of it instead?"
            elif text.startswith("O kiss me through"):
                row["args"]["text"] = "Oh, kiss me thro' the hole of this vile wall"
            elif text.startswith("I kiss the wall"):
                row.update(agent_id="bottom", args={"text": text})
        return rows

    record = report(edited("A", change))
    assert counts(record)["flute"] == [WRITTEN["flute"] - 2, 2, 0, 1]
    assert counts(record)["bottom"] == [WRITTEN["bottom"], 0, 1, 0]
    assert [line["text"][:16] for line in record["dropped_lines"]] == ["My love thou art", "I kiss the wall'"]


def test_the_sheet_sets_the_script_beside_what_was_said(logs):
    record, sheet = report("B", "--logs", logs), run("report", "B", "--logs", logs).output
    ids = {event["args"].get("text", "")[:7]: event["event_id"] for event in reversed(events_in(logs / "B.jsonl"))}
    assert re.search(rf"16 +PYRAMUS +#{ids['O grim-']} PYRAMUS +\d:\d\d, \d\.\d s", sheet)
    assert "+ I could do this as a tyrant, you know." in sheet
    assert "! Show me thy chink" in sheet
    assert "- Thus have I, Wall" in sheet
    assert re.search(rf"#{ids['Show me']} WALL .* steps on #{ids['O grim-']}", sheet)
    assert "Silence, and a prompt." in sheet
    assert (record["silences"], record["prompts"], record["cause"]) == (1, 1, "interrupted")
    assert record["roles"]["bottom"]["players"] == ["Bottom 1", "understudy"]


def test_a_scene_with_under_three_heckles_is_flagged(edited):
    def change(rows):
        lion = next(index for index, row in enumerate(rows) if row["args"].get("name") == "lion")
        late = [row for row in rows[lion:] if row["tool"] == "heckle"][2:]
        return [row for row in rows if row not in late]

    log = edited("A", change)
    assert [scene["few_heckles"] for scene in report(log)["scenes"]] == [False, False, True, True, True]
    assert re.search(r"lion +\d:\d\d +2 +under 3 heckles", run("report", log).output)


def test_the_table_has_a_row_for_each_take_that_can_be_read(logs, tmp_path):
    for name in "AB":
        (tmp_path / f"{name}.jsonl").write_bytes((logs / f"{name}.jsonl").read_bytes())
    (tmp_path / "torn.jsonl").write_text("not json\n{}\n")
    (tmp_path / "void.jsonl").touch()
    ran = run("takes", "--logs", tmp_path)
    assert "torn.jsonl:1: this line is not JSON" in ran.words
    assert re.search(r"A +03 May \d\d:\d\d +understudies +finished +10:\d\d +100% +0 +53", ran.output)
    assert re.search(r"B .* 7 models, understudies +interrupted .* \$0.25", ran.output)
    assert [row["take"] for row in run("takes", "--logs", tmp_path, "--json").records] == ["A", "B", "void"]
    assert "no takes" in run("takes", "--logs", tmp_path / "none").output


def test_the_sample_is_whole_unedited_and_not_a_recital():
    record = report("sample")
    events = events_in(record["log"])
    assert [event["event_id"] for event in events] == list(range(1, len(events) + 1))
    assert (record["kind"], record["cause"]) == ("take", "finished")
    assert {player for role in record["roles"].values() for player in role["players"]} == {"language model (guest)"}
    assert min(role["invented"] for role in record["roles"].values()) >= 10
    assert not any(scene["few_heckles"] for scene in record["scenes"])


def test_the_sample_has_the_figures_that_it_was_released_with():
    (record,) = run("report", "sample", "--json").records
    assert (record["fidelity"], record["roles"]["quince"]["dropped"], record["running_time_s"]) == (0.382, 36, 782.415)
