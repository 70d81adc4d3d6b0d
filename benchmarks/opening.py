"""Time how long the first picture takes: in the player, and as an exported still.

Run: .venv/bin/python -m benchmarks.opening
"""

import base64
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from stage_server.export.browser import open_browser
from stage_server.export.devtools import Browser, Tab
from stage_server.progress import Reporter
from tests.support.theater import THEATER, Theater

LINE = 192
"""The id of the sample's event at which it is opened."""
SIZE = 1920, 1080
RUNS = 7
MOST_OVER_READY_MADE = 2
"""A later visit may take this many times as long as a page of the same pictures, ready-made."""
MOST_OVER_BROWSER = 3
"""A still may take this many times as long as starting the browser alone."""

_UNTIL_READY = """new Promise((done) => {
  const look = () => document.body.classList.contains("ready") ? done() : setTimeout(look, 4);
  look();
}).then(() => { globalThis.requestAnimationFrame = () => {}; })"""
_PICTURES = """Promise.all([...document.querySelectorAll("#stage img")].map(async (image) => {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [image.naturalWidth, image.naturalHeight];
  canvas.getContext("2d").drawImage(image, 0, 0);
  return [canvas.toDataURL().split(",")[1], image.style.cssText];
}))"""
_PAGE = """<!doctype html><style>body { margin: 0; overflow: hidden; height: 100vh; position: relative }
img { position: absolute; top: 0; left: 0; transform-origin: 0 0; will-change: transform }</style>"""


@contextmanager
def visit(browser: Browser, url: str, until: str) -> Iterator[tuple[Tab, float]]:
    """Open a page, and yield its tab and the seconds until `until` had resolved and the picture had been drawn."""
    began = time.perf_counter()
    tab = Tab(browser, url, *SIZE)
    tab.evaluate(until)
    # A screenshot waits for all to be drawn. It is of one pixel, so that no time goes on encoding it.
    tab.send("Page.captureScreenshot", clip={"x": 0, "y": 0, "width": 1, "height": 1, "scale": 1})
    yield tab, time.perf_counter() - began
    tab.close()


def seconds_to_show(browser: Browser, url: str, until: str = "0") -> float:
    """The seconds that a page takes to show."""
    with visit(browser, url, until) as (_, seconds):
        return seconds


@contextmanager
def ready_made(pictures: list[tuple[str, str]], folder: Path) -> Iterator[str]:
    """Serve a page that has nothing but these PNGs, each with its style, and yield its address."""
    for index, (png, _) in enumerate(pictures):
        (folder / f"{index}.png").write_bytes(base64.b64decode(png))
    images = (f'<img src="{index}.png" decoding="sync" style="{style}">' for index, (_, style) in enumerate(pictures))
    (folder / "index.html").write_text(_PAGE + "".join(images))

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    with Server(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def in_turns(one: Callable[[], float], other: Callable[[], float]) -> tuple[float, float]:
    """Call two functions alternately, and return the median of what each returns."""
    firsts, seconds = zip(*((one(), other()) for _ in range(RUNS)), strict=True)
    return median(firsts), median(seconds)


def player(folder: Path) -> bool:
    """Time opening the sample at a line, and return whether a later visit meets its target."""
    stage = Theater(folder, "replay", "sample", "--headless", "--json", "--port", "0", command=None)
    try:
        url = f"{stage.record()['url']}#line={LINE}"
        with open_browser(Reporter(print)) as browser:
            seconds_to_show(browser, "about:blank")
            with visit(browser, url, _UNTIL_READY) as (tab, first):
                poster = tab.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime") / 1000
                pictures = tab.evaluate(_PICTURES)
                tab.evaluate("theater.art.sharp(() => theater.frame()).then(() => theater.art.prepare())")
            with ready_made(pictures, folder) as plain:
                seconds_to_show(browser, plain)
                later, bare = in_turns(
                    partial(seconds_to_show, browser, url, _UNTIL_READY), partial(seconds_to_show, browser, plain)
                )
    finally:
        stage.close()
    print(f"A page of the same {len(pictures)} pictures, ready-made: {bare:.2f} s.")
    print(f"The first visit: {first:.2f} s, or {first / bare:.2f} times that. Its poster came after {poster:.2f} s.")
    print(f"A later visit: {later:.2f} s, or {later / bare:.2f} times that.", flush=True)
    return later <= MOST_OVER_READY_MADE * bare


def still(folder: Path) -> bool:
    """Time the command that exports a still, and return whether it meets its target once its cutouts are kept."""
    command: list[str | Path] = [THEATER, "export", "sample", "--at", f"#{LINE}", "-o", folder / "still.png"]
    environment = os.environ | {"XDG_CACHE_HOME": str(folder / "cache")}

    def export() -> float:
        began = time.perf_counter()
        subprocess.run(command, env=environment, check=True, capture_output=True)
        return time.perf_counter() - began

    def browser_alone() -> float:
        began = time.perf_counter()
        with open_browser(Reporter(print)) as browser:
            Tab(browser, "about:blank", *SIZE).evaluate("0")
        return time.perf_counter() - began

    first = export()
    later, bare = in_turns(export, browser_alone)
    print(f"Starting the browser, opening a blank page and closing it: {bare:.2f} s.")
    print(f"The first still: {first:.2f} s, or {first / bare:.2f} times that.")
    print(f"A later still: {later:.2f} s, or {later / bare:.2f} times that.")
    return later <= MOST_OVER_BROWSER * bare


def main() -> None:
    """Run both benchmarks, and exit 1 if either misses its target."""
    with tempfile.TemporaryDirectory() as folder:
        met = [player(Path(folder)), still(Path(folder))]
    sys.exit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
