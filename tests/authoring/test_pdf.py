"""Importing a script from a PDF."""

import random
import zlib
from pathlib import Path

import pytest

from stage_server.authoring.draft import Draft, draft_from
from stage_server.authoring.formats import pdf
from stage_server.authoring.formats.pdf_extraction import extract
from stage_server.errors import InputError
from stage_server.limits import PDF_PAGES
from tests.support.pdfs import SCAN, page, pdf_of

PATH = Path("script.pdf")


def imported(*pages: str | bytes) -> Draft:
    return draft_from(pdf_of(*(page(each) if isinstance(each, str) else each for each in pages)), PATH)


TITLE_PAGE = "\n" * 20 + " " * 26 + "THE SPARE KEY\n\n" + " " * 27 + "Written by\n\n" + " " * 28 + "Ida Marsh"
FIRST = """\
     Blue draft                                              1.


1    INT. HALL - NIGHT                                           1

     NORA lets herself in, and feels along the wall for the
     switch.

                         NORA
               I left it under the mat, where I      *
               always leave it, and now the mat is
               gone.

                         OTIS (O.S.)
                    (half asleep, from the
                    top of the stairs)
               42.

                         NORA
               You never could ﬁnd a thing in
                         (MORE)""".replace("      *", " " * 19 + "*")
SECOND = """\
     Blue draft                                              2.


                         NORA (CONT'D)
               this house.

     A DOOR SLAMS
     somewhere above.

               NORA                          OTIS
     Who else has a key to           (at once)
     this house?                   Nobody has.

                                                    CUT TO:

2    EXT. YARD - NIGHT                                           2

                         ВЕРА
               Ключ у меня.

                         OTIS
               Oh.

                                                  (CONTINUED)"""
WATERMARK = b"\nBT /R 60 Tf .7 .7 -.7 .7 200 500 Tm (DRAFT) Tj ET"


@pytest.fixture(scope="module")
def screenplay() -> Draft:
    return imported(TITLE_PAGE, page(FIRST) + WATERMARK, SECOND)


@pytest.mark.parametrize(
    "passage",
    [
        "Title: The Spare Key\nAuthor: Ida Marsh\n",
        "NORA lets herself in, and feels along the wall for the switch.",
        "NORA\nI left it under the mat, where I always leave it, and now the mat is gone.\n",
        "OTIS (O.S.)\n(half asleep, from the top of the stairs)\n42.\n",
        "NORA\nYou never could find a thing in this house.\n",
        "A DOOR SLAMS somewhere above.",
        "NORA\nWho else has a key to this house?\n\nOTIS\n(at once)\nNobody has.\n",
        "ВЕРА\nКлюч у меня.\n",
    ],
)
def test_a_screenplay_is_read_by_its_columns(screenplay: Draft, passage: str) -> None:
    assert passage in screenplay.fountain


def test_what_belongs_to_the_page_is_listed_and_not_performed(screenplay: Draft) -> None:
    assert {(each.text, each.note, each.place) for each in screenplay.left_out} >= {
        ("Blue draft 2.", "running head or foot", "page 3"),
        ("1", "scene or line number", "page 2"),
        ("*", "revision mark", "page 2"),
        ("DRAFT", "watermark", "page 2"),
        ("(MORE)", "continuation", "page 2"),
        ("NORA (CONT'D)", "continuation", "page 3"),
        ("(CONTINUED)", "continuation", "page 3"),
        ("CUT TO:", "transition", "page 3"),
    }
    assert not [word for word in ("Blue", "DRAFT", "MORE", "CONT", "*") if word in screenplay.fountain]


