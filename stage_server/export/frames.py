"""Render a take's frames. The browser lays out each frame and draws each picture once, and Python layers them."""

from collections.abc import Iterator, Sequence

from stage_server.export.colour import Colours, Pixels
from stage_server.export.compositor import Compositor
from stage_server.export.film_reader import FilmReader
from stage_server.export.sprites import SpriteCache
from stage_server.posix import release_freed_memory

BATCH = 250
"""How many frames the browser lays out at a time."""
_FRAMES_BETWEEN_RELEASES = 30
"""How often freed memory is handed back. Pixels come in so many sizes that little of it would be used again."""


class FrameRenderer:
    """Draws the frames of the take that is being filmed, in one colour space. Several threads may draw at once."""

    def __init__(self, film_reader: FilmReader, colours: Colours) -> None:
        self._film_reader = film_reader
        self._sprites = SpriteCache(film_reader, colours)

    def frames(self, times: Sequence[float]) -> Iterator[Pixels]:
        """Yield the frame at each time, in seconds. One array is reused, so each frame overwrites the last.

        Times may come in any order, but drawing is fastest if each is just after the one before.
        """
        size = self._film_reader.size
        compositor = Compositor(size.width, size.height, self._sprites.colours, self._sprites.get)
        for first in range(0, len(times), BATCH):
            lists, used = self._film_reader.display_lists(times[first : first + BATCH])
            self._sprites.expect(used)
            for index, frame in enumerate(compositor.frames(lists)):
                if index % _FRAMES_BETWEEN_RELEASES == 0:
                    release_freed_memory()
                yield frame
