"""The camera and the poster, in a take with voices from off, a chorus, aimed gestures and a blackout."""

from itertools import pairwise

import pytest

from stage_server import read_take
from stage_server.timeline.clips import BodyClip, LightsClip, ShotClip, WordsClip
from stage_server.timeline.poster import poster_time
from stage_server.timeline.shots import LEAST_HOLD
from tests.support.sketch import sketch
from tests.support.timelines import clips, entries
from tests.timeline.test_shots import cuts_in, shot_at


@pytest.fixture(scope="module")
def take(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sketch")
    return read_take(sketch(folder).save(folder / "take.jsonl"))


def test_every_shot_is_held(take):
    cuts = cuts_in(clips(take, ShotClip))
    assert len(cuts) > 10
    assert min(after.t - shot.t for shot, after in pairwise(cuts)) > LEAST_HOLD - 0.002


def test_the_camera_watches_whoever_listens_to_a_voice_from_off(take):
    shots = clips(take, ShotClip)
    on_an_empty_stage, *heard = [page for page in clips(take, WordsClip) if page.off]
    assert not [shot for shot in shots if shot.t <= on_an_empty_stage.t and shot.role]
    assert len(heard) == 3
    for page in heard:
        assert shot_at(shots, page.t).role not in ("", page.role)


def test_a_chorus_and_a_blackout_are_seen_wide(take):
    shots = clips(take, ShotClip)
    assert [shot_at(shots, page.t).kind for page in clips(take, WordsClip) if page.chorus] == ["wide", "wide"]
    out, on, _ = clips(take, LightsClip)
    assert {shot.kind for shot in [shot_at(shots, out.t), *(shot for shot in shots if out.t < shot.t < on.t)]} == {
        "wide"
    }


def test_an_aimed_gesture_shows_both_puppets(take):
    (throw,) = [clip for clip in clips(take, BodyClip) if clip.target]
    shot = shot_at(clips(take, ShotClip), throw.t + throw.dur / 2)
    assert (shot.role, shot.other) == ("ann", "bot")


def test_a_poster_is_not_taken_in_the_dark(take):
    out, on, _ = clips(take, LightsClip)
    shown = entries(take)
    first_line = next(entry for entry in shown if any(isinstance(clip, WordsClip) for clip in entry.clips))
    moves = [entry for entry in shown if all(not isinstance(clip, WordsClip) for clip in entry.clips)]
    in_the_dark = [entry for entry in shown if out.t < entry.t < on.t and entry not in moves]
    assert 0 < poster_time(sorted([first_line, *moves, *in_the_dark], key=lambda entry: entry.t)) < out.t
