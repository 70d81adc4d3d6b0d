"""Make a page of `web/` into one HTML file, with its scripts, styles and fonts inside it."""

import base64
import html
import json
import re
from pathlib import Path

from stage_server.bundled import WEB
from stage_server.play.picture_files import MEDIA_TYPES
from stage_server.text import one_line

_TYPES = MEDIA_TYPES | {".js": "text/javascript", ".woff2": "font/woff2"}
_IMPORT = re.compile(r'(?:^(?:import .*|\}) from |await import\()"(theater/.*?)"', re.MULTILINE)
"""Matches the name of a module that JavaScript imports, whether at its top or when it is wanted."""
POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; "
    "img-src data: blob:; font-src data:"
)
"""The Content-Security-Policy that keeps a page from fetching anything."""


def self_contained_page(page: str, entry: str, title: str, packed: str, policy: str = POLICY) -> str:
    """The HTML of the file `page` in `web/`, with all its scripts, styles and fonts embedded.

    It runs the JavaScript module `entry`, which reads the JSON `packed`. `policy` is its Content-Security-Policy.
    """
    template = (WEB / page).read_text("utf-8")
    packed = packed.replace("<", "\\u003c")  # so that no text in it can end its script element
    licences = "\n\n".join(path.read_text("utf-8") for path in sorted((WEB / "fonts").glob("*.txt")))
    head = [
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        f"<title>{html.escape(one_line(title))}</title>",
        f'<link rel="icon" href="{_file_url(WEB / "icon.svg")}">',
        *(f"<style>{_stylesheet(name)}</style>" for name in re.findall(r'"stylesheet" href="web/(.*?)"', template)),
        f'<script type="text/plain" id="font-licences">{licences}</script>',
        f'<script type="application/json" id="packed">{packed}</script>',
        f'<script type="importmap">{json.dumps({"imports": _import_map(entry)})}</script>',
        f'<script type="module">import "{entry}";</script>',
    ]
    return "\n".join([template[: template.index("<title>")], *head, template[template.index("</head>") :]])


def data_url(suffix: str, data: bytes) -> str:
    """The data URL of some bytes, given the suffix that a file of them would have."""
    return f"data:{_TYPES[suffix]};base64,{base64.b64encode(data).decode()}"


def _file_url(path: Path) -> str:
    """A file's contents, as a data URL."""
    return data_url(path.suffix, path.read_bytes())


def _import_map(entry: str) -> dict[str, str]:
    """The data URL of a JavaScript module and of all that it imports, by their names."""
    found: dict[str, str] = {}
    waiting = [entry]
    while waiting:
        if (name := waiting.pop()) not in found:
            path = WEB / "js" / name.removeprefix("theater/")
            found[name] = _file_url(path)
            waiting += _IMPORT.findall(path.read_text("utf-8"))
    return found


def _stylesheet(name: str) -> str:
    """The text of a stylesheet in `web/`, with each file that it refers to inside it."""
    return re.sub(r'url\("(.*?)"\)', lambda url: f'url("{_file_url(WEB / url[1])}")', (WEB / name).read_text("utf-8"))
