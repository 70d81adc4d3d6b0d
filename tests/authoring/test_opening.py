"""Recognise each format by its content, refuse other documents by name, and survive damaged and hostile ones."""

import io
import random
import re
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

from stage_server import limits
from stage_server.errors import InputError
from stage_server.play.script import parse_script
from tests.support.command import run
from tests.support.documents import SAID, blocks, each, imported, in_every_format, tei, word_xml, zipped

FILES = in_every_format()
SPEECHES = each("<sp><speaker>{name}</speaker><p>{words}</p></sp>")


@pytest.mark.parametrize(
    ("case", "said"),
    [
        ("chat.txt", "Mum 3, Theo 2, Gran 1."),
        ("final-draft.fdx", "UNA 2, VIC 1."),
        ("word.docx", "ADA 2, BEN 2."),
        ("tei.xml", "GRETE 2, HANS 2."),
    ],
)
def test_a_document_becomes_a_folder_that_passes_its_check(tmp_path, case, said):
    ran = run("new", tmp_path / "play", "--script", Path(__file__).parent / "cases" / case)
    assert f"Speakers: {said}" in ran.output
    run("check", tmp_path / "play")


@pytest.mark.parametrize("format_", FILES)
def test_a_format_is_known_by_its_content_whatever_the_file_is_called(format_):
    assert blocks(imported(FILES[format_], name="wrong.pdf"))[-4:] == SAID


@pytest.mark.parametrize("format_", ["Final Draft", "TEI", "HTML", "WhatsApp"])
def test_utf_16_is_read_and_a_named_encoding_overrules(format_):
    text = FILES[format_].decode()
    assert blocks(imported(text.encode("utf-16"))) == SAID
    assert blocks(imported(text.encode("mac-roman"), "mac-roman")) == SAID


def test_a_named_encoding_is_said_to_mean_nothing_for_word():
    assert "was not used" in imported(FILES["Word"], "cp1252").warnings[0].text


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"{\\rtf1 ANN: Hello.", r"rich text \(.rtf\).*Save it as Word"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", r"old Word file \(.doc\).*Save it as .docx"),
        (zipped({"mimetype": "", "content.xml": ""}), r"\(.odt\).*Save it as Word"),
        (zipped({"Index/Document.iwa": ""}), "Pages.*Export it as Word"),
        (zipped({"project.rdf": "", "script-1.html": ""}), "Celtx.*Export"),
        (zipped({"one.txt": "", "two.txt": ""}), "Unpack the script"),
        (FILES["Word"][:-30], "damaged or cut short"),
        (b'<?xml version="1.0"?><svg/>', "starts with <svg>"),
        (b"<FinalDraft>\n<Content>\n</FinalDraft>", "script:3: this XML is damaged"),
        (b'{"name": "package"}', "has no messages"),
        (b'{"messages":\n[', "script:2: this JSON is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_named_with_what_to_do(data, complaint):
    with pytest.raises(InputError, match=complaint):
        imported(data)


def with_entities(declarations, use):
    return f"<!DOCTYPE TEI [{declarations}]>" + tei(SPEECHES.replace("key", use))


LAUGHS = '<!ENTITY a0 "ha">' + "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(9))
PAST_A_LIMIT = {
    "unpacked, this is": lambda: zipped({"word/document.xml": b" " * (limits.MARKUP_BYTES + 1)}),
    "packed in an unusual way": lambda: zipped({"word/document.xml": word_xml("")}, zipfile.ZIP_BZIP2),
    "20,000 files": lambda: zipped({str(n): "" for n in range(limits.ZIP_FILES + 1)}, zipfile.ZIP_STORED),
    "1,000,000 tags": lambda: tei("<p/>" * limits.MARKUP_TAGS),
    "more than 200 deep": lambda: tei("<p>" * 201 + "</p>" * 201),
    "nested more than 200": lambda: tei("<p>" * 5000 + "</p>" * 5000),
    "more than 2,000 deep": lambda: "<html>" + "<div>" * 5000,
    "more than 100 deep": lambda: '{"messages":' + "[" * 5000,
    "the text in this is": lambda: tei(f"<p>{'a' * limits.TEXT_FILE_BYTES}b</p>"),
    "entit": lambda: with_entities(LAUGHS, "&a9;"),
    "200 characters each": lambda: with_entities(f'<!ENTITY a "{"a" * 201}">', "&a;"),
    "2,000 parts": lambda: "Content-Type: multipart/related; boundary=a\n" + "\n--a\nContent-Type: a/b\n" * 2001,
}


@pytest.mark.parametrize("complaint", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused(complaint):
    with pytest.raises(InputError, match=complaint):
        imported(PAST_A_LIMIT[complaint]())


def test_the_deepest_xml_that_is_allowed_is_read():
    assert blocks(imported(tei("<div>" * 195 + SPEECHES + "</div>" * 195))) == SAID


def test_short_entities_are_written_out_and_no_other_file_is_read(tmp_path):
    (tmp_path / "other.txt").write_text("private")
    (tmp_path / "other.dtd").write_text('<!ENTITY eacute "private">')
    assert "Who has the bell?" in imported(with_entities('<!ENTITY it "bell">', "&it;")).fountain
    linked = f'<!DOCTYPE TEI SYSTEM "{(tmp_path / "other.dtd").as_uri()}">' + tei(SPEECHES.replace("é", "&eacute;"))
    assert blocks(imported(linked)) == SAID
    with pytest.raises(InputError, match="stands for another file"):
        imported(with_entities(f'<!ENTITY it SYSTEM "{(tmp_path / "other.txt").as_uri()}">', "&it;"))


SCRAPS = (
    *("", " ", "\n", "(", ")", "[", "]", ":", "*", "❤", "0", "ACT I", "INT. A", "Cast", "Curtain", "null", "[]", "{}"),
    *("<br/>", "<sp/>", "<stage/>", "<speaker/>", "<head/>", "<td/>", "<h1>A</h1>", "<i>a</i>", "<pre>a</pre>"),
)


def damaged(data, chance):
    """Change a few bytes of a file, or a few of its words and tags."""
    if chance.random() < 0.25:
        at = chance.randrange(len(data))
        return data[:at] + chance.randbytes(2) + data[at + chance.choice([2, 2, 9, len(data)]) :]
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return zipped({name: damaged(archive.read(name), chance) for name in archive.namelist()})
    pieces = re.findall(rb'<[^<>]*>|"[^"]*"|\w+|[\s\S]', data)
    for _ in range(chance.randint(1, 4)):
        at, other = (
            chance.randrange(len(pieces)),
            chance.choice([chance.choice(SCRAPS).encode(), chance.choice(pieces)]),
        )
        pieces[at] = chance.choice([other, pieces[at] + other])
    return b"".join(pieces)


@pytest.mark.parametrize("format_", FILES)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(format_):
    chance, read = random.Random(format_), 0
    for _ in range(120):
        with suppress(InputError):
            read += bool(parse_script(imported(damaged(FILES[format_], chance)).fountain, Path("script")))
    assert read
