import random
import re
import shlex
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from stage_server import cut_takes, read_take
from stage_server.bundled import SAMPLE
from stage_server.editing.pieces import Excerpt
from stage_server.log.reader import read_log
from stage_server.play.art import find_picture
from stage_server.play.folder import read_play_folder
from stage_server.timeline.clips import BodyClip, CardClip, CurtainClip, ViewClip, WordsClip
from stage_server.timeline.played import play_through
from tests.support.command import run
from tests.support.cutting import cut_of
from tests.support.rehearsal import Rehearsal
from tests.support.theater import ROOT, events_in, logged


@pytest.fixture
def cut(logs, tmp_path):
    def command(*arguments, status=0, to="film.jsonl"):
        ran = run("cut", *arguments, "--logs", logs, "-o", tmp_path / to, "--json", status=status)
        return ran.words if status else ran.records[0]

    return command


def id_of(source, words):
    return next(event.event_id for event in source.take.events if words in event.args.get("text", ""))


def last(clips, track, t):
    return next(clip for clip in reversed(clips) if clip.track == track and clip.t <= t)


@pytest.mark.parametrize("seed", range(30))
def test_every_event_of_a_cut_meets_the_stage_that_it_met_in_its_source(sources, seed):
    dice, texts, drops, wanted = random.Random(seed), [], [], []
    for name in dice.sample(["A", "B", "C", "sample"], dice.randint(1, 4)):
        events = sources.get(name).take.events
        first = dice.randint(2, len(events))
        ids = range(first, min(first + dice.randint(1, 30), len(events) + 1))
        dropped = dice.sample(ids, min(dice.randint(0, 4), len(ids)))
        texts += [*dice.choice([[], [], ["card:1:A"], ["pause:1"], ["view:backstage"]]), f"{name}@{ids[0]}-{ids[-1]}"]
        drops += [f"{name}@{event_id}" for event_id in dropped]
        wanted += [(sources.get(name), event_id) for event_id in ids if event_id not in dropped]
    whole = play_through(cut_of(texts, sources, drops).take)
    kept = [played for played in whole if played.event.origin and not played.reaction]
    wanted = [(source, at) for source, at in wanted if not source.played[at - 1].reaction]  # it goes with its line
    clips = [clip for played in whole for clip in played.entry.clips]

    assert [played.event.event_id for played in whole] == list(range(1, len(whole) + 1))
    assert [played.event.args.get("cause") for played in whole if "cause" in played.event.args] == ["finished"]
    assert sorted(times := [played.entry.t for played in whole]) == times
    for played, (source, event_id) in zip(kept, wanted, strict=True):
        original = source.played[event_id - 1]
        assert played.event.origin.model_dump() == {"take": source.take.opening.take, "event_id": event_id}
        assert played.before == original.before
        assert (played.event.seen or 0) < played.event.event_id
        for words, was in zip(
            *([clip for clip in each.entry.clips if isinstance(clip, WordsClip)] for each in (played, original)),
            strict=True,
        ):
            assert (words.tag, words.puppet, words.rows) == (was.tag, was.puppet, was.rows)
            if words.kind != "whisper":
                assert last(clips, "curtain", words.t).up
                assert not any(clip.track == "card" for clip in clips if clip.t <= words.t < clip.t + clip.dur)
            if words.kind in ("say", "aside", "narrate"):
                body = last(clips, f"body/{words.role}", words.t).end
                assert (body.on, body.puppet, body.dead) == (True, words.puppet, played.after.bodies[words.role].dead)


