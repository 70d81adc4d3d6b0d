"""Build a PDF from lines of text and where they stand."""

FONTS = {"R": "Courier", "B": "Courier-Bold", "I": "Courier-Oblique"}
LETTERS = "ﬁ" + "".join(map(chr, range(0x410, 0x450)))
"""What the codes from 128 up stand for."""
SCAN = b"q 612 0 0 792 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID \x80 EI Q"


def page(text: str) -> bytes:
    """Type a page as a typewriter would. `{B}`, `{I}` and `{R}` change to bold, italic and roman."""
    drawn = []
    for row, line in enumerate(text.split("\n")):
        drawn.append(f"BT /R 12 Tf 72 {750 - 12 * row} Td")
        for piece in ("R}" + line).split("{"):
            codes = bytes(128 + LETTERS.index(each) if each in LETTERS else ord(each) for each in piece[2:])
            drawn.append(f"/{piece[0]} 12 Tf <{codes.hex()}> Tj")
        drawn.append("ET")
    return "\n".join(drawn).encode()


def pdf_of(*pages: bytes, trailer: str = "", stream: str = "") -> bytes:
    names = " ".join(f"/uni{ord(each):04X}" for each in LETTERS)
    encoding = f"/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[128 {names}]>>"
    widths = f"/FirstChar 0/LastChar 255/Widths[{'600 ' * 256}]"
    fonts = "".join(f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{FONTS[key]}{encoding}{widths}>>" for key in FONTS)
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    tree = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 612 792]/Resources<</Font<<{fonts}>>>>>>"
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", tree.encode()]
    for at, content in enumerate(pages):
        objects.append(b"<</Type/Page/Parent 2 0 R/Contents %d 0 R>>" % (4 + 2 * at))
        objects.append(b"<</Length %d%s>>stream\n%s\nendstream" % (len(content), stream.encode(), content))
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + f"trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()
