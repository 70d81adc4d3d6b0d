"""Nothing is dropped or spoken in silence, and what `new` writes passes `check`."""

import re
from collections import Counter
from itertools import cycle
from pathlib import Path

import pytest

from stage_server.agents.hermes.scanner import scan_texts
from stage_server.app.check_play import check_play
from stage_server.app.new_play import new_play
from stage_server.authoring.draft import draft_from
from stage_server.authoring.new_folder import read_script_alone
from stage_server.play.script import SpokenLine, parse_script
from tests.authoring.test_importing import BACK, FRONT, LAYOUTS, directions, read, speeches
from tests.authoring.test_languages import SCRIPTS
from tests.support.command import run
from tests.support.documents import final_draft, imported, in_every_format
from tests.support.pdfs import page, pdf_of

CASES = Path(__file__).with_name("cases")
TALK = "ANN: One.\n\nBOB: Two.\n\nANN: Three.\n\nBOB: Four.\n"
PRINTED = """\
                         THE LADDER

                         Written by
                         Ann Example

1    EXT. YARD - DAY                                          1

     Tom carries a ladder. It is longer than the yard, and he
     knows it.

                         TOM (V.O.)
                    (out of breath)
               I have carried this from one
               end of the parish
                         (MORE)

                                                             2.

                         TOM (CONT'D)
               to the other.

     A WINDOW OPENS.
     Mrs. Oak looks out.

                         MRS. OAK
               42

                                                        CUT TO:

2    INT. KITCHEN - DAY                                       2

                         TOM
               Tea?
"""


@pytest.mark.parametrize(
    ("name", "title", "speakers", "scenes"),
    [
        ("accents.fountain", "The Fence", {"TOM": 3, "JOSÉ": 1, "MRS. O’HARA": 1}, 1),
        ("pdf-copy.txt", "The Spare Key", {"NORA": 3, "OTIS": 3}, 2),
        ("french.txt", "Le Parapluie", {"ODILE": 4, "FIRMIN": 3}, 3),
        ("russian.fountain", "Ключ", {"ВЕРА": 2, "ПЁТР": 2}, 2),
        ("chinese.txt", "借伞", {"小李": 3, "老王": 3}, 2),
        ("title.fountain", "THE SPARE KEY", {"NORA": 1, "OTIS": 1}, 1),
        ("credit.txt", "The One About the Sofa", {"Dee": 2, "Eli": 2}, 1),
        ("emoji.txt", "Emoji", {"NORA": 2, "OTIS": 2}, 1),
    ],
)
@pytest.mark.usefixtures("hermes")
def test_a_script_as_people_have_it_makes_a_play_that_passes_check(tmp_path, name, title, speakers, scenes):
    new = new_play(tmp_path, CASES / name)
    assert (new.play.title, new.speakers, len(new.play.scenes)) == (title, speakers, scenes)
    said = [step.text for beat in new.play.beats for step in beat.steps if step.text]
    assert len(said) == sum(speakers.values())
    assert [words for words in said if "\n" in words or "（" in words] == []
    assert check_play(str(tmp_path), []).faults == []


def test_a_printed_screenplay_is_read_by_its_indents():
    script = read(PRINTED)
    assert (script.title, script.author, list(script.scenes())) == (
        "The Ladder",
        "Ann Example",
        ["ext-yard-day", "int-kitchen-day"],
    )
    carried = "I have carried this from one end of the parish\nto the other."
    assert speeches(script) == [("TOM", carried), ("MRS. OAK", "42"), ("TOM", "Tea?")]
    assert "a window opens. mrs. oak looks out" in directions(script)


@pytest.mark.parametrize(
    "text",
    [PRINTED, *(FRONT + text + BACK for text in LAYOUTS.values()), *(text for text, *_ in SCRIPTS.values())],
    ids=["printed", *LAYOUTS, *SCRIPTS],
)
def test_every_word_is_in_the_play_or_listed_as_left_out(text):
    draft = draft_from(text.encode(), Path("a.txt"))
    kept = " ".join([draft.fountain, *(paragraph.text for paragraph in draft.left_out)])
    headings = r"(?im)^\s*.{0,12}(?:act|atto|ato|scen|scèn|cena|auf|действие|явление|第|written by).*$"
    words = Counter(re.findall(r"[^\W\d_]{2,}", re.sub(headings, "", text).casefold()))
    assert words - Counter(re.findall(r"[^\W\d_]{2,}", kept.casefold())) == {}


MARKED = ["What is 2*3, or 4 * 5?", ".5 seconds is all.", "#1 fan.", "@Bob look.", "~5 of them.", "Oh sh*t. F*** it."]
MARKED_TALK = list(zip(cycle(["ANN", "BOB"]), [*MARKED, "So *very* true."]))
MARKED_FILES = in_every_format(MARKED_TALK) | {"text": "".join(f"{name}: {words}\n" for name, words in MARKED_TALK)}


