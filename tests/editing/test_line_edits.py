import pytest

from stage_server import Edit, InputError, cut_takes, read_take, report_take
from stage_server.bundled import SAMPLE
from stage_server.timeline.clips import BookClip, ShotClip, WordsClip
from stage_server.timeline.played import play_through
from tests.support.command import run
from tests.support.theater import ROOT, events_in, logged

WORDS = "Shelves = <b>freedom</b> @ 9=5! Ça ira."
GOLDEN = ROOT / "tests" / "golden" / "edits-1.jsonl"


def copy_of(event_id, log):
    whole = play_through(read_take(log))
    return next(played for played in whole if played.event.origin and played.event.origin.event_id == event_id)


def clips_of(played, kind):
    return [clip for clip in played.entry.clips if isinstance(clip, kind)]


def test_a_reworded_line_is_marked_is_no_ad_lib_and_is_owned_up_to_in_the_credits(tmp_path):
    before, plain, film = SAMPLE.read_bytes(), tmp_path / "plain.jsonl", tmp_path / "film.jsonl"
    run("cut", "sample@187-192", "credits", "-o", plain)
    run("cut", "sample@187-192", "credits", "--say", f"sample@192={WORDS}", "-o", film)

    (event,) = [event for event in events_in(film) if "edited" in event]
    assert (event["args"]["text"], event["edited"], event["origin"]["event_id"]) == (WORDS, {"text": True}, 192)
    assert "I AM THE NIGHT" in plain.read_text()
    assert "I AM THE NIGHT" not in film.read_text()
    assert report_take(film).ad_libs == report_take(plain).ad_libs - 1
    (book,) = clips_of(copy_of(192, film), BookClip)
    assert (book.said[-1].speaker, [each.ad_lib for each in book.said[-1].excerpts]) == ("Lion (edited)", [False])
    assert logged(film, "card")[-1]["text"].endswith("One line was changed by the editor.")
    assert "changed" not in logged(plain, "card")[-1]["text"]
    assert SAMPLE.read_bytes() == before
    run("export", film, "-o", tmp_path / "film.md")
    assert (tmp_path / "film.md").read_text().count(f"(edited) `#{event['event_id']}`") == 1

    run("cut", film, film, "--say", f"{film}@{copy_of(187, film).event.event_id}=No.", "-o", tmp_path / "again.jsonl")
    assert logged(tmp_path / "again.jsonl", "card")[-1]["text"].endswith("2 lines were changed by the editor.")


def test_a_line_gets_its_emotion_its_hold_and_its_shot_and_the_next_line_does_not(tmp_path):
    plain = cut_takes(["sample@177-184"], tmp_path / "plain.jsonl")
    edit = Edit(take=SAMPLE, event=177, emotion="Proud", hold=2.5, shot="close:Thisbe")
    film = cut_takes(["sample@177-184"], tmp_path / "film.jsonl", edit=[edit])

    pages, was = (clips_of(copy_of(177, cut.log), WordsClip) for cut in (film, plain))
    assert {page.emotion for page in pages} == {"proud"}
    assert [page.dur for page in pages] == pytest.approx([*(page.dur for page in was[:-1]), was[-1].dur + 2.5])
    assert film.running_time_s == pytest.approx(plain.running_time_s + 2.5)
    shots = [shot for played in play_through(read_take(film.log)) for shot in clips_of(played, ShotClip)]
    assert [(shot.kind, shot.role, shot.t) for shot in shots if shot.forced] == [("close", "flute", pages[0].t)]
    assert not shots[-1].forced
    assert report_take(film.log).ad_libs == report_take(plain.log).ad_libs


def test_an_edit_that_changes_nothing_leaves_no_mark(tmp_path):
    words = next(event["args"]["text"] for event in events_in(SAMPLE) if event["event_id"] == 192)
    cut = cut_takes(["sample@192"], tmp_path / "film.jsonl", edit=[Edit(take="sample", event=192, text=words, hold=0)])
    assert [event for event in events_in(cut.log) if "edited" in event] == []


def test_fitting_counts_the_edits_and_keeps_the_edited_line(tmp_path):
    plain = cut_takes(["sample@lion"], tmp_path / "plain.jsonl", fit=40)
    spoken = {event["event_id"] for event in events_in(SAMPLE) if event["tool"] == "say"}
    lost = next(event_id for gap in plain.dropped for event_id in gap.event_ids if event_id in spoken)
    film = cut_takes(["sample@lion"], tmp_path / "film.jsonl", fit=40, edit=[Edit(take="sample", event=lost, hold=6)])
    assert copy_of(lost, film.log).event.edited.hold == 6
    assert film.running_time_s <= 40


@pytest.mark.parametrize(
    ("flag", "value", "words"),
    [
        ("--say", "Just words", "--say: Just words names no line"),
        ("--say", "sample@192= \N{ZERO WIDTH SPACE}", "needs some words"),
        ("--say", f"sample@192={'a' * 4001}", "may have 4,000 characters"),
        ("--say", "sample@17=Hm.", "sample@17 is in none of the pieces"),
        ("--say", "sample@191=Hm.", "sample@191 is not a speech"),
        ("--say", "sample@9999=Hm.", "has no event 9999"),
        ("--emotion", "sample@192=angy", "Did you mean 'angry'?"),
        ("--emotion", "sample@185=sad", "is a heckle, which has no emotion"),
        ("--hold", "sample@192=601", "up to 600 seconds"),
        ("--hold", "sample@192=long", "sample@192"),
        ("--shot", "sample@192=medium", "wide, close, close:PUPPET or auto"),
        ("--shot", "sample@192=close:loin", "Did you mean 'lion'?"),
    ],
)
def test_an_edit_that_cannot_be_made_says_why_and_writes_nothing(tmp_path, flag, value, words):
    ran = run("cut", "sample@177-192", flag, value, "-o", tmp_path / "film.jsonl", status=2)
    assert words in " ".join(ran.words.split())
    assert list(tmp_path.iterdir()) == []


def test_edits_from_python_must_be_a_list_of_edits(tmp_path):
    with pytest.raises(InputError, match="list of `Edit`s"):
        cut_takes(["sample@192"], tmp_path / "film.jsonl", edit=Edit(take="sample", event=192, hold=1))


def test_a_stored_cut_with_edits_keeps_its_words_and_times(tmp_path):
    run("export", GOLDEN, "-o", tmp_path / "edits.srt")
    assert (tmp_path / "edits.srt").read_text() == GOLDEN.with_suffix(".srt").read_text()
    assert read_take(GOLDEN).opening.recipe.edits[0].shot == "close"


def test_a_mark_that_a_user_put_under_the_same_key_still_opens(tmp_path):
    (log := tmp_path / "mine.jsonl").write_text(
        SAMPLE.read_text().replace('{"event_id":192,', '{"edited":"me","event_id":192,')
    )
    assert [event.event_id for event in read_take(log).events if event.is_reworded] == [192]
