"""The compositor's frames match the browser's. `benchmarks/film.py --likeness` checks every bubble of the play."""

import hashlib
import random

import cv2
import numpy as np
import pytest

from stage_server.bundled import SAMPLE
from stage_server.export.browser import open_browser
from stage_server.export.colour import Rgb, Video
from stage_server.export.frames import FrameRenderer
from stage_server.export.size import Size
from stage_server.progress import Reporter
from stage_server.timeline.clips import BodyClip, ShotClip, WordsClip
from tests.support.frames import open_film_reader, times_to_compare


@pytest.fixture(scope="module")
def browser():
    with open_browser(Reporter()) as opened:
        yield opened


@pytest.fixture(scope="module")
def footage(showcase_log, footage_of):
    return footage_of(showcase_log)


@pytest.fixture(scope="module")
def film_reader(browser, footage):
    with open_film_reader(browser, footage, Size(1920, 1080)) as opened:
        yield opened


@pytest.fixture(scope="module")
def renderer(film_reader):
    return FrameRenderer(film_reader, Rgb())


def page_with(footage, words):
    return next(clip for clip in footage.clips(WordsClip) if words in "".join(clip.rows[0]))


def test_frames_match_the_browser_s_whatever_is_going_on(footage, film_reader, renderer):
    kinds = ["placard", "CurtainClip", "PropClip", "turn", "change", "die", "roar", "opening", "typing", "closing"]
    times = {kind: times_to_compare(footage)[kind][0] for kind in kinds}
    times |= {words: page_with(footage, words).t + 1.2 for words in ("この穴", "الجدار", "🦁")}
    frames = renderer.frames(list(times.values()))
    decibels = {
        kind: cv2.PSNR(frame, film_reader.screenshot(t)) for (kind, t), frame in zip(times.items(), frames, strict=True)
    }
    assert {kind: value for kind, value in decibels.items() if value < 40} == {}


@pytest.mark.parametrize("size", [Size(960, 540), Size(540, 540), Size(540, 960)], ids=str)
def test_the_sample_matches_the_browser_in_every_shape_and_kind_of_shot(browser, footage_of, size):
    sample = footage_of(SAMPLE)
    shots = sample.clips(ShotClip)
    by_kind = {kind: [shot for shot in shots if shot.kind == kind] for kind in {shot.kind for shot in shots}}
    times = [shot.t + 0.6 for each in by_kind.values() for shot in (each[0], each[-1])]
    times += [next(shot.t + shot.dur / 2 for shot in shots if shot.dur), 1.0]
    with open_film_reader(browser, sample, size) as film_reader:
        frames = FrameRenderer(film_reader, Rgb()).frames(sorted(times))
        decibels = {
            t: cv2.PSNR(frame, film_reader.screenshot(t)) for t, frame in zip(sorted(times), frames, strict=True)
        }
    assert {t: value for t, value in decibels.items() if value < 40} == {}


def test_the_letter_just_typed_is_whole_and_the_next_is_not_begun(footage, film_reader, renderer):
    words = page_with(footage, "not angry")
    t = words.t + words.times["".join(words.rows[0]).index("g")] + 0.001
    (frame,) = renderer.frames([t])
    wrong = cv2.absdiff(frame, film_reader.screenshot(t))[130:330].max(axis=2) > 110
    assert np.count_nonzero(wrong) < 4


def test_video_colours_are_bt709_of_the_browser_s(film_reader):
    (frame,) = FrameRenderer(film_reader, Video()).frames([20.0])
    red, green, blue = np.moveaxis(film_reader.screenshot(20.0).astype(np.float32), 2, 0)
    luma = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    chroma = 128 + np.dstack([(blue - luma) / 1.8556, (red - luma) / 1.5748]) * 224 / 255
    errors = (
        frame[:1080] - (16 + luma * 219 / 255),
        frame[1080:].reshape(540, 960, 2) - chroma.reshape(540, 2, 960, 2, 2).mean(axis=(1, 3)),
    )
    assert [abs(error.mean()) < 0.6 and error.std() < 1.2 for error in errors] == [True, True]


def test_frames_made_in_any_order_are_the_same(footage, film_reader):
    """In order, much of each frame is kept from the one before. Shuffled, hardly anything is."""
    roar = next(clip.t for clip in footage.clips(BodyClip) if clip.kind == "roar")
    times = [*(2 + frame / 2 for frame in range(10)), *(14 + frame / 4 for frame in range(28)), roar + 0.7, roar + 0.8]

    def made(order):
        frames = FrameRenderer(film_reader, Video()).frames(order)
        return {t: hashlib.sha1(frame).hexdigest() for t, frame in zip(order, frames, strict=True)}

    in_order = made(times)
    assert len(set(in_order.values())) == len(times)
    assert made(random.Random(1).sample(times, len(times))) == in_order


def test_backstage_is_filmed_as_the_browser_shows_it(browser, showcase_log, footage_of):
    footage = footage_of(showcase_log, "backstage").between(14, 30)
    with open_film_reader(browser, footage, Size(960, 540)) as film_reader:
        early, late = (frame.copy() for frame in FrameRenderer(film_reader, Rgb()).frames([15.0, 29.0]))
        assert cv2.PSNR(late, film_reader.screenshot(29.0)) >= 40
    log = np.s_[260:520, 600:940]
    assert cv2.PSNR(early[log], late[log]) < 25