def test_the_example_in_full(cut, logs, sources, tmp_path):
    before = {path: path.read_bytes() for path in logs.iterdir()}
    ad_lib = id_of(sources.get("B"), "tyrant")
    pieces = f"B@{ad_lib}-{ad_lib + 1}", "card:4:Seven agents: one stage.", "view:backstage", "A,B@beat:2", "view:stage"
    record = cut(*pieces, "A@thisbe-dies", "pause:2", "credits", "--drop", f"B@{ad_lib + 1}")
    assert {path: path.read_bytes() for path in logs.iterdir()} == before
    take = read_log(tmp_path / "film.jsonl")
    whole = play_through(take)
    clips = [clip for played in whole for clip in played.entry.clips]
    assert (take.warnings, take.opening.cut_from) == ([], ["B", "A"])
    assert record["running_time_s"] == whole[-1].entry.end
    assert next(clip for clip in clips if isinstance(clip, CurtainClip)) == CurtainClip("curtain", 0, 0, True)
    assert next(clip.t for clip in clips if isinstance(clip, WordsClip)) < 0.5
    assert [clip.name for clip in clips if isinstance(clip, ViewClip)] == ["backstage", "stage"]
    prologues = [clip.tag for clip in clips if isinstance(clip, WordsClip) and "If we offend" in "".join(clip.rows[0])]
    assert prologues == ["understudy", "Quince 1"]
    dead = next(clip for clip in clips if isinstance(clip, BodyClip) and clip.end.dead)
    assert (dead.kind, dead.end.puppet) == ("cut", "pyramus")

    card, _, credits = (clip for clip in clips if isinstance(clip, CardClip))
    assert (card.rows, card.dur) == ([["Seven agents: one stage."]], 4)
    assert ["Bottom as Pyramus", "Hermes Agent on Bottom 1, an understudy, with no model"] in credits.rows
    assert ["Snug as Lion", "an understudy, with no model"] in credits.rows
    assert credits.rows[-1] == ["This film was edited from 2 takes."]
    assert credits.t + credits.dur == pytest.approx(record["running_time_s"])


def test_a_cut_of_a_cut_keeps_the_first_origins_and_a_whole_take_runs_as_it_did(cut, sources, tmp_path):
    assert cut("A")["running_time_s"] == sources.get("A").played[-1].entry.end
    cut(f"{tmp_path / 'film.jsonl'}@lion", to="again.jsonl")
    origins = [event["origin"] for event in events_in(tmp_path / "again.jsonl") if "origin" in event]
    assert origins == [
        {"take": "A", "event_id": place + 1} for place in sources.get("A").select(Excerpt("A", scene="lion"))
    ]


def test_art_goes_with_the_cut(duo, tmp_path):
    Image.new("RGB", (9, 9)).save(duo / "ann.png")
    (duo / "play.toml").write_text("puppets.ann.art = 'ann.png'")
    play_folder = read_play_folder(duo)
    play_folder.pictures.store(tmp_path)
    log = Rehearsal(play_folder.play).play_until().save(tmp_path / "a@b,c.jsonl")
    run("cut", log, f"{log}@kitchen", "-o", tmp_path / "far" / "film.jsonl")
    assert (
        find_picture(play_folder.play.puppets["ann"].art, tmp_path / "far").read_bytes()
        == (duo / "ann.png").read_bytes()
    )
    earlier = cut_takes(["sample@17-21"], tmp_path / "far" / "film.jsonl").earlier
    assert find_picture(play_folder.play.puppets["ann"].art, earlier.parent)


@pytest.mark.parametrize(("take", "length"), [("A", 180), ("A", 45), ("B", 100), ("sample", 180), ("sample", 600)])
def test_fit_lands_within_fifteen_percent_under_and_lists_all_that_it_dropped(sources, take, length):
    fitted = cut_of([take, "credits"], sources, seconds=length)
    assert 0.85 * length <= fitted.running_time <= length
    kept = {event.origin.event_id for event in fitted.take.events if event.origin}
    listed = {event_id for each in fitted.dropped for event_id in each.event_ids}
    assert listed == {event.event_id for event in sources.get(take).take.events[1:]} - kept


@pytest.mark.parametrize("take", ["A", "sample"])
def test_the_ranges_that_fit_prints_make_the_same_cut_when_dropped_by_hand(logs, tmp_path, take):
    fitted, by_hand = tmp_path / "fitted" / "film.jsonl", tmp_path / "by-hand" / "film.jsonl"
    told = run("cut", take, "--fit", "3:00", "--logs", logs, "-o", fitted).output
    drops = [f"--drop={piece}" for piece in re.findall(rf"{take}@[\d-]+", told)]
    run("cut", take, *drops, "--logs", logs, "-o", by_hand)
    by_hand_events, fitted_events = events_in(by_hand), events_in(fitted)
    assert fitted_events[0]["args"].pop("recipe") == {"pieces": [{"take": take}], "fit": 180}
    assert len(by_hand_events[0]["args"].pop("recipe")["drops"]) == len(drops)
    assert by_hand_events == fitted_events


