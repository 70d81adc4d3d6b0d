"""What the timeline tells the backstage view."""

import pytest

from stage_server.log.events import Card, Event, Pause, Seat, Title, View
from stage_server.play.folder import read_play_folder
from stage_server.play.matching import ad_libs
from stage_server.timeline.clips import TRACKS, BookClip, Excerpt, SeatClip, Span, Speech, WordsClip
from tests.support.rehearsal import Rehearsal, pyramus
from tests.support.showcase import AWKWARD, showcase
from tests.support.timelines import clips

LINE = "Nobody knocks at this hour of the night."


def last(stage, kind):
    return clips(stage, kind)[-1]


def words_on(card, span):
    return "".join(excerpt.text for speech in card for excerpt in speech.excerpts)[span.start : span.end]


@pytest.fixture
def stage(tmp_path):
    (tmp_path / "script.fountain").write_text(f"ANN\n{LINE}\n\nBOB\nI do.\n")
    return Rehearsal(read_play_folder(tmp_path).play).raise_curtain()


@pytest.mark.parametrize("text", [LINE, "Nobody knocks at that hour of night!"])
def test_a_line_that_is_said_as_written_or_nearly_is_no_ad_lib(stage, text):
    stage.call("ann", "say", text=text)
    assert last(stage, BookClip).said == [Speech("Ann", [Excerpt(text, ad_lib=False)])]


def test_an_ad_lib_is_marked_where_it_was_said_though_its_letters_come_earlier_too(stage):
    stage.call("ann", "say", text=f"{LINE}\nNo")
    [speech] = last(stage, BookClip).said
    assert speech.excerpts == [Excerpt(f"{LINE} / ", ad_lib=False), Excerpt("No", ad_lib=True)]


def test_a_speech_out_of_turn_is_an_ad_lib(stage):
    stage.call("bob", "say", text="Let me in!")
    book = last(stage, BookClip)
    assert (book.script, book.said) == ([], [Speech("Bob", [Excerpt("Let me in!", ad_lib=True)])])


@pytest.mark.parametrize("text", AWKWARD.values(), ids=AWKWARD)
def test_the_excerpts_are_the_whole_speech_and_their_ad_libs_are_the_prompter_s(stage, text):
    stage.call("ann", "say", text=f"{text}\n{LINE}")
    [excerpts] = [speech.excerpts for speech in last(stage, BookClip).said]
    speech = "".join(excerpt.text for excerpt in excerpts)
    assert speech.replace(" / ", " ").split() == f"{text} {LINE}".split()
    assert [excerpt.text for excerpt in excerpts if excerpt.ad_lib] == ad_libs([LINE], speech)


def test_each_puppet_of_one_seat_keeps_its_own_lines_on_both_cards():
    stage = Rehearsal().raise_curtain()
    stage.call("court", "heckle", **{"from": "philostrate", "text": "The Prologue is ready, your grace."})
    stage.call("court", "heckle", **{"from": "theseus", "text": "Very absorbent. Let him approach!"})
    book = last(stage, BookClip)
    assert [speech.speaker for speech in book.script] == ["Philostrate", "Theseus"]
    assert [speech.speaker for speech in book.said] == ["Philostrate", "Theseus"]
    [reading] = book.readings
    assert words_on(book.said, reading.said) == "Very absorbent. Let him approach!"
    assert words_on(book.script, reading.written) == "Let him approach."


def test_an_ad_lib_points_to_its_own_puppet_s_place_in_the_script():
    stage = Rehearsal().raise_curtain()
    stage.call("court", "heckle", **{"from": "theseus", "text": "Is there any cake?"})
    book = last(stage, BookClip)
    start = len(book.script[0].excerpts[0].text)
    assert book.readings[0].written == Span(start, start)


def test_every_bubble_is_found_on_the_card_of_what_was_said_and_in_the_script():
    def bare(text):
        return "".join(text.replace("/", "").split())

    recited = Rehearsal(players=dict.fromkeys(pyramus().roles, "understudy")).play_until()
    for stage in (showcase(), recited):
        made = clips(stage)
        bubbles = {clip.t: clip for clip in made if isinstance(clip, WordsClip) and clip.kind != "whisper"}
        readings = [(book, reading) for book in made if isinstance(book, BookClip) for reading in book.readings]
        assert [reading.t for _, reading in readings] == list(bubbles) != []
        for book, reading in readings:
            words = bare("".join(letter for row in bubbles[reading.t].rows for letter in row))
            assert bare(words_on(book.said, reading.said)) == words
            if stage is recited:
                assert words in bare(words_on(book.script, reading.written))


@pytest.mark.parametrize(("player", "label"), [("guest", "Ada"), ("hermes", "")])
def test_only_a_guest_s_seat_has_a_label(stage, player, label):
    stage.write(Seat(role="bob", player=player, model="Ada"))
    assert last(stage, SeatClip).guest_label == label


def test_every_track_holds_the_kind_of_clip_that_the_page_is_told_it_does():
    stage = showcase()
    edits = Title(text="Later", seconds=2), Card(text="Meanwhile"), Pause(), View(name="backstage")
    stage.events += [Event.of(notice, 0, stage.events[-1].timestamp) for notice in edits]
    assert {(clip.track.partition("/")[0], type(clip)) for clip in clips(stage)} == set(TRACKS.items())
