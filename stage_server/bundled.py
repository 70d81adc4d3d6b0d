"""Where the files that ship with the theater are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "web").is_dir() else _PACKAGE.parent

WEB = _ROOT / "web"
"""The folder of pages, scripts, fonts and art for the browser."""
CAST = _ROOT / "cast"
"""The folder of bundled plays and templates."""
SAMPLE = _ROOT / "logs" / "sample.jsonl"
"""The log of the bundled sample take."""
SECOND_SAMPLE = CAST / "spaceship" / "spaceship.jsonl"
"""The log of a take of a play that a model wrote. It is not in `logs/`, where it would count as the user's own."""
STOCK_ART = WEB / "art"
"""The folder of pictures that a play names as `stock:NAME`."""
THEATRE_ART = (
    "boards", "curtain", "proscenium", "box", "gallery", "house", "light", "marks", "gestures", "placard", "parlour",
    "weather",
)  # fmt: skip
"""The bundled pictures of the theatre itself, which every play needs. `web/js/art/loader.js` asks for them."""
DEFAULT_PLAY = "pyramus"
