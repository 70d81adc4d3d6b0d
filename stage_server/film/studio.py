"""The page, open in a browser with nobody watching. `web/js/film/studio.js` is the other side."""

import base64
import io
import json
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from playwright.sync_api import Browser, Page, Playwright, sync_playwright
from playwright.sync_api import Error as BrowserError

from stage_server.errors import TheaterError
from stage_server.film import supplies
from stage_server.film.colour import Pixels
from stage_server.film.footage import Footage
from stage_server.film.hatch import Hatch, open_hatch
from stage_server.film.layers import Layer
from stage_server.film.page import studio_page
from stage_server.film.size import Size

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-proxy-server",
    "--js-flags=--expose-gc",
    "--in-process-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,PaintHolding,Translate",
    # The same pixels on every run, and grey letters that can be laid over anything.
    "--disable-gpu",
    "--disable-lcd-text",
    "--font-render-hinting=none",
    "--force-color-profile=srgb",
]
_LAYER_BYTES = 4 * len(Layer._fields)
_PATIENCE_MS = 300_000


@dataclass(frozen=True)
class Drawing:
    rgba: Pixels
    order: Pixels | None = None
    """See `Sprite`."""


@dataclass(frozen=True)
class Collage:
    """Other sprites that move as one."""

    size: Size
    parts: list[tuple[int, int, int]]
    """A sprite's number, and its left and top."""


class Studio:
    def __init__(self, page: Page, hatch: Hatch, size: Size) -> None:
        self.size = size
        self._page, self._hatch = page, hatch
        self._devtools = page.context.new_cdp_session(page)
        self.undrawable: list[str] = self._call("open")
        """The names of pictures that the browser could not read."""

    def _call(self, name: str, *arguments: object) -> Any:
        return self._page.evaluate("([name, args]) => studio[name](...args)", [name, arguments])

    def lists(self, times: Sequence[float]) -> tuple[list[list[bytes]], list[int]]:
        """The packed layers of each frame, and the sprites that they use."""
        counts, used = json.loads(self._call("lists", json.dumps(list(times))))
        data = io.BytesIO(self._hatch.collect())
        return [[data.read(_LAYER_BYTES) for _ in range(count)] for count in counts], used

    def sprites(self, numbers: list[int]) -> Iterator[Drawing | Collage]:
        """The browser sends as many at a time as it sees fit."""
        while numbers:
            listing = json.loads(self._call("sprites", json.dumps(numbers)))
            yield from self._unpack(listing, io.BytesIO(self._hatch.collect()))
            numbers = numbers[len(listing) :]

    def _unpack(self, listing: list[dict[str, Any]], data: io.BytesIO) -> Iterator[Drawing | Collage]:
        def read(*shape: int) -> Pixels:
            return np.frombuffer(data.read(math.prod(shape)), np.uint8).reshape(shape)

        for about in listing:
            match about:
                case {"t": t, "hole": (left, top, right, bottom)}:
                    wings = self._capture(t, wings_only=True)
                    wings[top:bottom, left:right] = 0
                    yield Drawing(wings)
                case {"width": width, "height": height, "parts": parts}:
                    yield Collage(Size(width, height), parts)
                case {"width": width, "height": height, "typed": typed}:
                    yield Drawing(read(height, width, 4), read(height, width) if typed else None)

    def screenshot(self, t: float) -> Pixels:
        """The frame as the browser itself draws it, in RGB: the reference that the compositor is held to."""
        return np.asarray(cv2.cvtColor(self._capture(t, wings_only=False), cv2.COLOR_RGBA2RGB))

    def _capture(self, t: float, *, wings_only: bool) -> Pixels:
        self._call("paint", t, wings_only)
        shot = self._devtools.send("Page.captureScreenshot", {"format": "png", "optimizeForSpeed": True})
        bgr = cv2.imdecode(np.frombuffer(base64.b64decode(shot["data"]), np.uint8), cv2.IMREAD_COLOR)
        return np.asarray(cv2.cvtColor(np.asarray(bgr), cv2.COLOR_BGR2RGBA))

    def sound(self, start: float, end: float) -> bytes:
        """Mono, as 32-bit floats at 48 kHz. Stretches join exactly."""
        self._call("sound", start, end)
        return self._hatch.collect()


@contextmanager
def open_browser(tell: supplies.Tell) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        try:
            browser = _launch(playwright, tell)
        except BrowserError as error:
            raise TheaterError(
                f"The browser did not start: {_first_line(error)}\n{supplies.browser_advice()}"
            ) from error
        try:
            yield browser
        except BrowserError as error:
            raise TheaterError(f"The browser failed while filming: {_first_line(error)}") from error
        finally:
            with suppress(BrowserError):
                browser.close()


def _launch(playwright: Playwright, tell: supplies.Tell) -> Browser:
    def launch(path: str | None) -> Browser:
        options: dict[str, Any] = {"executable_path": path, "args": FLAGS, "handle_sigint": False}
        try:
            return playwright.chromium.launch(chromium_sandbox=True, **options)
        except BrowserError:  # root, and many containers, have no sandbox to give
            return playwright.chromium.launch(**options)

    for path in dict.fromkeys([supplies.system_browser(), None]):
        with suppress(BrowserError):
            return launch(path)
    supplies.fetch_browser(tell)
    return launch(None)


def _first_line(error: BrowserError) -> str:
    return error.message.strip().partition("\n")[0]


@contextmanager
def open_studio(browser: Browser, footage: Footage, size: Size) -> Iterator[Studio]:
    with open_hatch(studio_page(footage)) as hatch:
        context = browser.new_context(viewport={"width": size.width, "height": size.height})
        try:
            context.set_default_timeout(_PATIENCE_MS)
            page = context.new_page()
            page.goto(hatch.url)
            yield Studio(page, hatch, size)
        finally:
            with suppress(BrowserError):
                context.close()
