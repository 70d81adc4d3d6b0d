"""Read a log as it was written, edited by hand or cut off."""

import json
import os
from pathlib import Path

import pytest

from stage_server.errors import InputError
from stage_server.log.finding import find_take
from stage_server.log.reader import read_log
from stage_server.timeline.viewer_messages import ViewerMessages
from tests.support.theater import GOLDEN


def line(event_id=1, agent="bottom", tool="say", timestamp="2026-05-03T19:04:11.250Z", **args):
    """Make one line of a log."""
    return json.dumps({"event_id": event_id, "timestamp": timestamp, "agent_id": agent, "tool": tool, "args": args})


def read(tmp_path, *lines):
    """Save these lines as a log, and read it."""
    (tmp_path / "take.jsonl").write_text("\n".join(lines), "utf-8")
    return read_log(tmp_path / "take.jsonl")


def test_a_take_of_format_1_opens_whole():
    take = read_log(GOLDEN / "take-1.jsonl")
    stored = [json.loads(row) for row in take.path.read_text("utf-8").splitlines()]
    assert [json.loads(event.line()) for event in take.events] == stored
    assert take.warnings == []
    assert all(folded.changes for folded in take.folded)
    state = take.folded[-1].after
    assert take.play.title == "The Cup"
    assert state.bodies["bob"].dead
    assert state.props["cup"].state == "broken"
    assert state.seats["ann"].player == "understudy"


def test_a_log_edited_by_hand_plays_in_the_order_of_its_lines(tmp_path):
    take = read(
        tmp_path,
        "\ufeff" + line(9, text="First, from the wings") + "\r",
        "",
        line(9, tool="move", timestamp=1777835051.25, to="right"),
        line(2, tool="juggle", balls=3)[:-1] + ', "starred": true}',
        line(3, "court", "heckle", timestamp=1777835051250, text="half an emoji \ud83d"),
    )
    assert [event.event_id for event in take.events] == [9, 9, 2, 3]
    assert len({event.timestamp for event in take.events}) == 1
    assert (take.play.title, take.warnings) == ("Pyramus and Thisbe", [])
    assert json.loads(take.events[2].line())["starred"] is True
    viewer_messages = ViewerMessages(take.opening, take.play)
    for folded in take.folded:
        viewer_messages.add(folded)
    tracks = [[clip["track"] for clip in json.loads(message)["entry"]["clips"]] for message in viewer_messages.messages]
    assert tracks[0][:3] == ["curtain", "body/bottom", "words"]
    assert tracks[1:3] == [["body/bottom"], []]


def test_a_torn_last_line_is_dropped_with_a_warning(tmp_path):
    take = read(tmp_path, line(text="Whole"), line(text="Torn")[:40])
    assert len(take.events) == 1
    assert "take.jsonl:2: the last line is incomplete" in take.warnings[0]


@pytest.mark.parametrize(
    ("mark", "encoding"), [("", "utf-8"), *(("\ufeff", f"utf-{n}") for n in (8, "16-le", "16-be"))]
)
def test_a_log_that_is_cut_off_at_any_byte_opens_with_its_whole_lines(tmp_path, mark, encoding):
    row = line(text="TEXT").replace("TEXT", "Café 🦁")
    data = f"{mark}{row}\n{row}".encode(encoding)
    line_ends = [len(f"{mark}{row}".encode(encoding)), len(data)]
    for length in range(len(data) + 1):
        (tmp_path / "take.jsonl").write_bytes(data[:length])
        texts = [event.args["text"] for event in read_log(tmp_path / "take.jsonl").events]
        assert texts == ["Café 🦁" for end in line_ends if end <= length]


def test_a_log_in_another_encoding_is_refused_with_its_line(tmp_path):
    (tmp_path / "take.jsonl").write_bytes(f"{line(text='One')}\n{line(text='X')}".replace("X", "é").encode("cp1252"))
    with pytest.raises(InputError, match=r"take\.jsonl:2: this is not UTF-8"):
        read_log(tmp_path / "take.jsonl")


def test_an_act_that_cannot_be_played_is_skipped_with_a_warning(tmp_path):
    take = read(tmp_path, line(agent="puck", text="Boo"), line(tool="gesture", type="juggle"))
    assert "take.jsonl:1: this say is skipped: 'puck' is not a role" in take.warnings[0]
    assert "take.jsonl:2: this gesture is skipped" in take.warnings[1]


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ('{"event_id": 2,', "this line is not JSON"),
        ("[1, 2]", "an event is a JSON object"),
        ('{"event_id": 2}', "timestamp"),
        (line(agent="stage", tool="curtain", state="sideways"), "state"),
        (line(agent="stage", tool="open", format=2), "this take is in format 2"),
    ],
)
def test_damage_elsewhere_is_refused_with_file_and_line(tmp_path, damage, complaint):
    with pytest.raises(InputError, match=f"take.jsonl:2: {complaint}"):
        read(tmp_path, line(text="One"), damage, line(text="Three"))


def test_a_take_is_found_by_path_by_id_or_as_the_latest(tmp_path):
    for age, name in enumerate(["b", "a"]):
        (tmp_path / f"{name}.jsonl").touch()
        os.utime(tmp_path / f"{name}.jsonl", (age, age))
    assert find_take("b", tmp_path) == find_take(str(tmp_path / "b.jsonl"), Path("elsewhere")) == tmp_path / "b.jsonl"
    assert find_take("latest", tmp_path) == tmp_path / "a.jsonl"
    with pytest.raises(InputError, match="no take 'c'"):
        find_take("c", tmp_path)