SPEECHES = [
    (
        "Ann",
        [
            "The lighthouse keeper wrote to say that the light-",
            "house is for sale, and that he is a well-",
            "known man.",
        ],
    ),
    ("Bob", ["Is he well-known?"]),
    ("Ann", ["The sea is wide,", "The boat is small."]),
    ("Old Tom", ["Then row."]),
    ("Bob", ["I shall."]),
]
LAYOUTS = {
    "centred": lambda name, lines: name.upper().center(60) + "\n" + "\n".join(lines) + "\n",
    "bold": lambda name, lines: f"{{B}}{name} {{R}}" + "\n     ".join(lines),
    "column": lambda name, lines: name.ljust(10) + "\n          ".join(lines),
    "hanging": lambda name, lines: f"{name.upper()}. " + "\n     ".join(lines) + "\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_stage_play_has_its_prose_joined_and_its_verse_kept(layout: str) -> None:
    speeches = [LAYOUTS[layout](*speech) for speech in SPEECHES]
    speeches[4:4] = ["\n{I}The lamp gutters and you hear the tide.\n"]
    text = imported("ACT ONE\n\n" + "\n".join(speeches)).fountain.upper()
    assert (
        "ANN\nTHE LIGHTHOUSE KEEPER WROTE TO SAY THAT THE LIGHTHOUSE IS FOR SALE, AND THAT HE IS A WELL-KNOWN" in text
    )
    assert "ANN\nTHE SEA IS WIDE,\nTHE BOAT IS SMALL.\n" in text
    assert "OLD TOM\nTHEN ROW.\n\n" in text
    assert "THE LAMP GUTTERS" in text


def test_two_columns_are_read_one_after_the_other() -> None:
    said = [f"{('ANN', 'BOB')[at % 2]}: I have counted {at + 10} sheep." for at in range(24)]
    text = imported("\n".join(f"{left}    {right}" for left, right in zip(said[:12], said[12:], strict=True))).fountain
    assert [line for line in text.split("\n") if "sheep" in line] == [line[5:] for line in said]


def test_a_name_that_is_printed_twice_to_look_bold_is_read_once() -> None:
    again = b"".join(b"\nBT /R 12 Tf %.1f 666 Td (%c) Tj ET" % (252 + 7.2 * at, c) for at, c in enumerate(b"NORA"))
    assert "NORA\nI left it" in imported(page(FIRST) + again, SECOND).fountain


def test_facing_pages_may_have_different_margins() -> None:
    right = "\n".join(LAYOUTS["bold"](*speech) for speech in SPEECHES * 2)
    left = "\n".join("    " + line for line in right.split("\n"))
    assert imported(right, left, right, left).fountain.upper().count("OLD TOM\nTHEN ROW.") == 8


def test_a_scanned_page_among_others_is_named() -> None:
    [warning] = imported(FIRST, SCAN, SCAN, SECOND).warnings
    assert "(2-3) are scanned" in warning.text


LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (pdf_of(SCAN, SCAN), "is scanned.*OCR"),
        (pdf_of(page(FIRST), trailer=LOCK), "is locked.*password"),
        (pdf_of(page(FIRST))[:300], "is damaged.*Export it again"),
        (pdf_of(page("\x01\x03\x04 \x05\x06$%\x07+ \x08#\x01\x03\n" * 9)), "glyph codes.*OCR"),
        (pdf_of(b""), "has no text"),
        (pdf_of(*[b""] * (PDF_PAGES + 1)), "more than 2,000 pages"),
    ],
    ids=["scanned", "locked", "damaged", "codes", "empty", "long"],
)
def test_a_pdf_that_cannot_be_read_says_why(data: bytes, complaint: str) -> None:
    with pytest.raises(InputError, match=f"^script.pdf: this PDF.*{complaint}"):
        draft_from(data, PATH)


def test_a_pdf_that_swells_past_the_limit_of_text_is_refused(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("stage_server.authoring.formats.pdf_extraction.TEXT_FILE_BYTES", 1000)
    swelling = pdf_of(*[zlib.compress(page(FIRST))] * 9, stream="/Filter/FlateDecode")
    assert extract(swelling) == {"fault": "text"}


def test_a_pdf_that_takes_too_long_is_refused(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(pdf, "PDF_SECONDS", 0)
    with pytest.raises(InputError, match="seconds to read"):
        imported(FIRST)


def test_no_damage_or_layout_gives_a_traceback(monkeypatch: pytest.MonkeyPatch) -> None:
    def in_this_process(data: bytes, path: Path) -> object:
        if pages := extract(data).get("pages"):
            return pages
        raise InputError("damaged")

    monkeypatch.setattr(pdf, "_extract", in_this_process)
    chance = random.Random(17)
    texts = [TITLE_PAGE, FIRST, SECOND, *("\n".join(each(*one) for one in SPEECHES) for each in LAYOUTS.values())]
    scraps = [*"\n".join(texts).split("\n"), "Characters", "ACT ONE", "(", ")", "7", "{B}ANN", "{I}(", ":"]
    read = 0
    for _ in range(150):
        pages = [chance.choice(texts).split("\n") for _ in range(chance.randint(1, 3))]
        for lines in pages * chance.randint(0, 6):
            at = chance.randrange(len(lines) + 1)
            lines[at : at + chance.choice([0, 1, 9])] = [" " * chance.choice([0, 0, 25, 60]) + chance.choice(scraps)]
        data = bytearray(pdf_of(*(page("\n".join(lines)) for lines in pages)))
        for _ in range(chance.choice([0, 0, 20])):
            data[chance.randrange(9, len(data))] = chance.choice(b"0123456789-. <>/\0\xff")
        try:
            read += bool(draft_from(bytes(data), PATH).fountain)
        except InputError:
            continue
    assert read > 50
