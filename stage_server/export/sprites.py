"""Fetch sprites, which are pictures that frames reuse, and keep those that were used last in memory."""

import threading
from collections import OrderedDict
from collections.abc import Iterable

import numpy as np
import pygame

from stage_server.export.colour import Colours
from stage_server.export.film_reader import CutoutPiece, DrawnSprite, FilmReader, SpriteGroup
from stage_server.export.layers import Sprite, premultiplied, surface_of
from stage_server.limits import MB
from stage_server.posix import release_freed_memory

_FRAMES_WORTH = 15
"""The cache holds as many pixels as this many frames, which is about enough for all the shots of one scene."""
_LARGE_BYTES = 8 * MB
"""Making a sprite this large leaves enough freed memory behind to be worth handing back."""


class SpriteCache:
    """The sprites of the take that is being filmed, in one colour space. Any thread may use it."""

    def __init__(self, film_reader: FilmReader, colours: Colours) -> None:
        self.colours = colours
        self._film_reader = film_reader
        self._most_bytes = _FRAMES_WORTH * 4 * film_reader.size.width * film_reader.size.height
        self._bytes = 0
        self._sprites: OrderedDict[int, Sprite] = OrderedDict()
        self._recipes: dict[int, CutoutPiece | SpriteGroup] = {}
        self._lock = threading.RLock()

    def expect(self, numbers: Iterable[int]) -> None:
        """Ask the browser about these sprites and their parts all at once, which is quicker than one by one.

        Those that it draws are kept. Cutouts, which are large, are not read until they are wanted.
        """
        missing = sorted(number for number in numbers if number not in self._sprites and number not in self._recipes)
        parts: set[int] = set()
        for number, sent in zip(missing, self._film_reader.sprites(missing), strict=True):
            if isinstance(sent, DrawnSprite):
                self._keep(number, self._converted(sent))
            else:
                self._recipes[number] = sent
                if isinstance(sent, SpriteGroup):
                    parts.update(part for part, _, _ in sent.parts)
        if parts:
            self.expect(parts)

    def get(self, number: int) -> Sprite:
        """The sprite that has this number."""
        with self._lock:
            if number in self._sprites:
                self._sprites.move_to_end(number)
                return self._sprites[number]
            sprite = self._make(number)
            self._keep(number, sprite)
            if sprite.pixels.nbytes > _LARGE_BYTES:
                release_freed_memory()
            return sprite

    def _make(self, number: int) -> Sprite:
        sent = self._recipes.get(number) or next(self._film_reader.sprites([number]))
        if isinstance(sent, DrawnSprite):
            return self._converted(sent)
        if isinstance(sent, CutoutPiece):
            return self._converted(self._film_reader.piece(sent))
        pixels = np.zeros((sent.size.height, sent.size.width, 4), np.uint8)
        for part, left, top in sent.parts:
            surface = surface_of((self._sprites.get(part) or self._make(part)).pixels)
            surface_of(pixels).blit(surface, (left, top), special_flags=pygame.BLEND_PREMULTIPLIED)
        return Sprite(pixels)

    def _converted(self, drawn: DrawnSprite) -> Sprite:
        return Sprite(premultiplied(self.colours.convert(drawn.rgba)), drawn.letter_order)

    def _keep(self, number: int, sprite: Sprite) -> None:
        """Keep a sprite, and forget those that were used longest ago until there is room for it."""
        with self._lock:
            if self._sprites.setdefault(number, sprite) is sprite:
                self._bytes += sprite.pixels.nbytes
            while self._bytes > self._most_bytes:
                self._bytes -= self._sprites.popitem(last=False)[1].pixels.nbytes
