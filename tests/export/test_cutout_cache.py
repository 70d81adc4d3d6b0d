"""Cutouts are kept between exports, and nothing that happens to them changes a frame."""

import os
import shutil

import pytest

from stage_server.export import cutout_cache
from stage_server.export.browser import open_browser
from stage_server.export.colour import Rgb
from stage_server.export.cutout_cache import CutoutCache
from stage_server.export.frames import FrameRenderer
from stage_server.export.size import Size
from stage_server.progress import Reporter
from tests.support.frames import open_film_reader

DOT = b'{"pieces":[{"sprite":{"columns":1,"rows":1}}]}\nRGBA'


def test_kept_cutouts_are_used_and_lost_or_damaged_ones_are_baked_again(
    showcase_log, footage_of, tmp_path, monkeypatch
):
    monkeypatch.setattr(cutout_cache, "user_cache", lambda: tmp_path)
    folder = tmp_path / "cutouts"

    def frame_of(film_reader):
        (frame,) = FrameRenderer(film_reader, Rgb()).frames([1.0])
        return frame.tobytes()

    def files():
        return {path: path.stat().st_ino for path in folder.iterdir()}

    with open_browser(Reporter()) as browser:
        with open_film_reader(browser, footage_of(showcase_log), Size(320, 180)) as film_reader:
            first, kept = frame_of(film_reader), files()
        with open_film_reader(browser, footage_of(showcase_log), Size(320, 180)) as film_reader:
            assert frame_of(film_reader) == first
            assert files() == kept != {}
            for path in kept:
                data = path.read_bytes()
                path.write_bytes(data[: len(data) // 2].ljust(len(data), b"\xff"))
            assert frame_of(film_reader) == first
            shutil.rmtree(folder)
            folder.touch()  # nor can it be written now
            assert frame_of(film_reader) == first


def test_cutouts_that_are_baked_ahead_leave_none_to_bake_while_frames_are_drawn(
    showcase_log, footage_of, tmp_path, monkeypatch
):
    monkeypatch.setattr(cutout_cache, "user_cache", lambda: tmp_path)
    folder, times = tmp_path / "cutouts", [1.0, 8.0]
    with (
        open_browser(Reporter()) as browser,
        open_film_reader(browser, footage_of(showcase_log), Size(320, 180)) as film_reader,
    ):
        at_first = set(folder.glob("*"))
        film_reader.page.bake_ahead(times)
        baked = set(folder.iterdir())
        first, last = (frame.tobytes() for frame in FrameRenderer(film_reader, Rgb()).frames(times))
    assert at_first < baked == set(folder.iterdir())
    assert first != last


@pytest.mark.parametrize("damage", [b"", b"7\n", b"\xff\xfe", b"[1]\n" + DOT])
def test_a_file_that_is_no_cutout_counts_as_none(tmp_path, damage):
    cache = CutoutCache(tmp_path, tmp_path, "1")
    cache.keep("dot", DOT)
    assert cache.piece("dot", 0) == (1, b"RGBA")
    next(tmp_path.iterdir()).write_bytes(damage)
    assert (cache.description("dot"), cache.piece("dot", 0)) == (None, None)


def test_another_browser_does_not_use_them_and_the_least_lately_used_go_first(tmp_path, monkeypatch):
    cache = CutoutCache(tmp_path, tmp_path, "1")
    for key in "abc":
        cache.keep(key, DOT)
    assert CutoutCache(tmp_path, tmp_path, "2").description("a") is None
    for path in tmp_path.iterdir():
        os.utime(path, (0, 0))
    cache.description("b")
    monkeypatch.setattr(cutout_cache, "MOST_BYTES", path.stat().st_size)
    cache.trim()
    assert [key for key in "abc" if cache.description(key)] == ["b"]
