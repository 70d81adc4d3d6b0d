"""What the timeline tells the backstage view."""

import pytest

from stage_server.log.events import Card, Event, Pause, Seat, View
from stage_server.log.fold import fold_events
from stage_server.play.folder import read_play_folder
from stage_server.play.matching import ad_libs
from stage_server.timeline.clips import TRACKS, BookClip, Excerpt, SeatClip
from stage_server.timeline.schedule import Timeline
from tests.support.rehearsal import Rehearsal
from tests.support.showcase import AWKWARD, showcase

LINE = "Nobody knocks at this hour of the night."


def clips(stage):
    timeline = Timeline(stage.play)
    return [clip for folded in fold_events(stage.play, stage.events) for clip in timeline.add(folded).clips]


def last(stage, kind):
    return [clip for clip in clips(stage) if isinstance(clip, kind)][-1]


@pytest.fixture
def stage(tmp_path):
    (tmp_path / "script.fountain").write_text(f"ANN\n{LINE}\n\nBOB\nI do.\n")
    return Rehearsal(read_play_folder(tmp_path).play).raise_curtain()


@pytest.mark.parametrize("text", [LINE, "Nobody knocks at that hour of night!"])
def test_a_line_that_is_said_as_written_or_nearly_is_no_ad_lib(stage, text):
    stage.call("ann", "say", text=text)
    assert last(stage, BookClip).said == [[Excerpt(text, ad_lib=False)]]


def test_an_ad_lib_is_marked_where_it_was_said_though_its_letters_come_earlier_too(stage):
    stage.call("ann", "say", text=f"{LINE}\nNo")
    assert last(stage, BookClip).said == [[Excerpt(f"{LINE} / ", ad_lib=False), Excerpt("No", ad_lib=True)]]


def test_a_speech_out_of_turn_is_an_ad_lib(stage):
    stage.call("bob", "say", text="Let me in!")
    book = last(stage, BookClip)
    assert (book.script, book.said) == ([], [[Excerpt("Let me in!", ad_lib=True)]])


@pytest.mark.parametrize("text", AWKWARD.values(), ids=AWKWARD)
def test_the_excerpts_are_the_whole_speech_and_their_ad_libs_are_the_prompter_s(stage, text):
    stage.call("ann", "say", text=f"{text}\n{LINE}")
    [excerpts] = last(stage, BookClip).said
    speech = "".join(excerpt.text for excerpt in excerpts)
    assert speech.replace(" / ", " ").split() == f"{text} {LINE}".split()
    assert [excerpt.text for excerpt in excerpts if excerpt.ad_lib] == ad_libs([LINE], speech)


@pytest.mark.parametrize(("player", "label"), [("guest", "Ada"), ("hermes", "")])
def test_only_a_guest_s_seat_has_a_label(stage, player, label):
    stage.write(Seat(role="bob", player=player, model="Ada"))
    assert last(stage, SeatClip).guest_label == label


def test_every_track_holds_the_kind_of_clip_that_the_page_is_told_it_does():
    stage = showcase()
    edits = Card(text="Meanwhile"), Pause(), View(name="backstage")
    stage.events += [Event.of(notice, 0, stage.events[-1].timestamp) for notice in edits]
    assert {(clip.track.partition("/")[0], type(clip)) for clip in clips(stage)} == set(TRACKS.items())
