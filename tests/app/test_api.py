"""The public Python API does what its page says, and leaves the caller's process alone."""

import asyncio
import inspect
import re
import subprocess
import sys

import pytest

import stage_server
from stage_server import (
    Card,
    Credits,
    EventLogged,
    Excerpt,
    InputError,
    Pause,
    Remark,
    TakeStarted,
    cut_takes,
    export_take,
    load_play,
    read_take,
    report_take,
    run_take,
)
from stage_server.agents.understudy import perform, take_seat
from stage_server.app.take_progress import TakeDone
from tests.support.command import run
from tests.support.theater import ROOT, environment, events_in

PAGE = (ROOT / "docs" / "reference" / "python.md").read_text("utf-8")

QUIET_PROGRAM = """
import asyncio, os, signal, sys

def process():
    handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)]
    return handlers, list(sys.path), dict(os.environ)

before, seen = process(), []
import stage_server as theater

async def main():
    watch = lambda event: seen.append(process())
    result = await theater.run_take("lost-property", logs="takes", on_progress=watch)
    cut = theater.cut_takes([result.log], "film.jsonl", on_progress=watch)
    assert theater.report_take(theater.read_take(cut.log)).fidelity == 1
    for name in ("film.srt", "film.png"):
        theater.export_take(cut.log, name, draft=name.endswith("png"), on_progress=watch)

asyncio.new_event_loop().run_until_complete(main())  # asyncio.run would install a handler of its own
assert len(seen) > 10 and all(each == before for each in [*seen, process()])
assert [name for name in sys.modules if name.startswith(("stage_server.cli", "typer"))] == []
"""


