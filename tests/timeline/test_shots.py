"""The camera's rules, over the sample and over a take that uses every verb, and what a cut may tell the camera."""

from collections import Counter
from itertools import pairwise

import pytest

from stage_server import cut_takes, export_take, read_take
from stage_server.errors import InputError
from stage_server.timeline.clips import BodyClip, ShotClip, TitleClip, WordsClip
from stage_server.timeline.shots import LEAST_HOLD
from tests.support.showcase import showcase
from tests.support.theater import ROOT
from tests.support.timelines import clips


def shot_at(shots, t):
    return [shot for shot in shots if shot.t <= t][-1]


def cuts_in(shots):
    """The shots that look different, in 16:9, from the one before."""

    def picture(shot):
        kind = "close" if shot.kind == "reaction" else shot.kind
        return kind == "wide" or (kind, {shot.role, shot.other}, shot.heckler)

    return [shot for before, shot in pairwise(shots) if picture(before) != picture(shot)]


@pytest.fixture(scope="module", params=["sample", "showcase"])
def take(request, tmp_path_factory):
    if request.param == "sample":
        return read_take("sample")
    return read_take(showcase().save(tmp_path_factory.mktemp("shots") / "take.jsonl"))


@pytest.fixture
def cut(tmp_path):
    def make(*pieces):
        cut_takes(list(pieces), tmp_path / "film.jsonl", logs=tmp_path)
        return read_take(tmp_path / "film.jsonl")

    return make


def test_a_shot_is_held_and_no_cut_falls_within_a_page(take):
    cuts = cuts_in(clips(take, ShotClip))
    pages = clips(take, WordsClip)
    assert len(cuts) > 10
    assert [shot.t for shot, after in pairwise(cuts) if after.t - shot.t < LEAST_HOLD - 0.002] == []
    assert [shot.t for shot in cuts for page in pages if page.t + 0.002 < shot.t < page.t + page.dur - 0.002] == []


def test_a_page_is_shown_wide_or_with_its_speaker(take):
    shots = clips(take, ShotClip)
    for page in clips(take, WordsClip):
        shot = shot_at(shots, page.t)
        assert shot.kind == "wide" or shot.role == page.role, page
        assert shot.heckler == (page.puppet if page.kind == "heckle" else "") or page.kind == "whisper", page


def test_deaths_dances_and_entrances_show_the_feet(take):
    shots = clips(take, ShotClip)
    big = [clip for clip in clips(take, BodyClip) if clip.kind in ("die", "dance") or clip.end.on > clip.start.on]
    assert len(big) >= 4
    assert {shot_at(shots, clip.t + clip.dur * 0.9).kind for clip in big} <= {"wide", "full", "two"}


def test_the_sample_has_every_kind_of_shot_and_few_pushes():
    shots = clips(read_take("sample"), ShotClip)
    counts = Counter(shot.kind for shot in shots)
    assert min(counts[kind] for kind in ("wide", "full", "two", "close", "reaction", "heckler")) >= 3
    assert 1 <= sum(shot.dur > 0 for shot in shots) <= 13


def test_a_cut_overrules_the_camera_and_hands_it_back(cut):
    film = cut("shot:wide", "sample@beat:20-22", "shot:close:wall", "sample@beat:10-11", "shot:auto", "sample@beat:31")
    shots = clips(film, ShotClip)
    seen = [shot_at(shots, page.t) for page in clips(film, WordsClip)]
    runs = [*dict.fromkeys((shot.kind, shot.role if shot.kind == "close" else "") for shot in seen if shot.forced)]
    assert runs == [("wide", ""), ("close", "snout")]
    assert not seen[-1].forced


def test_shots_and_titles_take_no_time_and_a_title_begins_with_what_follows_it(cut):
    plain = clips(cut("sample@beat:10-11", "sample@beat:12"), WordsClip)
    film = cut("shot:wide", "sample@beat:10-11", "title:2.5:A wall: speaks", "shot:auto", "sample@beat:12")
    assert clips(film, WordsClip) == plain
    (title,) = clips(film, TitleClip)
    assert (title.text, title.dur) == ("A wall: speaks", 2.5)
    assert plain[0].t < title.t <= plain[-1].t


@pytest.mark.parametrize(
    ("piece", "words"),
    [
        ("shot:close", "a shot is shot:wide"),
        ("shot:wide:wall", "a shot is shot:wide"),
        ("shot:close:wal", "Did you mean 'wall'"),
        ("title:3:", "a title is title:SECONDS:TEXT"),
        ("title:0:Hello", "more than 0 seconds"),
    ],
)
def test_a_bad_shot_or_title_is_refused_by_name(cut, piece, words):
    with pytest.raises(InputError, match=words):
        cut(piece, "sample@beat:10")


def test_a_stored_cut_keeps_its_shots_and_its_title(tmp_path):
    golden = read_take(ROOT / "tests" / "golden" / "shots-1.jsonl")
    forced = {(shot.kind, shot.role) for shot in clips(golden, ShotClip) if shot.forced and shot.kind != "wide"}
    assert forced == {("close", "ann")}
    assert [(title.text, title.dur) for title in clips(golden, TitleClip)] == [("Tea", 2)]
    assert export_take(golden, tmp_path / "film.srt").warnings == []
