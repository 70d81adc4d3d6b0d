"""Pack a take and its pictures into a page that needs no network: the player's, or the one that is filmed."""

import base64
import io
import json
from collections.abc import Callable, Iterable
from pathlib import Path

from stage_server.bundled import STOCK_ART, THEATRE_ART
from stage_server.export.footage import Footage
from stage_server.export.one_file import POLICY, data_url, self_contained_page
from stage_server.limits import MB, PICTURE_PIXELS
from stage_server.play.picture_files import read_picture
from stage_server.play.picture_limits import UnfitPicture

PAGE_BYTES = 8_000_000
"""The size that a page is kept under, if shrinking its photographs can do that."""
_SHRINK_STEPS = ((1920, 90), (1400, 80), (1000, 70), (700, 60))
"""Each step in shrinking a photograph: the pixels on its longer side, and its WebP quality."""

Pictures = dict[str, tuple[str, bytes]]
"""Each picture's suffix and data, by its name."""


def player_page(footage: Footage, mp3: bytes = b"") -> str:
    """The HTML of a page that plays the footage. `mp3` is the user's own music, if there is any."""
    title = footage.art_set.play.title

    def make_page(art: dict[str, str]) -> str:
        return self_contained_page("index.html", "theater/packed.js", title, _packed_take(footage, art, mp3))

    return shrink_to_fit(pictures_in([footage]), make_page)


def film_page(footage: Footage) -> str:
    """The HTML of the page that a headless browser opens to draw the frames of a video, a GIF or a still.

    Its pictures are never shrunk, and it may talk to its own server. It is transparent until a screenshot is wanted,
    so that the browser spends no time on painting it.
    """
    art = {name: data_url(*picture) for name, picture in pictures_in([footage]).items()}
    title = footage.art_set.play.title
    policy = POLICY.replace("img-src", "connect-src 'self'; img-src 'self'")
    page = self_contained_page("index.html", "theater/film/main.js", title, _packed_take(footage, art), policy)
    head, _, body = page.rpartition("<body>")
    return f'{head}<body class="filmed" style="opacity: 0">{body}'


def shrink_to_fit(pictures: Pictures, make_page: Callable[[dict[str, str]], str]) -> str:
    """Return the HTML that `make_page` builds, with photographs shrunk step by step until it is under `PAGE_BYTES`.

    `make_page` is given each picture's data URL, by name. If the last step is not enough, the page is returned anyway.
    """
    page = make_page({name: data_url(*picture) for name, picture in pictures.items()})
    for side, quality in _SHRINK_STEPS:
        if len(page.encode()) < PAGE_BYTES:
            break
        page = make_page({name: data_url(*_shrunk(*picture, side, quality)) for name, picture in pictures.items()})
    return page


def pictures_in(footages: Iterable[Footage]) -> Pictures:
    """Read every picture that the footages need, and the stock pictures that all plays need, such as the curtain."""
    files = {f"stock:{name}": STOCK_ART / f"{name}.svg" for name in THEATRE_ART}
    figures: set[str] = set()
    for footage in footages:
        files |= footage.art_set.files
        figures |= footage.art_set.play.figure_pictures()
    return {name: _drawable(path, name in figures) for name, path in sorted(files.items())}


def _drawable(path: Path, is_figure: bool) -> tuple[str, bytes]:
    """Read a picture's suffix and data. One that cannot be drawn gives no data, so the page draws a plain picture."""
    if path.parent == STOCK_ART:
        return path.suffix, path.read_bytes()
    try:
        picture = read_picture(path, is_figure=is_figure)
    except UnfitPicture:
        return ".png", b""
    return picture.suffix, picture.data


def _shrunk(suffix: str, data: bytes, side: int, quality: int) -> tuple[str, bytes]:
    """Shrink a picture to a WebP of at most `side` pixels each way, and return its new suffix and data.

    It stays as it is if it is an SVG, small or unreadable, or if the WebP would be no smaller.
    """
    if suffix == ".svg" or len(data) < MB // 16:
        return suffix, data
    from PIL import Image, ImageOps  # slow to import, and few exports need it

    try:
        picture: Image.Image = Image.open(io.BytesIO(data))
        if picture.width * picture.height > PICTURE_PIXELS:  # Pillow may read a damaged header differently
            return suffix, data
        if picture.mode != "RGBA" and (picture.mode != "RGB" or picture.has_transparency_data):
            picture = picture.convert("RGBA")
        # Shrinking comes before anything that copies the picture, and lets a JPEG be decoded at a smaller size.
        picture.thumbnail((side, side), Image.Resampling.LANCZOS, reducing_gap=1.5)
        picture = ImageOps.exif_transpose(picture).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return suffix, data  # the page will judge whether it can be drawn
    smaller = io.BytesIO()
    picture.save(smaller, "WEBP", quality=quality)
    return (".webp", smaller.getvalue()) if smaller.tell() < len(data) else (suffix, data)


def _packed_take(footage: Footage, art: dict[str, str], mp3: bytes = b"") -> str:
    """The JSON that is embedded in a page for it to play: the footage's start, end and view, and the take's events.

    Events that show after the end are left out. `art`, which has each picture's data URL by name, is included.
    """
    messages = [
        message
        for index, (message, entry) in enumerate(zip(footage.messages, footage.entries, strict=True))
        if index == 0 or min([entry.t, *(clip.t for clip in entry.clips)]) <= footage.end
    ]
    chosen = footage.presentation
    presentation = {"camera": chosen.camera, "tags": chosen.tags, "title": chosen.title}
    stretch = {"start": footage.start, "end": footage.end}
    music = {"music": "own" if isinstance(chosen.music, Path) else chosen.music, "mp3": base64.b64encode(mp3).decode()}
    choices = {"view": footage.view, "presentation": presentation, **music}
    about = json.dumps({**stretch, **choices, "art": art})
    return f'{about[:-1]},"messages":[{",".join(messages)}]}}'
