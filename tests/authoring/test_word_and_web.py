"""Import Word files and web pages by how they are set."""

import io

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Inches

from tests.support.documents import SAID, TALK, WORD, blocks, each, imported, left_out, word_xml, zipped

DEED = "Rain falls on the roof."
WANTED = [*SAID[:2], DEED, *SAID[2:]]


def by_styles(document, name, words):
    for style, text in (("Character", name), ("Dialogue", words)) if name else (("Stage Direction", words),):
        if style not in document.styles:
            document.styles.add_style(style, WD_STYLE_TYPE.PARAGRAPH)
        document.add_paragraph(text, style)


def by_indents(document, name, words):
    if name:
        document.add_paragraph(name).paragraph_format.left_indent = Inches(2)
    document.add_paragraph(words).paragraph_format.left_indent = Inches(1 if name else 0)


def by_centring(document, name, words):
    if name:
        document.add_paragraph(name).alignment = WD_ALIGN_PARAGRAPH.CENTER
    document.add_paragraph().add_run(words).italic = not name


def by_bold(document, name, words):
    paragraph = document.add_paragraph()
    paragraph.add_run(name and f"{name} ").bold = True
    paragraph.add_run(words).italic = not name


def by_table(document, name, words):
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text = name
    cells[1].paragraphs[0].add_run(words).italic = not name


def by_colons(document, name, words):
    document.add_paragraph().add_run(f"{name}: {words}" if name else words).italic = not name


@pytest.mark.parametrize("add", [by_styles, by_indents, by_centring, by_bold, by_table, by_colons])
def test_word_is_read_however_it_sets_its_names_apart(add):
    document, file = docx.Document(), io.BytesIO()
    document.add_heading("The Key", 0)
    document.sections[0].header.paragraphs[0].text = "Second draft"
    for name, words in [*TALK[:2], ("", DEED), *TALK[2:]]:
        add(document, name, words)
    document.save(file)
    draft = imported(file.getvalue())
    assert draft.fountain.startswith("Title: The Key\n")
    assert blocks(draft) == WANTED
    assert left_out(draft) == "Second draft"


def test_tracked_changes_are_accepted_and_notes_and_hidden_text_are_left_out():
    changed = "</w:t></w:r><w:del><w:r><w:delText>lock</w:delText></w:r></w:del><w:ins><w:r><w:t>bell</w:t></w:r>"
    changed += "</w:ins><w:r><w:rPr><w:vanish/></w:rPr><w:t>check this</w:t></w:r><w:r><w:t>"
    body = each("<w:p><w:r><w:t>{name}: {words}</w:t></w:r></w:p>").replace("key", changed)
    notes = f"<w:footnotes {WORD}><w:footnote><w:p><w:r><w:t>ANN: a cook.</w:t></w:r></w:p></w:footnote></w:footnotes>"
    draft = imported(zipped({"word/document.xml": word_xml(body), "word/footnotes.xml": notes}))
    assert blocks(draft)[0] == "ANN/Who has the bell?"
    assert left_out(draft) == "lock | check this | ANN: a cook."


@pytest.mark.parametrize(
    ("speech", "direction"),
    [
        ("<p><b>{name}.</b> {words}", "<p><i>{}</i>"),
        ("<b>{name}</b><blockquote>{words}<br></blockquote>", "<blockquote><i>{}</i></blockquote>"),
        ("<tr><td>{name}<td>{words}", "<tr><td><td><i>{}</i>"),
        ('<div class="character">{name}</div><div class="dialogue">{words}</div>', '<div class="action">{}</div>'),
        ('<p><span class="who">{name}</span> {words}</p>', '<p class="set">{}</p>'),
        ("{name}: {words}<br>", "[{}]<br>"),
    ],
)
def test_a_web_page_is_read_by_its_tags_and_classes_without_what_is_round_it(speech, direction):
    page = "<!DOCTYPE html><style>.who {font-weight: bold} p.set {font-style: italic}</style><script>ANN: no</script>"
    page += '<p><a href="home.html">Home</a></p><h1>The Key</h1><table>'
    page += each(speech, TALK[:2]) + direction.format(DEED) + "</body>" + each(speech, TALK[2:])
    draft = imported(f"{page}</table><footer>BOB: Subscribe!</footer>")
    assert draft.fountain.startswith("Title: The Key\n")
    assert blocks(draft) == WANTED
    assert left_out(draft) == "Home | BOB: Subscribe!"


def test_italics_in_a_speech_are_a_direction_only_if_they_read_as_one():
    talk = [("ANN", "I <i>said</i> so. <i>Sits down.</i> Well?"), ("BOB", "<i>(aside)</i> She did.")] * 2
    assert blocks(imported("<html>" + each("<p><b>{name}:</b> {words}", talk)))[:2] == [
        "ANN/I said so./(Sits down.)/Well?",
        "BOB/(aside)/She did.",
    ]


def test_a_preformatted_screenplay_is_read_by_its_indents():
    speech = f"<b>{' ' * 25}{{name}}\n</b>{' ' * 12}{{words}}\n\n"
    script = f"<b>  INT. HALL - DAY\n</b>\n{each(speech, TALK[:2])}  {DEED}\n\n{each(speech, TALK[2:])}"
    draft = imported(f"<html><table><tr><td>Genres<td><pre>{script}</pre>Rate this</table>")
    assert blocks(draft) == ["INT. HALL - DAY", *WANTED]
    assert left_out(draft) == "Genres | Rate this"


def test_a_preformatted_screenplay_needs_no_scene_headings():
    speech = f"{' ' * 25}{{name}}\n{' ' * 12}{{words}}\n\n"
    script = f"{each(speech, TALK[:2])}  THE ROOF\n\n  Rain falls\n  on it.\n\n{each(speech, TALK[2:])}"
    assert blocks(imported(f"<html><pre>{script}</pre>"))[1:4] == [WANTED[1], "THE ROOF", "Rain falls on it."]


@pytest.mark.parametrize("speech", ["<p><b>{name}.</b> {words}", "<p>{name}.<p>{words}"])
def test_a_play_starts_at_its_first_act_after_a_cast_list_and_a_list_of_scenes(speech):
    front = "<h1>The Key</h1><h2>Characters</h2><p><b>ANN.</b> A cook.<p>Act I. A hall.<p>Act II. The same."
    front += "<p><b>ANN.</b> Miss Oak."
    draft = imported(f"<html>{front}<h2>ACT I</h2>{each(speech) * 3}")
    assert blocks(draft) == ["ACT 1", *SAID * 3]
    assert "Miss Oak" in left_out(draft)