@pytest.fixture(autouse=True)
def no_key(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("OPENROUTER_API_KEY", raising=False)


def python(program, folder):
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=folder, env=environment(), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done


def last_curtain(folder):
    (log,) = folder.glob("*.jsonl")
    return events_in(log)[-1]["args"]


def test_the_page_s_examples_run_in_order(tmp_path):
    printed = python("\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)), tmp_path).stdout
    assert "snout: In this same interlude" in printed
    assert "scenes: there is no scene 'wal'. Did you mean 'wall'?" in printed
    assert "-->" in (tmp_path / "film.srt").read_text()


def test_the_page_has_every_public_name_and_every_argument():
    for name in stage_server.__all__:
        thing = getattr(stage_server, name)
        arguments = inspect.signature(thing).parameters if inspect.isfunction(thing) else []
        assert [word for word in (name, *arguments) if not re.search(rf"[`( ]{word}[`(),=]", PAGE)] == []


def test_it_prints_nothing_and_leaves_signals_the_path_and_the_command_line_alone(tmp_path):
    done = python(QUIET_PROGRAM, tmp_path)
    assert (done.stdout, done.stderr) == ("", "")
    assert (tmp_path / "film.png").read_bytes().startswith(b"\x89PNG")


async def test_progress_tells_of_the_start_and_of_every_line(duo):
    heard = []
    result = await run_take(load_play(duo), logs="takes", on_progress=heard.append)
    remark, started, *events = heard
    assert isinstance(remark, Remark)
    assert remark.text == "This play has no production cast, so the understudies go on. For models, add model=NAME."
    assert (started.log, started.title, started.seats) == (result.log, "Duo", {})
    spoken = [(event.event_id, event.agent_id, event.text) for event in events if getattr(event, "text", None)]
    logged = [
        (each.event_id, each.agent_id, each.args["text"]) for each in read_take(result.log).events if each.tool == "say"
    ]
    assert spoken == logged
    assert (result.cause, len(spoken), result.usage.calls, result.failures) == ("finished", 4, 0, [])


async def test_a_client_in_the_same_program_takes_an_open_seat(duo):
    started = asyncio.Queue()
    keep = lambda event: isinstance(event, TakeStarted) and started.put_nowait(event)  # noqa: E731
    running = asyncio.create_task(run_take(duo, open_seats=["Bob"], on_progress=keep))
    take = await started.get()
    async with take_seat(take.mcp, take.seats["bob"]) as call:
        await perform(load_play(duo).play, "bob", call)
    assert (await running).cause == "finished"


async def test_a_cancelled_take_has_its_curtain(duo, tmp_path):
    with pytest.raises(TimeoutError):
        async with asyncio.timeout(None) as limit:
            expire = lambda event: isinstance(event, TakeStarted) and limit.reschedule(0)  # noqa: E731
            await run_take(duo, logs=tmp_path, open_seats=["bob"], on_progress=expire)
    assert last_curtain(tmp_path) == {"state": "down", "cause": "interrupted"}


@pytest.mark.parametrize("error", [KeyError, SystemExit])
async def test_an_error_in_the_callback_ends_the_take_in_good_order_and_reaches_the_caller(tmp_path, error):
    def fussy(event):
        if isinstance(event, EventLogged) and event.text:
            raise error("mine")

    with pytest.raises(error, match="mine"):
        await run_take(logs=tmp_path, on_progress=fussy)
    assert last_curtain(tmp_path) == {"state": "down", "cause": "interrupted"}


@pytest.mark.parametrize("milliseconds", [1, 3, 10, 30, None])
async def test_a_cancel_at_any_moment_leaves_a_whole_log_or_none_and_the_next_take_plays(duo, tmp_path, milliseconds):
    """It comes so many milliseconds after the planning, or else just as the server is shutting down."""
    moment = asyncio.Event()

    def watch(event):
        if isinstance(event, TakeDone if milliseconds is None else Remark):
            moment.set()

    running = asyncio.create_task(run_take(duo, logs=tmp_path / "first", on_progress=watch))
    await moment.wait()
    await asyncio.sleep((milliseconds or 1) / 1000)
    running.cancel()
    await asyncio.wait([running])
    assert all("cause" in events_in(log)[-1]["args"] for log in (tmp_path / "first").glob("*.jsonl"))
    assert [task for task in asyncio.all_tasks() if "Lifespan" in repr(task)] == []
    assert (await run_take(duo)).cause == "finished"


async def test_a_callback_that_nothing_would_await_is_refused(duo):
    async def never_run(event):
        raise AssertionError(event)

    with pytest.raises(TypeError, match="ordinary function"):
        await run_take(duo, on_progress=never_run)


async def test_takes_run_side_by_side_and_in_another_thread(duo):
    in_a_thread = asyncio.to_thread(lambda: asyncio.run(run_take(duo)))
    results = await asyncio.gather(run_take(duo), run_take(duo, max_events=2), in_a_thread)
    assert [result.cause for result in results] == ["finished", "events", "finished"]
    assert len({result.log for result in results}) == 3


async def test_a_model_plays_and_its_bill_is_in_the_result(duo, hermes, stand_in, monkeypatch):
    for name, value in stand_in.environment().items():
        monkeypatch.setenv(name, value)
    result = await run_take(duo, model={"ann": "z-ai/glm-5"})
    assert (result.cause, result.usage.calls) == ("finished", len(stand_in.calls))
    assert result.usage.cost == report_take(result.log).cost > 0


@pytest.mark.parametrize(
    ("options", "field", "words"),
    [
        ({"prompter": "loud"}, "prompter", "'cues', 'lines' or 'off', and 'loud' is not"),
        ({"play": ""}, "play", "name a bundled play"),
        ({"max_cost": 0}, "max_cost", "greater than 0"),
        ({"patience": float("nan")}, "patience", "finite"),
        ({"scenes": "wall"}, "scenes", "list"),
        ({"understudies": "snug"}, "understudies", "list"),
        ({"open_seats": "snug"}, "open_seats", "list"),
        ({"model": {"botom": "a/b"}}, "model", "Did you mean 'bottom'?"),
        ({"base_url": "http://localhost/v1"}, "base_url", "Add model=NAME or cast=NAME."),
        ({"logs": __file__}, None, "Choose another folder with logs=DIR."),
    ],
)
async def test_a_bad_option_is_named_as_python_spells_it_and_nothing_is_recorded(options, field, words, tmp_path):
    with pytest.raises(InputError) as caught:
        await run_take(**options)
    assert caught.value.field == field
    assert words in str(caught.value)
    assert list(tmp_path.rglob("*.jsonl")) == []


def test_typed_pieces_make_the_cut_that_the_command_makes(tmp_path):
    pieces = [
        Card(text="Go", seconds=2),
        Excerpt("sample", scene="wall"),
        Pause(seconds=1),
        Excerpt("sample", beats=(31, 32)),
        Excerpt("sample", events=(300, None)),
        Credits(),
    ]
    cut = cut_takes(pieces, "a/film.jsonl", drop=[Excerpt("sample", events=(301, 302))], fit=150)
    notation = ["card:2:Go", "sample@wall", "pause:1", "sample@beat:31-32", "sample@300-", "credits"]
    run("cut", *notation, "--drop", "sample@301-302", "--fit", "2:30", "-o", "b/film.jsonl")
    assert cut.log.read_bytes() == (tmp_path / "b" / "film.jsonl").read_bytes()
    assert cut.dropped


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: cut_takes("sample", "film.jsonl"), "pieces: it should be a list"),
        (lambda: cut_takes([7], "film.jsonl"), "pieces: 7 is not a piece"),
        (lambda: cut_takes(["sample"], "film.jsonl", fit="3:00"), "fit: it should be a number of seconds"),
        (lambda: cut_takes(["sample"], "film.mp4"), "a cut is a log"),
        (lambda: Excerpt("sample", scene="wall", beats=(1, 2)), "Give only one"),
        (lambda: Excerpt("sample", beats=(3, None)), "beats: it should be a valid integer"),
        (lambda: Pause(seconds=0), "seconds: it should be greater than 0"),
        (lambda: cut_takes(["sample"], "film.jsonl", drop=[219]), "drop: 219 is not an excerpt"),
        (lambda: export_take("sample", "film.srt", start=9999), "start: the take ends at 13:02"),
        (lambda: read_take("nothing"), "There is no take 'nothing'"),
    ],
)
def test_a_mistake_is_explained_and_nothing_is_written(call, words, tmp_path):
    with pytest.raises(InputError, match=re.escape(words)):
        call()
    assert list(tmp_path.iterdir()) == []
