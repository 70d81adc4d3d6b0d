"""The player as one file: its modules, styles, fonts and pictures, and a take. It asks the network for nothing."""

import base64
import html
import io
import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from PIL import Image, ImageOps

from stage_server.bundled import STOCK_ART, THEATRE_ART, WEB
from stage_server.export.footage import Footage
from stage_server.limits import MB, PICTURE_BYTES
from stage_server.play.art import MEDIA_TYPES
from stage_server.text import read_bytes

PAGE_BYTES = 8_000_000
_TYPES = MEDIA_TYPES | {".js": "text/javascript", ".woff2": "font/woff2"}
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; "
    "img-src data: blob:; font-src data:"
)
_SHRINKINGS = ((1920, 90), (1400, 80), (1000, 70), (700, 60))
"""Pixels on the longer side, and WebP quality."""

Pictures = dict[str, tuple[str, bytes]]
"""By name, the suffix and the data."""


def player_page(footage: Footage) -> str:
    title = footage.art_set.play.title
    return within_size(
        pictures_in([footage]), lambda art: one_file("index.html", "theater/packed.js", title, _packed(footage, art))
    )


def studio_page(footage: Footage) -> str:
    packed = _packed(footage, {name: _url(*picture) for name, picture in pictures_in([footage]).items()})
    title, policy = footage.art_set.play.title, f"{_POLICY}; connect-src 'self'"
    return one_file("index.html", "theater/film/studio.js", title, packed, policy)


def within_size(pictures: Pictures, make: Callable[[dict[str, str]], str]) -> str:
    """The page that is made from the pictures' URLs. Photographs are shrunk, step by step, until it is small enough."""
    page = make({name: _url(*picture) for name, picture in pictures.items()})
    for side, quality in _SHRINKINGS:
        if len(page.encode()) < PAGE_BYTES:
            break
        page = make({name: _url(*_shrunk(*picture, side, quality)) for name, picture in pictures.items()})
    return page


def pictures_in(footages: Iterable[Footage]) -> Pictures:
    files = {f"stock:{name}": STOCK_ART / f"{name}.svg" for name in THEATRE_ART}
    files |= {name: path for footage in footages for name, path in footage.art_set.files.items()}
    return {name: (path.suffix.lower(), read_bytes(path, PICTURE_BYTES)) for name, path in sorted(files.items())}


def _shrunk(suffix: str, data: bytes, side: int, quality: int) -> tuple[str, bytes]:
    if suffix == ".svg" or len(data) < MB // 16:
        return suffix, data
    try:
        picture = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError):
        return suffix, data  # the page will judge whether it can be drawn
    picture.thumbnail((side, side), Image.Resampling.LANCZOS)
    picture.save(smaller := io.BytesIO(), "WEBP", quality=quality)
    return (".webp", smaller.getvalue()) if smaller.tell() < len(data) else (suffix, data)


def _url(suffix: str, data: bytes) -> str:
    return f"data:{_TYPES[suffix]};base64,{base64.b64encode(data).decode()}"


def _file_url(path: Path) -> str:
    return _url(path.suffix, path.read_bytes())


def _modules(entry: str) -> dict[str, str]:
    """An import map of the entry and all that it imports."""
    found: dict[str, str] = {}
    waiting = [entry]
    while waiting:
        if (name := waiting.pop()) not in found:
            path = WEB / "js" / name.removeprefix("theater/")
            found[name] = _file_url(path)
            waiting += re.findall(r'^(?:import .*|\}) from "(theater/.*?)";', path.read_text("utf-8"), re.MULTILINE)
    return found


def _style(name: str) -> str:
    return re.sub(r'url\("(.*?)"\)', lambda url: f'url("{_file_url(WEB / url[1])}")', (WEB / name).read_text("utf-8"))


def _packed(footage: Footage, art: dict[str, str]) -> str:
    messages = [
        message
        for index, (message, entry) in enumerate(zip(footage.messages, footage.entries, strict=True))
        if not index or min([entry.t, *(clip.t for clip in entry.clips)]) <= footage.end
    ]
    about = json.dumps({"start": footage.start, "end": footage.end, "view": footage.view, "art": art})
    return f'{about[:-1]},"messages":[{",".join(messages)}]}}'


def one_file(page: str, entry: str, title: str, packed: str, policy: str = _POLICY) -> str:
    """A page of `web/` with all that it loads inside it, and the JSON that `entry` reads."""
    template, packed = (WEB / page).read_text("utf-8"), packed.replace("<", "\\u003c")
    licences = "\n\n".join(path.read_text("utf-8") for path in sorted((WEB / "fonts").glob("*.txt")))
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        f"<title>{html.escape(title)}</title>",
        f'<link rel="icon" href="{_file_url(WEB / "icon.svg")}">',
        *(f"<style>{_style(name)}</style>" for name in re.findall(r'"stylesheet" href="web/(.*?)"', template)),
        f'<script type="text/plain" id="font-licences">{licences}</script>',
        f'<script type="application/json" id="packed">{packed}</script>',
        f'<script type="importmap">{json.dumps({"imports": _modules(entry)})}</script>',
        f'<script type="module">import "{entry}";</script>',
    ]
    return "\n".join([template[: template.index("<title>")], *head, template[template.index("</head>") :]])
