"""A saved cut opens as the pieces that made it."""

import json
import random
import shlex
import shutil

import httpx2
import pytest
from starlette.applications import Starlette

from stage_server import Edit, cut_takes, read_take
from stage_server.app.cutting_room import CutRequest, CuttingRoom, NameRequest
from stage_server.app.library import Library
from stage_server.server.api import Api
from stage_server.server.lobby import Lobby
from stage_server.timeline.played import play_through
from tests.support.command import run
from tests.support.cutting import save_like_the_sample
from tests.support.theater import ROOT, events_in

PIECES = ["night@17-21", "card:2:One\\nTwo", "shot:close:lion", "title:2:A: b", "night@177-192", "pause:0.5", "credits"]


@pytest.fixture
def logs(tmp_path):
    save_like_the_sample(tmp_path / "logs" / "night.jsonl")
    return tmp_path / "logs"


@pytest.fixture
def room(logs):
    return CuttingRoom(Library(logs, None, public=False))


def request_for(opened, **more):
    """What the page posts for a cut that it has opened."""
    document = opened["document"]

    def piece(each):
        if "take" in each:
            return {key: each[key] for key in ("take", "digest", "text")}
        words = [each["kind"], *(each[key] for key in ("seconds", "words", "shot") if key in each)]
        return {"text": ":".join(["view", *words] if each["kind"].endswith("stage") else words)}

    def event(each):
        return {"take": each["take"], "digest": each["digest"]}

    return CutRequest.model_validate(
        {
            "pieces": [piece(each) for each in document["pieces"]],
            "drops": [event(each) | {"text": str(each["id"])} for each in document["drops"]],
            "edits": [event(each) | {"event": each["id"]} | each["change"] for each in document["edits"]],
            "fit": document["fit"],
            "name": document["name"],
            "replaces": [opened["digest"]],
        }
        | more
    )


def said(take):
    return [(played.entry.t, played.speech.text) for played in play_through(take) if played.speech]


def without_its_recipe(log):
    opening, *rest = events_in(log)
    del opening["args"]["recipe"]
    log.write_text("".join(f"{json.dumps(event)}\n" for event in (opening, *rest)))


def drop_first_line_and_save(room, name):
    opened = room.open(name)
    line = next(line for line in opened["lines"] if "name" in line)
    opened["document"]["drops"].append(opened["sources"][line["place"]]["event"])
    room.cut(request_for(opened, save=True))


def test_a_cut_opens_as_it_was_asked_for_and_saves_as_the_same_file_as_its_command(room, logs, monkeypatch):
    film = logs / "film.jsonl"
    edits = [Edit(take="night", event=192, text="No."), Edit(take="latest", event=177, emotion="sad", hold=1)]
    cut_takes(PIECES, film, logs=logs, drop=["latest@185"], edit=edits, fit=60)
    saved, opened = film.read_bytes(), room.open("film")

    assert (opened["has_its_takes"], opened["document"]["fit"]) == (True, "1:00")
    assert [(each["take"], each["id"]) for each in opened["document"]["drops"]] == [("night", 185)]
    reworded = next(line for line in opened["lines"] if line["text"] == "No.")
    assert "I AM THE NIGHT" in opened["sources"][reworded["place"]]["played"]["text"]
    assert str(logs) not in film.read_text()
    preview, answer = room.cut(request_for(opened, save=True))
    assert (film.read_bytes(), preview.id) == (saved, opened["preview"])
    film.unlink()
    monkeypatch.chdir(logs.parent)
    run(*shlex.split(answer["command"])[1:])
    assert film.read_bytes() == saved


@pytest.mark.parametrize("fate", ["kept", "deleted", "changed", "cut by an older release", "older and deleted"])
def test_lines_can_be_dropped_from_a_saved_cut_twice_whatever_became_of_its_take(room, logs, fate):
    film, night = logs / "film.jsonl", logs / "night.jsonl"
    cut_takes(PIECES, film, logs=logs, drop=["night@185-187"])
    lines = said(read_take(film))
    if "older" in fate:
        without_its_recipe(film)
    if "deleted" in fate:
        night.unlink()
    if fate == "changed":
        night.write_text(night.read_text().replace("I AM THE NIGHT", "I AM THE DAY"))

    opened = room.open("film")
    assert opened["has_its_takes"] == (fate in ("kept", "cut by an older release"))
    assert said(room.cut(request_for(opened))[0].cut.take) == lines
    for dropped in (1, 2):
        drop_first_line_and_save(room, "film")
        assert [words for _, words in said(read_take(film))] == [words for _, words in lines[dropped:]]