def test_fit_keeps_an_ad_lib_with_the_heckle_that_answers_it_however_late_that_came(sources):
    fitted = cut_of(["B"], sources, seconds=80)
    said = "\n".join(event.args.get("text", "") for event in fitted.take.events)
    assert re.search("(?s)as a tyrant.*We had rather you did not", said)
    assert "O night with hue so black" in said
    assert cut_of(["B@beat:16"], sources, seconds=180).dropped == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["A@1-9999"], "A has no event 9999. Its ids run from 1 to"),
        (["A@50-40"], "A@50-40 runs backwards"),
        (["A@thisby-dies"], "there is no scene 'thisby-dies'. Did you mean 'thisbe-dies'?"),
        (["A,B@beat:60"], "B has no beat 60"),
        (["Z@1"], "There is no take 'Z'"),
        (["A@"], "there is no scene ''"),
        (["A", "card:soon:Hello"], "'soon' is not a time"),
        (["A", "card:4"], "a card is card:SECONDS:TEXT"),
        (["A", "pause:0"], "more than 0 seconds"),
        (["A", "view:wings"], "there is no view 'wings'"),
        (["card:1:Only this", "credits"], "A cut needs a piece of a take"),
        (["A@20-30", "--drop", "A@31"], "--drop: A@31 is in none of the pieces"),
        (["A", "--drop", "A"], "say which events"),
        (["A", "card:60:Long", "--fit", "0:30"], "this cannot be cut to 0:30"),
        (["A", ROOT / "tests" / "golden" / "take-1.jsonl"], "Different plays cannot be mixed: A is a take of 'Pyramus"),
    ],
)
def test_what_cannot_be_cut_is_refused_and_nothing_is_written(cut, tmp_path, arguments, message):
    assert message in cut(*arguments, status=2)
    assert list(tmp_path.iterdir()) == []


def test_what_is_ambiguous_is_refused(cut, edited, tmp_path):
    log = edited("A", lambda rows: [*rows[:20], *rows[19:]])
    assert "@20 is ambiguous: 2 events" in cut(f"{log}@20-30", status=2)
    cut("A,B@wall", "A@lion", "A@wall")
    assert "@wall is ambiguous: it comes 3 times" in cut(f"{tmp_path / 'film.jsonl'}@wall", status=2, to="b.jsonl")
    for name in ("night-one", "night-two"):
        (tmp_path / f"{name}.jsonl").write_bytes(log.read_bytes())
    assert "'night' is ambiguous" in run("report", "night", "--logs", tmp_path, status=2).words
    assert run("report", "t-two", "--logs", tmp_path, "--json").records[0]["take"] == "night-two"


def test_only_an_earlier_cut_is_written_over(cut, logs, tmp_path):
    cut("A@wall")
    cut("A@lion")
    assert [scene["name"] for scene in logged(tmp_path / "film.jsonl", "scene")] == ["lion"]
    assert "the cut is made from this" in cut(tmp_path / "film.jsonl", status=2)
    assert "is not a cut, so it is left alone" in cut("A", to=logs / "B.jsonl", status=2)
    assert "a cut is a log" in cut("A", to="film.mp4", status=2)


def test_a_cut_that_is_replaced_is_kept_once_and_the_command_that_is_printed_puts_it_back(cut, logs, tmp_path):
    film, kept = tmp_path / "film.jsonl", tmp_path / "earlier-cuts"
    assert [cut("A@wall")["earlier"], cut("A@wall")["earlier"], kept.exists()] == [None, None, False]
    wall = film.read_bytes()
    assert cut("A@lion")["earlier"] == str(kept / "film.1.jsonl")
    assert cut_takes(["A@wall"], film, logs=logs).earlier == kept / "film.2.jsonl"
    told = run("cut", "A@lion", "--logs", logs, "-o", film).output
    assert (kept / "film.1.jsonl").read_bytes() == wall
    run(*shlex.split(re.search("To put it back: theater (.*)", told)[1]))
    assert [scene["name"] for scene in logged(film, "scene")] == ["wall"]
    assert sorted(path.name for path in kept.glob("*.jsonl")) == ["film.1.jsonl", "film.2.jsonl"]
    assert read_take("latest", logs=tmp_path).path == film


