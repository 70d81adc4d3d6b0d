"""What each suffix makes, and which options mean something for it."""

import gc
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from stage_server.errors import InputError
from stage_server.export import dependencies, subtitles
from stage_server.export.footage import Footage
from stage_server.export.page import PAGE_BYTES, player_page
from stage_server.export.size import Size

LOOP_SECONDS = 8
_TEXTS: dict[str, Callable[[Footage], str]] = {".html": player_page, ".srt": subtitles.srt, ".vtt": subtitles.vtt}
_SIZES = {
    ".mp4": (Size(1920, 1080), Size(640, 360)),
    ".png": (Size(1920, 1080), Size(640, 360)),
    ".gif": (Size(640, 360), Size(384, 216)),
}
"""The usual size, and a draft's."""


@dataclass(frozen=True)
class Watcher:
    tell: Callable[[str], None] = lambda words: None
    progress: Callable[[int, int], None] = lambda done, total: None


def size_for(suffix: str, asked: str | None, *, draft: bool) -> Size | None:
    """None for what is not a picture."""
    size = Size.read(asked) if asked else None
    if suffix == ".mp4" and size and (size.width % 2 or size.height % 2):
        even = Size(size.width // 2 * 2, size.height // 2 * 2)
        raise InputError(f"--size: H.264 needs an even width and height. Try {even}.")
    return (size or _SIZES[suffix][draft]) if suffix in _SIZES else None


def export(footage: Footage, output: Path, size: Size | None, watcher: Watcher, *, draft: bool = False) -> list[str]:
    """Write the output, and scratch files beside it. Returns warnings."""
    if size is None:
        written = output.write_bytes(_TEXTS[output.suffix](footage).encode())
        large = output.suffix == ".html" and written > PAGE_BYTES
        return [f"The page is {written / 1e6:.0f} MB, because its SVG art or its log is so large."] if large else []
    dependencies.libraries(watcher.tell)
    from stage_server.export.browser import open_browser
    from stage_server.export.film_tab import open_film_tab
    from stage_server.export.movies import Shoot

    watcher.progress(0, 0)
    gc.freeze()  # each frame makes thousands of tuples, and each collection would go through the libraries again
    with open_browser(watcher.tell) as browser, open_film_tab(browser, footage, size.stage) as studio:
        shoot = Shoot(footage, studio, size, draft, watcher.progress)
        if output.suffix == ".png":
            shoot.still(output)
        else:
            (shoot.video if output.suffix == ".mp4" else shoot.loop)(dependencies.ffmpeg(), output)
    broken = dict.fromkeys(footage.art_set.files[name] for name in studio.undrawable)
    return [f"{path} is not a picture that can be drawn, so a plain one stands in." for path in broken]