def test_times_keep_all_their_digits_and_each_kind_of_piece_has_its_fields(room, logs):
    pieces = ["card:1.2345678:A: b\\nc", "pause:0.00001", "view:stage", "shot:close:lion", "night@192", "credits"]
    cut_takes(pieces, logs / "film.jsonl", logs=logs, fit=100.123456)
    opened = room.open("film")
    assert (opened["has_its_takes"], opened["document"]["fit"]) == (True, "100.123456")
    assert [piece for piece in opened["document"]["pieces"] if "kind" in piece] == [
        {"kind": "card", "seconds": "1.2345678", "words": "A: b\\nc"},
        {"kind": "pause", "seconds": "0.00001"},
        {"kind": "stage"},
        {"kind": "shot", "shot": "close:lion"},
        {"kind": "credits"},
    ]
    assert [opened["lines"][at]["text"] for at in (0, -1)] == ["Card: A: b / c", "The credits"]


async def test_the_lobby_opens_a_log_again_only_when_it_or_a_cut_s_takes_have_changed(logs, monkeypatch):
    opened, really_open = [], CuttingRoom.open
    monkeypatch.setattr(CuttingRoom, "open", lambda room, name: opened.append(name) or really_open(room, name))
    app = Starlette(routes=Lobby(Library(logs, None, public=False)).routes(Api(), gives_token=False))
    async with httpx2.AsyncClient(transport=httpx2.ASGITransport(app), base_url="http://theater") as http:

        async def visit(take):
            return (await http.get("lobby/open", params={"take": take})).json()

        lines = await visit("night")
        cut_takes(["night@192"], logs / "film.jsonl", logs=logs)
        assert (await visit("night"), await visit("film")) == (lines, await visit("film"))
        assert opened == ["night", "film"]
        cut_takes(["night@187-192"], logs / "film.jsonl", logs=logs)
        assert [piece["text"] for piece in (await visit("film"))["document"]["pieces"]] == ["187-192"]
        (logs / "night.jsonl").unlink()
        assert not (await visit("film"))["has_its_takes"]
        assert await visit("night") == {"fault": "There is no take 'night' here."}


def test_the_first_release_s_cut_opens_and_can_be_changed(room, logs):
    shutil.copy(ROOT / "tests" / "golden" / "cut-1.jsonl", logs / "old.jsonl")
    lines = said(read_take(logs / "old.jsonl"))
    assert said(room.cut(request_for(room.open("old")))[0].cut.take) == lines
    drop_first_line_and_save(room, "old")
    assert [words for _, words in said(read_take(logs / "old.jsonl"))] == [words for _, words in lines[1:]]


@pytest.mark.parametrize("seed", range(6))
def test_any_cut_with_no_recipe_and_no_take_opens_as_one_that_plays_the_same(room, logs, seed):
    dice, pieces, drops = random.Random(seed), [], []
    for first in dice.sample(range(2, 300, 20), 3):
        pieces += [*dice.choice([[], ["card:1:A"], ["view:backstage"], ["pause:1"]]), f"night@{first}-{first + 15}"]
        drops += [f"night@{first + step}" for step in dice.sample(range(16), 3)]
    film = cut_takes(pieces, logs / "film.jsonl", logs=logs, drop=drops).log
    without_its_recipe(film)
    assert said(room.cut(request_for(room.open("film")))[0].cut.take) == said(read_take(film))
    (logs / "night.jsonl").unlink()
    assert said(room.cut(request_for(room.open("film")))[0].cut.take) == said(read_take(film))


def test_a_stranger_s_recipe_cannot_name_a_file_outside_the_library(room, logs):
    secret = shutil.copy(logs / "night.jsonl", logs.parent / "secret.jsonl")
    film = cut_takes(["night@192"], logs / "film.jsonl", logs=logs).log
    (logs / "night.jsonl").unlink()
    film.write_text(film.read_text().replace('"take":"night"', f'"take":"{secret}"'))
    assert [piece["take"] for piece in room.open("film")["document"]["pieces"]] == ["film"]


@pytest.mark.parametrize(
    ("typed", "stem"),
    [
        ("Wall: the best bits!", "Wall: the best bits!"),
        ("Don't @ me, Snug? 🦁", "Don't @ me, Snug? 🦁"),
        ("take 1/2", "take 1\N{DIVISION SLASH}2"),
        ("../up", "\N{ONE DOT LEADER}\N{ONE DOT LEADER}\N{DIVISION SLASH}up"),
        ("-v2.1 final.MP4", "-v2.1 final"),
        ("cafe\u0301\x00", "café"),
        ("  ", "film"),
        ("語" * 200, "語" * 60),
    ],
)
def test_any_name_is_saved_among_the_takes_and_opens_again(room, logs, monkeypatch, typed, stem):
    _, answer = room.cut(CutRequest(pieces=[{"take": "night", "text": "187-192"}], name=typed, save=True))
    assert {path.name for path in logs.parent.rglob("*.jsonl")} == {"night.jsonl", f"{stem}.jsonl"}
    assert room.saved(NameRequest(name=typed))["take"] == stem
    monkeypatch.chdir(logs.parent)
    run(*shlex.split(answer["command"])[1:])
    (logs / "night.jsonl").unlink()
    drop_first_line_and_save(room, stem)
    assert [path.name for path in (logs / "earlier-cuts").glob("*.jsonl")] == [f"{stem}.1.jsonl"]