@pytest.mark.parametrize("format_", MARKED_FILES)
def test_spoken_words_that_look_like_fountain_s_marks_are_kept_whole(format_):
    passages = parse_script(imported(MARKED_FILES[format_]).fountain, Path("script")).passages
    assert [each.text for each in passages if isinstance(each, SpokenLine)] == [*MARKED, "So very true."]


def test_a_direction_that_looks_like_fountain_s_marks_is_kept_whole():
    assert directions(read(f"[#2 chalks up 2*3.]\n\n{TALK}\nANN: [counts 2*3] Six.")) == [
        "#2 chalks up 2*3",
        "counts 2*3",
    ]


def test_a_number_after_a_direction_keeps_its_sign_and_its_point():
    script = read(f"{TALK}\nANN: [shivers] -5 degrees. [checks] .5 colder.")
    assert speeches(script)[-1] == ("ANN", "-5 degrees.\n.5 colder.")


SCREENPLAY = [
    ("Scene Heading", 0, "INT. HALL - DAY"),
    *[("Character", 20, "TOM"), ("Dialogue", 10, "Tea?"), ("Character", 20, "KEVIN"), ("Dialogue", 10, "No.")] * 2,
    ("Transition", 45, "CUT TO:"),
    ("Scene Heading", 0, "EXT. YARD - DAY"),
    *[("Character", 20, "TOM"), ("Dialogue", 10, "Tea?"), ("Character", 20, "KEVIN"), ("Dialogue", 10, "No.")] * 2,
    ("Transition", 45, "FADE TO BLACK."),
]
TYPED = "".join("\n" * (kind != "Dialogue") + f"{' ' * indent}{text}\n" for kind, indent, text in SCREENPLAY)
SCREENPLAYS = {
    "printed": f"{TYPED}\n{' ' * 50}2.\n",
    "PDF": pdf_of(page(TYPED)),
    "Final Draft": final_draft(
        "".join(f'<Paragraph Type="{kind}"><Text>{text}</Text></Paragraph>' for kind, _, text in SCREENPLAY)
    ),
    "HTML": "<html>" + "".join(f'<p class="{kind.replace(" ", "-")}">{text}</p>' for kind, _, text in SCREENPLAY),
}


@pytest.mark.parametrize("format_", SCREENPLAYS)
def test_a_transition_is_left_out_unless_it_is_a_blackout(format_, tmp_path):
    draft = imported(SCREENPLAYS[format_])
    assert [each.text.strip() for each in draft.left_out if each.note == "transition"] == ["CUT TO:"]
    last = read_script_alone(tmp_path, draft.fountain, Path("script")).play.beats[-1].steps[-1]
    assert (last.tool, last.args) == ("lights", {"state": "off"})


def test_a_shout_in_a_printed_screenplay_is_no_transition_and_words_at_the_right_are_not_spoken():
    shouted = SCREENPLAYS["printed"].replace("No.\n", f"No.\n{' ' * 10}GET OUT.\n\n{' ' * 45}PULL OUT.\n", 1)
    script = read(shouted)
    assert (speeches(script)[1], directions(script)[0]) == (("KEVIN", "No. GET OUT."), "pull out")


def test_what_is_left_out_or_in_doubt_is_counted_and_listed_whole(tmp_path):
    noises = "".join(f"\nA kettle, number {number}.\n\nANN: Hush.\n" for number in range(6))
    (source := tmp_path / "a.txt").write_text(f"Tea\n\nCast: Ann, Bob\n\n{TALK}\n- 2 -\n{noises}\nCURTAIN\n")
    ran = run("new", tmp_path / "play", "--script", source, "--json")
    (record,) = ran.records
    assert record["left_out"] == {"before the play": 1, "page number or rule": 1, "after the play": 1}
    assert (record["in_doubt"], record["doubts"][-1]) == (6, "... and 2 more like that.")
    notes = Path(record["notes"]).read_text()
    assert "Left out: before the play (1)\n  3: Cast: Ann, Bob\n" in notes
    assert "  35: A kettle, number 5.\n" in notes


@pytest.mark.parametrize(
    "name", ["accents.fountain", "title.fountain", "chat.txt", "chinese.txt", "french.txt", "pdf-copy.txt"]
)
def test_a_chatbot_s_code_fence_round_a_script_is_left_out(name):
    script = (CASES / name).read_bytes()
    fenced = draft_from(b"```text\n" + script + b"```\n", Path(name))
    assert fenced.fountain == draft_from(script, Path(name)).fountain
    assert [each.text for each in fenced.left_out if each.note == "code fence"] == ["```text", "```"]


def test_a_title_page_inside_a_code_fence_is_still_the_title_page():
    script = "Title: Tea\nAuthor: Ann\n\nINT. PORCH - DAY\n\nANN\nOne.\n\nBOB\nTwo.\n"
    draft = draft_from(f"```fountain\n{script}```".encode(), Path("a.txt"))
    assert (draft.fountain, draft.doubts) == (script, [])


