"""Frames: the browser says what is where and draws each sprite once, and the compositor does the rest."""

import ctypes
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np

from stage_server.export.colour import Colours, Pixels
from stage_server.export.compositor import Compositor, Stack
from stage_server.export.film_tab import Collage, FilmTab
from stage_server.export.layers import Patch, Sprite, lay
from stage_server.limits import MB

_IDLE_SECONDS = 4
"""`IDLE_PERIOD` in `web/js/stage/display.js`. If they differ, frames are right and slow."""
_SPARE_BYTES = 12 * MB
"""Sprites that are not in use are kept up to this, newest first. Any other can be fetched again."""

_give_back = getattr(ctypes.CDLL(None), "malloc_trim", lambda _: None)
"""glibc keeps what is freed, and pixels come in so many sizes that it would keep more the longer the film."""


class FrameRenderer:
    def __init__(self, studio: FilmTab, colours: Colours) -> None:
        self._studio, self._colours = studio, colours
        self._sprites: dict[int, Sprite] = {}
        self._compositor = Compositor(studio.size.width, studio.size.height, colours, self._sprites)

    def frames(self, times: Sequence[float], rate: int = 1) -> Iterator[Pixels]:
        """Times may come in any order, and go fastest at `rate` to a second. Each frame is drawn over by the next."""
        period = _IDLE_SECONDS * rate
        return self._compositor.frames(self._lists(times, period), period)

    def _lists(self, times: Sequence[float], batch: int) -> Iterator[Stack]:
        """The browser works a batch ahead and the compositor a batch behind, so three batches' sprites are in use."""
        recent: deque[list[int]] = deque(maxlen=3)

        def prepare(first: int) -> list[list[bytes]]:
            lists, used = self._studio.lists(times[first : first + batch])
            recent.append(used)
            self._fetch(used)
            self._keep(set().union(*recent))
            _give_back(0)
            return lists

        with ThreadPoolExecutor(1) as helper:
            coming = helper.submit(prepare, 0)
            for first in range(batch, len(times) + batch, batch):
                lists = coming.result()
                if first < len(times):
                    coming = helper.submit(prepare, first)
                yield from map(tuple, lists)

    def _keep(self, in_use: set[int]) -> None:
        spare = 0
        for number in [number for number in reversed(self._sprites) if number not in in_use]:
            spare += self._sprites[number].pixels.nbytes
            if spare > _SPARE_BYTES:
                del self._sprites[number]

    def _fetch(self, numbers: Iterable[int]) -> None:
        missing = sorted(set(numbers) - set(self._sprites))
        collages: dict[int, Collage] = {}
        for number, sent in zip(missing, self._studio.sprites(missing), strict=True):
            if isinstance(sent, Collage):
                collages[number] = sent
            else:
                premultiplied = np.asarray(cv2.cvtColor(sent.rgba, cv2.COLOR_RGBA2mRGBA), np.uint8)
                self._sprites[number] = Sprite(self._colours.convert(premultiplied), sent.order)
        if collages:
            self._fetch(part for collage in collages.values() for part, _, _ in collage.parts)
        for number, collage in collages.items():
            pixels = np.zeros((collage.size.height, collage.size.width, 4), np.uint8)
            lay(pixels, [Patch.of(self._sprites[part].pixels, left, top) for part, left, top in collage.parts])
            self._sprites[number] = Sprite(pixels)
