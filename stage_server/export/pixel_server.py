"""A way for pixels and samples to leave the browser as bytes. Through its debugging protocol they would go as text."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class PixelServer:
    url: str = ""
    """Gives the page, and takes what it posts. Nobody else can guess it."""
    posted: bytes = b""

    def collect(self) -> bytes:
        posted, self.posted = self.posted, b""
        return posted


@contextmanager
def open_pixel_server(page: str) -> Iterator[PixelServer]:
    pixel_server, path = PixelServer(), f"/{secrets.token_urlsafe()}"

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self._answer(page.encode())

        def do_POST(self) -> None:
            if self.path == path:
                pixel_server.posted = self.rfile.read(int(self.headers["Content-Length"]))
            self._answer(b"")

        def _answer(self, body: bytes) -> None:
            if self.path != path:
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)
            return None

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        pixel_server.url = f"http://127.0.0.1:{server.server_port}{path}"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield pixel_server
        finally:
            server.shutdown()
