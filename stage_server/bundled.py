"""Where the files that ship with the theater are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "web").is_dir() else _PACKAGE.parent

WEB = _ROOT / "web"
CAST = _ROOT / "cast"
SAMPLE = _ROOT / "logs" / "sample.jsonl"
STOCK_ART = WEB / "art"
THEATRE_ART = ("boards", "curtain", "proscenium", "box", "light", "marks", "placard", "parlour")
"""The stock pictures that every play needs. `web/js/art/kit.js` asks for them."""
DEFAULT_PLAY = "pyramus"
