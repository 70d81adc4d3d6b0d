"""What people really type in a speech is spoken as it was typed, in every format, or the import says that it is not."""

import html
import random
import textwrap
from itertools import count
from pathlib import Path

import pytest

from stage_server.authoring.document import Paragraph
from stage_server.authoring.draft import draft_from
from stage_server.authoring.fountain_writing import as_fountain
from stage_server.authoring.items import DraftDirection, DraftSpeech, Reading
from stage_server.play.faults import Faults
from stage_server.play.script import SpokenLine, parse_script

BEFORE = [("ANN", "Good morning to you."), ("BOB", "Is it really?"), ("ANN", "I think that it is.")]
AFTER = [("ANN", "Well, I never."), ("BOB", "You never do."), ("ANN", "Goodbye to you.")]
SLUG = "INT. KITCHEN - DAY\n\n"
FORMATS = {
    "colons.txt": ("", "{name}: {words}\n", ""),
    "names above.txt": ("", "{name}\n{words}\n\n", ""),
    "bold.md": ("# Play\n\n", "**{name}:** {words}\n\n", ""),
    "printed.txt": (f"     {SLUG}     Ann and Bob sit at the table.\n\n", " " * 27 + "{name}\n{indented}\n\n", ""),
    "page.html": ("<!DOCTYPE html><html><body>", "<p><b>{name}:</b> {tagged}</p>\n", "</body></html>"),
    "draft.fdx": (
        '<?xml version="1.0"?>\n<FinalDraft DocumentType="Script"><Content>',
        '<Paragraph Type="Character"><Text>{name}</Text></Paragraph>'
        '<Paragraph Type="Dialogue"><Text>{escaped}</Text></Paragraph>',
        "</Content></FinalDraft>",
    ),
    "script.fountain": (SLUG, "{name}\n{words}\n\n", ""),
}
"""By a file's name: its start, the form of each speech, and its end."""
CONVERTED = [name for name in FORMATS if name != "script.fountain"]


def imported(words, file):
    """Import a script in which Bob's second speech is these words. Give what he says there, and the doubts' notes."""
    start, form, end = FORMATS[file]
    speeches = (
        form.format(
            name=name,
            words=said,
            indented=textwrap.indent(said, " " * 15),
            escaped=html.escape(said),
            tagged=html.escape(said).replace("\n", "<br>"),
        )
        for name, said in [*BEFORE, ("BOB", words), *AFTER]
    )
    draft = draft_from(f"{start}{''.join(speeches)}{end}".encode(), Path(file))
    lines = [each for each in parse_script(draft.fountain, Path(file)).passages if isinstance(each, SpokenLine)]
    assert [(each.speaker, each.text) for each in lines[:3] + lines[-3:]] == BEFORE + AFTER
    assert {each.speaker for each in lines[3:-3]} <= {"BOB"}
    return " ".join(each.text for each in lines[3:-3]), [each.note for each in draft.doubts + draft.left_out]


AS_TYPED = [
    "OK.\nSee you there.",
    "NO\nNot you.",
    *(":(", ":)", ";-)", "^^", "$$$", "Sad :( but fine :)"),
    "@ann it was me.",
    ".NET is down again.",
    "# of guests is ten.",
    "> 5 is fine.",
    "Run it with --help, from A --> B.",
    "Go to https://example.com/a--b_c now.",
    "Ring (555) 123-4567 about my 401(k), or call exit().",
    "(555) 123-4567 is my number.",
    "Delete src/*.js and lib/*/ now.",
    "It is in \\\\server\\share\\_tmp\\*.txt",
    "I am cool_cat_99, and you got 4*",
    "f**k this sh*t",
    "Tea | coffee?",
]


@pytest.mark.parametrize("words", AS_TYPED, ids=count())
def test_words_that_look_like_markup_are_spoken_as_they_were_typed(words):
    assert {file: imported(words, file)[0] for file in CONVERTED} == dict.fromkeys(CONVERTED, words.replace("\n", " "))


