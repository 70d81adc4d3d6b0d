"""`export_take`, as a user's Python calls it."""

import json
import math
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from stage_server.app.export_take import ExportResult, export_take
from stage_server.bundled import SAMPLE
from stage_server.errors import InputError
from stage_server.export import libraries
from stage_server.export.progress import FramesDrawn
from stage_server.log.reader import read_log
from stage_server.timeline.clips import WordsClip
from tests.support.theater import ROOT


def test_a_take_may_be_a_path_an_id_or_one_in_memory(play_log, tmp_path):
    unsaved = replace(read_log(play_log), path=tmp_path / "unsaved.jsonl")
    file = tmp_path / "film.srt"
    texts = set()
    for take in (play_log, str(play_log), play_log.stem, "latest", unsaved):
        result = export_take(take, str(file), logs=play_log.parent, start=70, end=90)
        assert result == ExportResult(file, 70, 90, file.stat().st_size, None, [])
        texts.add(file.read_text())
    assert ["PROLOGUE: " in text for text in texts] == [True]


def test_warnings_are_reported_and_returned(tmp_path):
    remarks = []
    result = export_take("sample", tmp_path / "a.vtt", at=0, draft=True, on_progress=remarks.append)
    assert result.warnings == ["at means nothing for .vtt.", "draft means nothing for .vtt."]
    assert [remark.text for remark in remarks] == result.warnings


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("start", -1),
        ("start", math.inf),
        ("start", "1:30"),
        ("start", 9999),
        ("end", math.nan),
        ("end", 0),
        ("at", -0.5),
        ("size", (88, 90)),
        ("size", (3842, 2160)),
        ("size", (641, 360)),
        ("size", (640.5, 360)),
        ("size", "720p"),
        ("view", "cast"),
        ("camera", "close"),
        ("tags", "off"),
        ("art", "nowhere"),
    ],
)
def test_a_bad_value_is_refused_with_its_field(play_log, tmp_path, field, value):
    with pytest.raises(InputError) as raised:
        export_take(play_log, tmp_path / "a.mp4", **{field: value})
    assert raised.value.field == field
    assert "--" not in str(raised.value)
    assert list(tmp_path.iterdir()) == []


def test_another_thread_can_export_and_hears_of_every_frame(play_log, tmp_path):
    events = []
    options = {"end": 0.3, "size": (160, 90), "draft": True, "on_progress": events.append}
    with ThreadPoolExecutor() as threads:
        result = threads.submit(export_take, play_log, tmp_path / "a.gif", **options).result()
    assert events == [FramesDrawn(0, 0), FramesDrawn(1, 3), FramesDrawn(2, 3), FramesDrawn(3, 3)]
    assert result.size == (160, 90)


IN_A_NOTEBOOK = """
import asyncio, gc, json, os, signal, sys

sys.path += json.loads(sys.argv[1])

def state():
    handlers = [signal.getsignal(number) for number in signal.valid_signals()]
    return id(sys.path), list(sys.path), list(sys.meta_path), dict(os.environ), gc.get_freeze_count(), handlers

async def cell():
    before = state()
    from stage_server.app.export_take import export_take
    from stage_server.export import libraries
    from pathlib import Path

    libraries._library_folder = lambda: Path("cache").absolute()
    export_take("sample", "a.png", at=1, size=(160, 90))
    assert state() == before
    Path("cv2.txt").write_text(sys.modules["cv2"].__file__)

asyncio.run(cell())
"""


@pytest.mark.parametrize("source", ["installed", "cache"])
def test_an_export_inside_an_event_loop_prints_nothing_and_leaves_the_process_as_it_was(tmp_path, source):
    """The packages of the tests' own environment are shared out, by links, between two folders."""
    film = (*libraries._IMPORTED_LIBRARIES, "opencv", "playwright", "greenlet")
    for folder in ("installed", "cache"):
        (tmp_path / folder).mkdir()
    (tmp_path / "cache" / "installed").touch()
    for package in Path(sysconfig.get_path("platlib")).iterdir():
        (tmp_path / (source if package.name.startswith(film) else "installed") / package.name).symlink_to(package)
    path = json.dumps([str(ROOT), str(tmp_path / "installed")])
    done = subprocess.run(
        [sys.executable, "-S", "-c", IN_A_NOTEBOOK, path], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert Path((tmp_path / "cv2.txt").read_text()).parts[-3] == source
    with Image.open(tmp_path / "a.png") as still:
        assert still.size == (160, 90)


def test_a_still_of_an_event_is_taken_when_its_last_bubble_is_whole(footage_of):
    footage = footage_of(SAMPLE)
    speeches = [
        (event.event_id, pages[-1])
        for event, entry in zip(footage.take.events, footage.entries, strict=True)
        if (pages := [clip for clip in entry.clips if isinstance(clip, WordsClip)])
    ]
    assert len(speeches) > 100
    for event_id, page in speeches:
        assert page.t + page.times[-1] <= footage.time_of_event(f"#{event_id}") < page.t + page.dur
    with pytest.raises(InputError, match="no event #9999"):
        footage.time_of_event("#9999")
