"""Start a play from Python or the command line, from a script in a detected or a named encoding."""

import tomllib

import pytest

from stage_server.app.load_play import load_play
from stage_server.app.new_play import new_play
from stage_server.errors import InputError
from tests.support.command import run

CAFE = "ANN: Good morning.\nBOB: Shall we meet at the café?\nANN: You liked it last week.\nBOB: I was being polite.\n"
POLISH = "ANNA: Gdzie są moje książki?\nPAWEŁ: Leżą na stole.\nANNA: Dziękuję.\nPAWEŁ: Proszę.\n"


@pytest.fixture
def script(tmp_path):
    return tmp_path / "script.txt"


def test_the_result_says_what_was_made_and_nothing_is_printed(tmp_path, script, capsys):
    script.write_text(CAFE, "utf-8")
    new = new_play(str(tmp_path / "play"), str(script))
    assert (new.folder, new.play.title, new.speakers) == (tmp_path / "play", "Script", {"ANN": 2, "BOB": 2})
    assert (new.encoding, new.layout, new.doubts, new.warnings) == ("utf-8", "NAME: line", [], [])
    assert load_play(new.folder).roles == ["ann", "bob"]
    assert new_play(tmp_path / "starter").play.title == "The Last Slice"
    assert capsys.readouterr() == ("", "")


def test_a_guess_shows_a_line_as_it_was_read_and_how_to_overrule_it(tmp_path, script):
    script.write_text(CAFE, "cp1252")
    ran = run("new", tmp_path / "play", "--script", script)
    assert "script.txt (cp1252)" in ran.output
    assert 'cp1252 is a guess. Line 2 was read as "BOB: Shall we meet at the café?".' in ran.words
    assert "--encoding NAME" in ran.words


def test_the_line_that_is_shown_has_the_letter_in_it_however_long_it_is(tmp_path, script):
    script.write_text(CAFE.replace("Shall we", "Well, now, let me see. " * 10 + "Shall we"), "cp1252")
    (warning,) = new_play(tmp_path / "play", script).warnings
    assert "meet at the café?" in warning.text


def test_a_header_that_names_an_encoding_is_not_believed_over_the_bytes(tmp_path, script):
    script.write_text(f"Character set encoding: cp1252\n\n{CAFE}", "utf-8")
    new = new_play(tmp_path / "play", script)
    assert (new.encoding, new.play.beats[-3].lines) == ("utf-8", ["Shall we meet at the café?"])


def test_a_named_encoding_overrules_the_detector_and_is_no_guess(tmp_path, script):
    script.write_text(POLISH, "cp1250")
    ran = run("new", tmp_path / "play", "--script", script, "--encoding", "Windows-1250")
    assert "script.txt (cp1250)" in ran.output
    assert ran.words == ""
    assert load_play(tmp_path / "play").play.beats[0].lines == ["Gdzie są moje książki?"]


@pytest.mark.parametrize(
    ("encoding", "complaint"),
    [
        ("utf-8", "script.txt:2: this line is not utf-8 text."),
        ("ansi-ish", "there is no text encoding 'ansi-ish'."),
        ("hex", "there is no text encoding 'hex'."),
        ("", "there is no text encoding ''."),
    ],
)
def test_an_encoding_that_is_unknown_or_does_not_fit_is_refused(tmp_path, script, encoding, complaint):
    script.write_text(CAFE, "cp1252")
    words = run("new", tmp_path / "play", "--script", script, "--encoding", encoding, status=2).words
    assert words.startswith("theater: --encoding: ")
    assert complaint in words
    assert not (tmp_path / "play").exists()


def test_an_encoding_needs_a_script(tmp_path):
    with pytest.raises(InputError, match="no script") as caught:
        new_play(tmp_path / "play", encoding="cp1252")
    assert caught.value.field == "encoding"


def test_any_title_and_name_are_quoted_in_the_manifest_which_keeps_its_comments(tmp_path, script):
    script.write_text('Title: The "Back\\slash"\n\n@Zoë\nOne.\n\n@O\'Hara\nTwo.\n', "utf-8")
    new_play(tmp_path / "play", script)
    text = (tmp_path / "play" / "play.toml").read_text("utf-8")
    assert tomllib.loads(text)["title"] == 'The "Back\\slash"'
    assert '[roles."zoë"]\npuppets = ["zoë"]\n' in text
    assert 'ohara = { name = "O\'Hara", look = ["woman"] }' in text
    assert text.startswith("# Everything here is optional.")


def test_an_imported_script_keeps_its_blackouts_and_voices_from_off_and_is_dressed_by_its_cast_list(tmp_path):
    script = tmp_path / "sketch.txt"
    script.write_text(
        "CHARACTERS\n\nGordon, a large green dragon\nKevin, a knight\n\nSCENE 1\n\n"
        "GORDON: Who is there?\nKEVIN (O.S.): Nobody.\nGORDON: Good.\n\n[BLACKOUT]\n\n"
        "KEVIN: Me again.\nGORDON: Oh.\nKEVIN: Sorry.\nGORDON: Well.\n\n[Blackout.]\n"
    )
    new_play(tmp_path / "sketch", script)
    play = load_play(tmp_path / "sketch").play
    steps = [step for beat in play.beats for step in beat.steps]
    assert [step.args["state"] for step in steps if step.tool == "lights"] == ["off", "on", "off"]
    assert [step.text for step in steps if "where" in step.args] == ["Nobody."]
    assert (play.puppets["gordon"].look, play.puppets["gordon"].size) == (["monster", "man", "green"], 1.08)
