"""Render a take's frames. The browser lays out each frame and draws each picture once, and Python layers them."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np

from stage_server.export.colour import Colours, Pixels
from stage_server.export.compositor import Compositor, Stack
from stage_server.export.film_tab import FilmTab, SpriteGroup
from stage_server.export.layers import Patch, Sprite, lay
from stage_server.limits import MB
from stage_server.posix import release_freed_memory
from stage_server.timeline.rates import IDLE_PERIOD

_SPARE_BYTES = 12 * MB
"""The most memory for cached sprites (pictures from the browser) that no current frame uses.

The newest are kept. Any other can be fetched again.
"""


class FrameRenderer:
    """Draws the frames of the take that a tab shows, in one colour space."""

    def __init__(self, film_tab: FilmTab, colours: Colours) -> None:
        self._film_tab, self._colours = film_tab, colours
        self._sprites: dict[int, Sprite] = {}
        self._compositor = Compositor(film_tab.size.width, film_tab.size.height, colours, self._sprites)

    def frames(self, times: Sequence[float], rate: int = 1) -> Iterator[Pixels]:
        """Yield the frame at each time, in seconds. One array is reused, so each frame overwrites the last.

        Times may come in any order, but drawing is fastest if they are in order, at `rate` frames a second.
        """
        period = IDLE_PERIOD * rate
        return self._compositor.frames(self._display_lists(times, period), period)

    def _display_lists(self, times: Sequence[float], batch: int) -> Iterator[Stack]:
        """Yield the layers of the frame at each time, once the sprites (pictures) that they show have been fetched.

        The browser is asked for `batch` frames at a time. It works a batch ahead and the compositor a batch behind, so
        three batches' sprites are in use.
        """
        recent: deque[list[int]] = deque(maxlen=3)

        def prepare(first: int) -> list[list[bytes]]:
            lists, used = self._film_tab.display_lists(times[first : first + batch])
            recent.append(used)
            self._fetch_sprites(used)
            self._drop_spare_sprites(set().union(*recent))
            # Pixels come in so many sizes that, without this, a longer film would hold more memory.
            release_freed_memory()
            return lists

        with ThreadPoolExecutor(1) as worker:
            next_batch = worker.submit(prepare, 0)
            for first in range(batch, len(times) + batch, batch):
                lists = next_batch.result()
                if first < len(times):
                    next_batch = worker.submit(prepare, first)
                yield from map(tuple, lists)

    def _drop_spare_sprites(self, in_use: set[int]) -> None:
        """Forget the oldest sprites that are not `in_use`, until the unused ones fit in `_SPARE_BYTES`."""
        spare = 0
        for number in [number for number in reversed(self._sprites) if number not in in_use]:
            spare += self._sprites[number].pixels.nbytes
            if spare > _SPARE_BYTES:
                del self._sprites[number]

    def _fetch_sprites(self, numbers: Iterable[int]) -> None:
        """Fetch from the browser any of these sprites (pictures) that are not cached, in the frame's colour space."""
        missing = sorted(set(numbers) - set(self._sprites))
        groups: dict[int, SpriteGroup] = {}
        for number, sent in zip(missing, self._film_tab.sprites(missing), strict=True):
            if isinstance(sent, SpriteGroup):
                groups[number] = sent
            else:
                premultiplied = np.asarray(cv2.cvtColor(sent.rgba, cv2.COLOR_RGBA2mRGBA), np.uint8)
                self._sprites[number] = Sprite(self._colours.convert(premultiplied), sent.letter_order)
        if groups:
            self._fetch_sprites(part for group in groups.values() for part, _, _ in group.parts)
        for number, group in groups.items():
            pixels = np.zeros((group.size.height, group.size.width, 4), np.uint8)
            lay(pixels, [Patch.of(self._sprites[part].pixels, left, top) for part, left, top in group.parts])
            self._sprites[number] = Sprite(pixels)
