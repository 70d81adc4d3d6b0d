"""A small local web server to which the browser posts pixels and sound samples as raw bytes.

Through the browser's debugging protocol they would have to go as text.
"""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class PixelServer:
    """A web server on loopback that serves one page, and keeps the last bytes that the page posted."""

    url: str = ""
    """The address that gives the page, and takes what it posts. Nobody else can guess it."""
    posted: bytes = b""

    def collect(self) -> bytes:
        """Return the bytes that were last posted, and forget them."""
        posted, self.posted = self.posted, b""
        return posted


@contextmanager
def open_pixel_server(page: str) -> Iterator[PixelServer]:
    """Serve a page's HTML on a free port for the length of the block."""
    pixel_server = PixelServer()
    path = f"/{secrets.token_urlsafe()}"

    class Handler(BaseHTTPRequestHandler):
        """Answers requests for the secret path, and no others."""

        def handle(self) -> None:
            """Answer a connection. If the browser has gone, say nothing, since the export finds that out itself."""
            with suppress(ConnectionError):
                super().handle()

        def do_GET(self) -> None:
            """Send the page."""
            self._answer(page.encode())

        def do_POST(self) -> None:
            """Keep the bytes that the page has sent."""
            if self.path == path:
                pixel_server.posted = self.rfile.read(int(self.headers["Content-Length"]))
            self._answer(b"")

        def _answer(self, body: bytes) -> None:
            if self.path != path:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            """Log nothing, where the base class would print each request."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        pixel_server.url = f"http://127.0.0.1:{server.server_port}{path}"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield pixel_server
        finally:
            server.shutdown()
