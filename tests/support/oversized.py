"""Small files that ask for huge amounts of work, for the tests and the benchmark of the limits."""

import base64
import io
import json
import struct
import zlib

from PIL import Image


def png(width, height):
    """A whole, valid, black PNG of any size, made without holding its pixels."""

    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    packer, row = zlib.compressobj(1), bytes(1 + (width + 7) // 8)
    pixels = b"".join(packer.compress(row) for _ in range(height)) + packer.flush()
    header = struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def saved(kind, size=(37, 23), mode="RGB", **options):
    Image.new(mode, size).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def claiming(kind, width, height):
    """A small JPEG, GIF or WebP whose header gives this size."""
    data = saved(kind)
    layout = ">HH" if kind == "JPEG" else "<HH"
    old, new = ((23, 37), (height, width)) if kind == "JPEG" else ((37, 23), (width, height))
    return data.replace(struct.pack(layout, *old), struct.pack(layout, *new))


def svg(body, prologue="", size=100):
    """An SVG whose body starts on the line after its root."""
    root = f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" viewBox="0 0 100 100">'
    return f"{prologue}{root}\n{body}</svg>".encode()


def data_url(data):
    return f"data:image/png;base64,{base64.b64encode(data).decode()}"


def image(data):
    return f'<image href="{data_url(data)}"/>'


def multiplying(outer, inner):
    """An SVG of nine elements of the kind `outer`, each with ten of `inner`, which refers to the one before."""
    levels = (f'<{outer} id="a{n + 1}">{inner.format(f"#a{n}") * 10}</{outer}>' for n in range(9))
    return svg(f'<{outer} id="a0"><circle r="9"/></{outer}>{"".join(levels)}')


USE_BOMB = multiplying("g", '<use href="{}"/>')
ENTITY_BOMB = svg(
    "<text>&e9;</text>",
    '<!DOCTYPE svg [<!ENTITY e0 "ha">\n' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9)) + "]>",
)
ALIAS_BOMB = "a0: &a0 [ha]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]\n" for n in range(9))


def nested(depth):
    return "[" * depth + "]" * depth


def log_line(args, agent="bottom", tool="say"):
    """One line of a log, with `args` as the JSON text inside its arguments."""
    start = {"event_id": 1, "timestamp": "2026-05-03T19:04:11.250Z", "agent_id": agent, "tool": tool}
    return f'{json.dumps(start)[:-1]}, "args": {{{args}}}}}\n'