def test_a_cut_that_cannot_be_kept_is_not_replaced(cut, tmp_path):
    cut("A@wall")
    (tmp_path / "earlier-cuts").write_text("A file is in the way.")
    assert "film.jsonl is left as it was, since it cannot be kept" in cut("A@lion", status=1)
    assert [scene["name"] for scene in logged(tmp_path / "film.jsonl", "scene")] == ["wall"]


def test_no_cut_is_lost_when_several_replace_one_file_at_once(sources, tmp_path):
    first, *others = (cut_of(["A@beat:2", f"pause:{seconds}"], sources) for seconds in range(1, 7))
    first.save(tmp_path / "film.jsonl")
    with ThreadPoolExecutor(5) as pool:
        list(pool.map(lambda each: each.save(tmp_path / "film.jsonl"), others))
    assert sorted(logged(path, "pause")[0]["seconds"] for path in tmp_path.rglob("*.jsonl")) == [1, 2, 3, 4, 5, 6]


def test_a_cut_named_sample_latest_or_credits_leaves_the_word_its_meaning(tmp_path):
    for name in ("latest", "credits", "sample"):
        assert f"'{name}' still means" in run("cut", "sample@17-21", "-o", tmp_path / f"{name}.jsonl").words
    assert read_take("latest", logs=tmp_path).path == tmp_path / "sample.jsonl"
    assert read_take("sample", logs=tmp_path).path == SAMPLE
    for name in ("latest.jsonl", "credits.jsonl", "sample.jsonl"):
        assert read_take(name, logs=tmp_path).path == tmp_path / name
    assert "For your own log of that name" in run("report", "latest", "--logs", tmp_path).words
    takes = [record["take"] for record in run("takes", "--logs", tmp_path, "--json").records]
    assert takes == ["latest.jsonl", "credits.jsonl", "sample.jsonl"]
    ran = run("cut", "sample@228", "credits.jsonl", "--logs", tmp_path, "-o", tmp_path / "film.jsonl")
    assert f"For your own log of that name, say {tmp_path / 'sample.jsonl'}" in ran.words


def test_a_cut_of_a_cut_credits_only_those_who_are_still_in_it(cut, tmp_path):
    def credits_in(name):
        return [card["text"] for card in logged(tmp_path / name, "card") if card["credits"]]

    cut("B@beat:2", "card:1:Later", "A@beat:2", "credits")
    film = tmp_path / "film.jsonl"
    card = next(event["event_id"] for event in events_in(film) if event["tool"] == "card")
    cut("A@beat:2", "credits", to="direct.jsonl")
    cut(f"{film}@{card}-", to="carried.jsonl")
    cut(film, "--drop", f"{film}@-{card}", to="dropped.jsonl")
    cut(f"{film}@{card}-", "credits", to="asked.jsonl")
    cut(film, to="whole.jsonl")
    assert "Hermes" in credits_in("film.jsonl")[0]
    assert "Hermes" not in credits_in("direct.jsonl")[0]
    for name in ("carried.jsonl", "dropped.jsonl", "asked.jsonl"):
        assert credits_in(name) == credits_in("direct.jsonl"), name
    assert credits_in("whole.jsonl") == credits_in("film.jsonl")


def test_the_manual_s_film_opens_on_a_heckle_goes_backstage_and_ends_on_credits(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = (ROOT / "docs" / "reference" / "cutting.md").read_text()
    command = re.search(r"(?s)theater (cut sample@228 .*?-o film.jsonl)", manual)[1]
    (record,) = run(*shlex.split(command.replace("\\\n", " ")), "--json").records
    assert 120 < record["running_time_s"] < 240
    events = events_in(record["log"])
    assert [event["tool"] for event in events[:3]] == ["open", "restore", "heckle"]
    assert [view["name"] for view in logged(record["log"], "view")] == ["backstage", "stage"]
    assert "Flute as Thisbe\tlanguage model, through an open seat" in events[-2]["args"]["text"]


def test_a_cut_in_the_released_format_opens_whole():
    take = read_log(ROOT / "tests" / "golden" / "cut-1.jsonl")
    whole = play_through(take)
    assert take.warnings == []
    assert all(played.changes for played in whole)
    assert {"restore", "card", "pause", "view"} <= {event.tool for event in take.events}
    assert [event.line() for event in take.events] == take.path.read_text("utf-8").splitlines()
    assert {event.origin.take for event in take.events if event.origin} == set(take.opening.cut_from)
