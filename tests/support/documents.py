"""Write one small play in each format that `theater new` reads, and read back what an import made of it."""

import io
import json
import zipfile
from email.message import EmailMessage
from pathlib import Path

from stage_server.authoring.draft import draft_from

TALK = [("ANN", "Who has the key?"), ("BOB", "The café has."), ("ANN", "Then we wait."), ("BOB", "We always do.")]
SAID = [f"{name}/{words}" for name, words in TALK]
"""Those speeches, as `blocks` gives them."""
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def imported(data, encoding=None, name="script"):
    return draft_from(data.encode() if isinstance(data, str) else data, Path(name), encoding)


def blocks(draft):
    """The imported script after its title page, with a slash for each line break."""
    return [block.replace("\n", "/").lstrip("@!.") for block in draft.fountain.strip().split("\n\n")[1:]]


def left_out(draft):
    return " | ".join(each.text for each in draft.left_out)


def each(form, talk=TALK):
    return "".join(form.format(name=name, words=words) for name, words in talk)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()


def word_xml(body):
    return f"<w:document {WORD}><w:body>{body}</w:body></w:document>"


def final_draft(content, more=""):
    return f"<FinalDraft><Content>{content}</Content>{more}</FinalDraft>"


def tei(body, header=""):
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>{header}</teiHeader><text>{body}</text></TEI>'


def saved_page(page):
    message = EmailMessage()
    message.set_content(page, subtype="html", charset="cp1252", cte="quoted-printable")
    message.add_related(b"picture", "image", "png")
    message.set_boundary("part")
    return message.as_bytes()


def in_every_format(talk=TALK):
    """The bytes of a file of these speeches, by format."""
    page = "<html><body>" + each("<p><b>{name}:</b> {words}</p>\n", talk)
    whatsapp = each("3/4/24, 6:02 PM - {name}: {words}\n", talk)
    typed = '<Paragraph Type="Character"><Text>{name}</Text></Paragraph>'
    typed += '<Paragraph Type="Dialogue"><Text>{words}</Text></Paragraph>\n'
    bold = "<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>{name}</w:t></w:r><w:r><w:tab/><w:t>{words}</w:t></w:r></w:p>"
    bubble = '<div class="message"><div class="from_name">{name}</div><div class="text">{words}</div></div>\n'
    files = {
        "Final Draft": final_draft(each(typed, talk)),
        "TEI": tei(each('<sp who="#{name}"><speaker>{name}.</speaker><l>{words}</l></sp>\n', talk)),
        "Word": zipped({"word/document.xml": word_xml(each(bold, talk))}),
        "HTML": page,
        "MHTML": saved_page(page),
        "WhatsApp": whatsapp,
        "WhatsApp's zip": zipped({"_chat.txt": whatsapp, "IMG-1.jpg": "picture"}),
        "Telegram's JSON": json.dumps({"messages": [{"type": "message", "from": a, "text": b} for a, b in talk]}),
        "Telegram's HTML": "<html><body>" + each(bubble, talk),
        "Slack's zip": zipped(
            {
                "users.json": json.dumps([{"id": f"U{name}", "real_name": name} for name in dict(talk)]),
                "general/2024-04-03.json": json.dumps([{"user": f"U{a}", "text": b, "ts": "1"} for a, b in talk]),
            }
        ),
    }
    return {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