@pytest.mark.parametrize(
    ("words", "spoken"),
    [
        ("OK [laughs] fine.", "OK fine."),
        ("I... [pause] I did.", "I... I did."),
        ("(sighs) ...fine.", "...fine."),
        ("Well [sighs]... fine.", "Well ... fine."),
        ("(laughs) :D", ":D"),
        ("No. *never* again.", "No. never again."),
    ],
    ids=count(),
)
def test_a_direction_or_a_stress_takes_no_words_with_it(words, spoken):
    assert {file: imported(words, file)[0] for file in CONVERTED} == dict.fromkeys(CONVERTED, spoken)


@pytest.mark.parametrize("words", ["OK.\nSee you there.", "NO\n(pause)\nNot you."])
def test_a_fountain_speech_may_open_with_a_line_in_capitals(words):
    assert imported(words, "script.fountain") == (words.replace("\n(pause)", "").replace("\n", " "), [])


@pytest.mark.parametrize("action", ["THUNDER\nANN\nTwo.", "CLOSE ON\nA KNIFE.\n\nAnn takes it."])
def test_lines_of_action_in_capitals_make_no_speaker(action):
    assert parse_script(f"ANN\nOne.\n\n{action}\n", Path("a.fountain")).speakers() == {"ANN": 1}


@pytest.mark.parametrize(
    ("words", "file", "note"),
    [
        ("Tea | coffee", "names above.txt", "page number or rule"),
        ("Enter the code.", "names above.txt", "has no words"),
        ("Twelve / four is three.", "colons.txt", "starts a new line"),
        ("It is in C:\\new.", "draft.fdx", "starts a new line"),
        ("See [[page]] now.", "colons.txt", "brackets in a word"),
        ("@ann it was me.", "script.fountain", "name with no words under it"),
        ("f**k this sh*t", "script.fountain", "stars are taken for emphasis"),
        ("Well.\nANN: Not well.", "script.fountain", "not read as a speech"),
    ],
    ids=count(),
)
def test_words_that_will_not_be_shown_as_typed_are_listed(words, file, note):
    assert any(note in each for each in imported(words, file)[1])


@pytest.mark.parametrize(
    ("words", "is_listed"),
    [
        *((words, True) for words in ["It is in list[0] now.", "On my hon[ou]r.", "[T]he end."]),
        *((words, False) for words in ["OK [laughs] fine.", "Goodbye.[Exit.]", "[Aside]Never.", "你好[笑]再见。"]),
    ],
    ids=count(),
)
def test_a_direction_is_listed_only_if_its_brackets_may_be_part_of_a_word(words, is_listed):
    listed = {file: any("brackets in a word" in note for note in imported(words, file)[1]) for file in CONVERTED}
    assert listed == dict.fromkeys(CONVERTED, is_listed)


def test_check_names_a_line_whose_stars_fountain_takes_for_emphasis():
    faults = Faults()
    parse_script(
        "ANN\nAbso*bloody*lutely, and f\\*\\*k this sh\\*t.\n\nBOB\n2*3 is less than 4*5.\n", Path("a"), faults
    )
    assert [(fault.line, "stars are taken for emphasis" in fault.message) for fault in faults.found] == [(5, True)]


def test_any_lines_that_are_written_as_fountain_are_read_back_the_same():
    words = [
        "OK",
        "NO.",
        "I",
        "yes",
        "42",
        "CUT",
        "TO:",
        "INT.",
        "@a",
        "#b",
        "!",
        "~",
        "=",
        ".c",
        "^",
        "a_b",
        "4*",
        "\\",
    ]
    chance = random.Random(0)

    def line():
        return " ".join(chance.choices(words, k=chance.randint(1, 3)))

    for _ in range(300):
        parts = [line(), *(chance.choice([line(), DraftDirection("sits")]) for _ in range(chance.randint(0, 3)))]
        fountain = as_fountain(Reading("", [DraftSpeech("BOB", Paragraph("plain", "", "1"), parts)]))
        read = [each for each in parse_script(fountain, Path("a")).passages if isinstance(each, SpokenLine)]
        assert [(each.speaker, each.text) for each in read] == [
            ("BOB", part) for part in parts if isinstance(part, str)
        ]
