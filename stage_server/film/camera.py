"""Frames: the browser says what is where and draws each sprite once, and the compositor does the rest."""

from collections.abc import Iterable, Iterator, Sequence

import cv2
import numpy as np

from stage_server.film.colour import Colours, Pixels
from stage_server.film.compositor import Compositor
from stage_server.film.layers import Patch, Sprite, lay
from stage_server.film.studio import Collage, Studio
from stage_server.limits import MB

_BATCH = 150
_SPRITE_BYTES = 128 * MB
"""Beyond this, sprites that have gone unused the longest are dropped, to be fetched again if need be."""


class Camera:
    def __init__(self, studio: Studio, colours: Colours) -> None:
        self._studio, self._colours = studio, colours
        self._sprites: dict[int, Sprite] = {}
        self._compositor = Compositor(studio.size.width, studio.size.height, colours, self._sprites)

    def frames(self, times: Sequence[float]) -> Iterator[Pixels]:
        """Times may come in any order. Each frame is drawn over by the next."""
        for first in range(0, len(times), _BATCH):
            lists, used = self._studio.lists(times[first : first + _BATCH])
            self._stock(used)
            yield from map(self._compositor.compose, lists)

    def _stock(self, used: list[int]) -> None:
        sprites = self._sprites
        self._fetch(used)
        for number in used:
            sprites[number] = sprites.pop(number)
        held = sum(sprite.pixels.nbytes for sprite in sprites.values())
        while held > _SPRITE_BYTES and len(sprites) > len(used):
            held -= sprites.pop(next(iter(sprites))).pixels.nbytes

    def _fetch(self, numbers: Iterable[int]) -> None:
        missing = sorted(set(numbers) - set(self._sprites))
        collages: dict[int, Collage] = {}
        for number, sent in zip(missing, self._studio.sprites(missing) if missing else (), strict=True):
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