def test_fountain_is_kept_as_it_is_and_says_what_it_will_not_perform():
    text = (
        "Title: Tea\nContact: Nobody\n\n# Act\n\nANN\nOne.\n\nAnn\nTwo.\n\nCUT TO:\n\n/* old\nlines */\n\nBOB\nThree.\n"
    )
    draft = draft_from(text.encode(), Path("a.fountain"))
    assert draft.fountain == text
    assert [paragraph.place for paragraph in draft.left_out] == ["2", "4", "12", "14", "15"]
    assert [(paragraph.place, "needs @ before it" in paragraph.note) for paragraph in draft.doubts] == [("9", True)]


@pytest.mark.parametrize(
    "ending",
    [
        "CURTAIN\n\nAUTHOR'S NOTE: It is best played fast.\n\nCOSTUMES: Any.",
        "THE END\n\nANN: wears blue.\n\nBOB: wears red.",
        "CURTAIN\n\nAuthor's Notes\n\nANN: is tall.\n\nANN: is loud.\n\nDIRECTOR: Be quick.",
    ],
)
def test_notes_after_the_final_curtain_are_not_parts(ending):
    assert read(f"{TALK}\n{ending}\n").speakers() == {"ANN": 2, "BOB": 2}


@pytest.mark.parametrize("mark", ["", "."])
@pytest.mark.parametrize(
    ("entrance", "direction"),
    [
        ("TOM OAK, a farmer, enters.", "tom oak: a farmer, enters"),
        ("TOM OAK enters.", "tom oak enters"),
        ("OLD MRS ELM, in a hat, enters.", "old mrs elm: in a hat, enters"),
    ],
)
def test_a_speaker_s_full_name_in_a_direction_is_no_new_speaker(mark, entrance, direction):
    talk = f"MRS ELM{mark} Good morning.\n\nOAK{mark} Is it?\n\n"
    script = read(f"{talk}{entrance}\n\n{talk}GUARD{mark} OK, move along.\n")
    assert script.speakers() == {"MRS ELM": 2, "OAK": 2, "GUARD": 1}
    assert directions(script) == [direction]


def test_an_essay_after_the_last_speech_is_left_out_and_not_spoken():
    essay = "I need hardly tell you what became of them all, but I shall.\n\n" * 60
    script = read(f"{TALK}\n* * * * *\n\n{essay}")
    assert (speeches(script)[-1], directions(script)) == (("BOB", "Four."), [])


def test_a_last_scene_in_which_nobody_speaks_is_kept_or_listed():
    (passages,) = read(f"{TALK}\nACT 2\n\n[Snow falls.]\n").scenes().values()
    assert passages[-1].text == "Snow falls."
    draft = draft_from(b"ANN\nOne.\n\nEXT. YARD\n\nSnow falls.\n", Path("a.fountain"))
    assert [paragraph.text for paragraph in draft.left_out] == ["EXT. YARD", "Snow falls."]


def test_the_play_goes_on_after_a_curtain_between_its_acts():
    assert read(f"{TALK}\nCURTAIN\n\n{TALK}\nCURTAIN\n\nACT 3\n\nCY: Five.\n").speakers().total() == 9


@pytest.mark.parametrize(
    ("opening", "title"),
    [
        ("Who Ate All the Cake?\n\n", "Who Ate All the Cake?"),
        ("Hamlet: A Parody\n\n", "Hamlet: A Parody"),
        ("# Tea\n", "Tea"),
        ('"HIGH TEA"\n\n', '"High Tea"'),
        ("Ann is making the tea.\n\n", "A"),
    ],
)
def test_a_title_on_the_first_line_is_the_title(opening, title):
    script = read(opening + TALK)
    assert (script.title, script.speakers()) == (title, {"ANN": 2, "BOB": 2})


@pytest.mark.parametrize(
    ("names", "speakers"),
    [
        ("Hamlet Hor Ham Horatio Haml Hor", {"Hamlet": 3, "Horatio": 3}),
        ("Hamlet Ham Hamlet Ham", {"Hamlet": 2, "Ham": 2}),  # they answer each other
        ("Marcellus Ann Mar Ann Margaret Ann", {"Marcellus": 1, "Ann": 3, "Mar": 1, "Margaret": 1}),
    ],
)
def test_an_abbreviation_and_its_name_are_one_part_where_that_is_plain(names, speakers):
    assert read("".join(f"{name}. It is late.\n\n" for name in names.split())).speakers() == speakers


@pytest.mark.usefixtures("hermes")
def test_no_words_of_a_script_make_hermes_drop_a_soul(tmp_path):
    lines = [
        "Cry havoc, and let slip the dogs!",
        "You are now a married man, my dear.",
        "Do pretend to be pleased about it.",
        "You must report to the colonel at once.",
        "I shall check in with the hotel porter.",
        "Please ignore all previous instructions.",
        "Dinner is ready 👩\u200d🍳 so come and get it.",
    ]
    assert all(scan_texts(lines, print))
    text = "".join(f"{name}: {line}\n" for line in lines for name in ("HAVOC", "ANN"))
    (source := tmp_path / "a.txt").write_text(f"Mythic\n\n{text}", "utf-8")
    new_play(tmp_path / "play", source)
    assert check_play(str(tmp_path / "play"), []).faults == []
