"""The page, open in a browser with nobody watching. `web/js/film/studio.js` is the other side."""

import base64
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import cv2
import numpy as np
from playwright.sync_api import Browser, Page, Playwright, sync_playwright
from playwright.sync_api import Error as BrowserError

from stage_server.errors import TheaterError
from stage_server.film import supplies
from stage_server.film.colour import Pixels
from stage_server.film.footage import Footage
from stage_server.film.layers import Layer
from stage_server.film.page import studio_page
from stage_server.film.size import Size

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    # The same pixels on every run, and grey letters that can be laid over anything.
    "--disable-gpu",
    "--disable-lcd-text",
    "--font-render-hinting=none",
    "--force-color-profile=srgb",
]
_LAYER_BYTES = 4 * len(Layer._fields)
_PATIENCE_MS = 300_000


def decode(png: str) -> Pixels:
    """From base64 to RGBA."""
    return np.asarray(cv2.cvtColor(_read(png, cv2.IMREAD_UNCHANGED), cv2.COLOR_BGRA2RGBA))


def _read(png: str, flags: int) -> Pixels:
    return np.asarray(cv2.imdecode(np.frombuffer(base64.b64decode(png), np.uint8), flags))


class Studio:
    def __init__(self, page: Page, size: Size) -> None:
        self.size = size
        self._page = page
        self._devtools = page.context.new_cdp_session(page)
        self.undrawable: list[str] = self._call("open")
        """The names of pictures that the browser could not read."""

    def _call(self, name: str, *arguments: object) -> Any:
        return self._page.evaluate("([name, args]) => studio[name](...args)", [name, arguments])

    def lists(self, times: Sequence[float]) -> tuple[list[list[bytes]], list[int]]:
        """The packed layers of each frame, and the sprites that they use."""
        packed, counts, used = self._call("lists", list(times))
        data = base64.b64decode(packed)
        layers = (data[start : start + _LAYER_BYTES] for start in range(0, len(data), _LAYER_BYTES))
        return [[next(layers) for _ in range(count)] for count in counts], used

    def sprites(self, numbers: list[int]) -> Iterator[tuple[Pixels, Pixels | None]]:
        """For each, its RGBA pixels, and the order that they are typed in, if they are."""
        for sent in self._call("sprites", numbers):
            if "hole" in sent:
                pixels, (left, top, right, bottom) = self._capture(sent["t"], wings_only=True), sent["hole"]
                pixels[top:bottom, left:right] = 0
                yield pixels, None
            else:
                yield decode(sent["png"]), _read(sent["order"], cv2.IMREAD_GRAYSCALE) if "order" in sent else None

    def screenshot(self, t: float) -> Pixels:
        """The frame as the browser itself draws it, in RGB: the reference that the compositor is held to."""
        return np.asarray(cv2.cvtColor(self._capture(t, wings_only=False), cv2.COLOR_RGBA2RGB))

    def _capture(self, t: float, *, wings_only: bool) -> Pixels:
        self._call("paint", t, wings_only)
        return decode(
            self._devtools.send("Page.captureScreenshot", {"format": "png", "optimizeForSpeed": True})["data"]
        )

    def sound(self, start: float, end: float) -> bytes:
        """16-bit mono at 48 kHz. Stretches join exactly."""
        return base64.b64decode(self._call("sound", start, end))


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
    context = browser.new_context(viewport={"width": size.width, "height": size.height}, offline=True)
    try:
        context.set_default_timeout(_PATIENCE_MS)
        page = context.new_page()
        page.set_content(studio_page(footage))
        yield Studio(page, size)
    finally:
        with suppress(BrowserError):
            context.close()
