"""Open the page that is filmed in a browser, and call its JavaScript. `web/js/film/main.js` answers the calls.

Nothing here needs the libraries for filming, so that Python can import those while the page loads.
"""

import base64
import json
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from stage_server.errors import TheaterError
from stage_server.export.cutout_cache import open_cutout_cache
from stage_server.export.devtools import Browser, Request, Tab
from stage_server.export.pixel_server import PixelServer, open_pixel_server
from stage_server.export.size import Size


class FilmedPage:
    """The page that has a take loaded for filming. Any thread may use it, and calls take turns."""

    def __init__(self, browser: Browser, pixel_server: PixelServer, size: Size) -> None:
        self.size = size
        self._browser, self._pixel_server = browser, pixel_server
        self._lock = threading.RLock()
        self._is_abandoned = False
        self._open()

    def _open(self) -> None:
        self._tab = Tab(self._browser, self._pixel_server.url, self.size.width, self.size.height)
        self._opening: Request | None = self._tab.start("film.open()")

    def close(self) -> None:
        """Close the page's tab, and leave the browser running."""
        self._tab.close()

    def bake_ahead(self, times: Sequence[float]) -> None:
        """Bake whatever cutouts the frames at these times show, before any frame is laid out.

        Baking takes hundreds of megabytes, which a page is slow to give back. So a page that has baked is replaced.
        """
        self.call("load", list(times))
        if self._pixel_server.has_received_cutouts:
            self.close()
            self._open()

    def abandon(self) -> None:
        """Make every later request raise CancelledError, so that the threads that are using the page soon end."""
        self._is_abandoned = True

    def undrawable(self) -> list[str]:
        """The names of the pictures that have been wanted so far, and that the browser could not read."""
        return list(self.call("undrawable"))

    def call(self, name: str, *arguments: object) -> Any:
        """Call a method of the page's JavaScript `film` object, and return its result."""
        with self._lock:
            if self._is_abandoned:
                raise CancelledError
            if opening := self._opening:
                self._opening = None
                self._tab.value_of(opening)
            return self._tab.evaluate(f"film.{name}(...{json.dumps(arguments)})")

    def call_for_bytes(self, name: str, *arguments: object) -> tuple[Any, bytes]:
        """Call a method that posts bytes to the `PixelServer`, and return its result and those bytes."""
        with self._lock:
            return self.call(name, *arguments), self._pixel_server.collect()

    def piece(self, key: str, index: int) -> tuple[int, bytes]:
        """The width and the RGBA pixels of a piece of a cutout. If the cache has lost it, the page bakes it again."""
        cutouts = self._pixel_server.cutouts
        if found := cutouts.piece(key, index):
            return found
        self.call("restore", key)
        if found := cutouts.piece(key, index):
            return found
        raise self._pixel_server.fault or TheaterError("A cutout was deleted as soon as it had been baked.")

    def screenshot(self, t: float, *, backstage_only: bool) -> bytes:
        """A PNG of the page at `t` seconds. With `backstage_only` the stage is left empty."""
        with self._lock:
            self.call("paint", t, backstage_only)
            shot = self._tab.send("Page.captureScreenshot", format="png", optimizeForSpeed=True)
        return base64.b64decode(shot["data"])


@contextmanager
def open_filmed_page(browser: Browser, html: str, size: Size) -> Iterator[FilmedPage]:
    """Start to load the page that `page.film_page` has made, at a size, and close it after the block."""
    with open_cutout_cache(browser.version()) as cutouts, open_pixel_server(html, cutouts) as pixel_server:
        page = FilmedPage(browser, pixel_server, size)
        yield page
        page.close()
