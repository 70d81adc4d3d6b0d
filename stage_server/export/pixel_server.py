"""A small local web server to which the browser posts pixels and sound samples as raw bytes, and cutouts to keep.

Through the browser's debugging protocol they would have to go as text.
"""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from stage_server.export.cutout_cache import CutoutCache


@dataclass
class PixelServer:
    """A web server on loopback that serves one page, and keeps the last bytes that the page posted."""

    cutouts: CutoutCache
    url: str = ""
    """The address that gives the page, and takes what it posts. Nobody else can guess it."""
    posted: bytes = b""
    has_received_cutouts: bool = False
    """Whether the page has had to bake any."""
    fault: OSError | None = None
    """Why a cutout could not be kept, if one could not."""

    def collect(self) -> bytes:
        """Return the bytes that were last posted, and forget them."""
        posted, self.posted = self.posted, b""
        return posted


def _png_of(width: int, rgba: bytes) -> bytes:
    """Encode pixels as a PNG. The libraries are imported only now, since the server starts before they have loaded."""
    import cv2
    import numpy as np

    pixels = np.frombuffer(rgba, np.uint8).reshape(-1, width, 4)
    return cv2.imencode(".png", cv2.cvtColor(pixels, cv2.COLOR_RGBA2BGRA))[1].tobytes()


@contextmanager
def open_pixel_server(page: str, cutouts: CutoutCache) -> Iterator[PixelServer]:
    """Serve a page's HTML on a free port for the length of the block, and under its address the cutouts."""
    pixel_server = PixelServer(cutouts)
    secret = secrets.token_urlsafe()
    path = f"/{secret}"

    class Handler(BaseHTTPRequestHandler):
        """Answers requests for the secret path and what is under it, and no others."""

        def handle(self) -> None:
            """Answer a connection. If the browser has gone, say nothing, since the export finds that out itself."""
            with suppress(ConnectionError):
                super().handle()

        def do_GET(self) -> None:
            """Send the page, a cutout's JSON, or for a screenshot one of its pieces."""
            match self._route():
                case []:
                    self._answer(page.encode(), "text/html; charset=utf-8")
                case [key]:
                    self._answer(cutouts.description(key) or b"", "application/json")
                case [key, index] if index.isdecimal() and (piece := cutouts.piece(key, int(index))):
                    self._answer(_png_of(*piece), "image/png")
                case _:
                    self.send_error(404)

        def do_POST(self) -> None:
            """Keep the bytes that the page has sent: in memory, or if they are a cutout in the cache."""
            match self._route():
                case []:
                    pixel_server.posted = self._body()
                    self._answer()
                case [key]:
                    pixel_server.has_received_cutouts = True
                    try:
                        cutouts.keep(key, self._body())
                    except OSError as error:
                        pixel_server.fault = error
                    self._answer()
                case _:
                    self.send_error(404)

        def _route(self) -> list[str] | None:
            """The parts of the path that follow the secret, or None if it does not start with that."""
            parts = self.path.split("/")
            return parts[2:] if parts[:2] == ["", secret] else None

        def _body(self) -> bytes:
            return self.rfile.read(int(self.headers["Content-Length"]))

        def _answer(self, body: bytes = b"", media_type: str = "text/plain") -> None:
            self.send_response(200 if body else 204)
            self.send_header("Content-Type", media_type)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            """Log nothing, where the base class would print each request."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        pixel_server.url = f"http://127.0.0.1:{server.server_port}{path}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield pixel_server
        finally:
            server.shutdown()
