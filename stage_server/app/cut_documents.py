"""Make a cut from a recipe and a library's takes, and open a saved cut as the recipe that makes it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from stage_server.app.library import Library
from stage_server.editing.cut import Cut, make_cut
from stage_server.editing.cut_file import CutFile
from stage_server.editing.notation import cut_arguments, read_excerpts, read_insert, read_pieces, write_length
from stage_server.editing.pieces import Edit
from stage_server.editing.recipes import likely_recipes, recipe_from_itself
from stage_server.editing.sources import Source, Sources
from stage_server.editing.stretches import Stretch, find_stretch
from stage_server.errors import InputError
from stage_server.log.finding import id_of, name_of, recorded_as
from stage_server.log.recipe import LineChange, Part, Recipe
from stage_server.log.take import Take
from stage_server.timeline.played import play_through


class CutMaker:
    """Makes cuts from recipes. A recipe may be a stranger's, so it can name only the takes of the library."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._paths = library.paths()
        self._sources = Sources(library.logs)
        self._names: dict[tuple[str, str | None], str] = {}

    def make(self, recipe: Recipe, file: Path) -> Cut:
        """Make in memory the cut that would be saved as `file`. Raises InputError."""
        return make_cut(
            id_of(file),
            [piece for part in recipe.pieces for piece in read_pieces(self._written(part))],
            self._sources,
            [excerpt for part in recipe.drops for excerpt in read_excerpts(self._written(part))],
            recipe.fit,
            [self._edit(change) for change in recipe.edits],
        )

    def arguments(self, recipe: Recipe, file: Path) -> list[str]:
        """The words that follow `theater` in the command that makes the same cut."""
        pieces, drops = ([self._written(part) for part in parts] for parts in (recipe.pieces, recipe.drops))
        edits = [self._edit(change) for change in recipe.edits]
        return cut_arguments(pieces, self._library.logs, file, drops, edits, write_length(recipe.fit))

    def source(self, name: str) -> Source:
        """A take that has been read, by the name that `Dropped` has for it."""
        return self._sources.get(name)

    def stretch(self, part: Part) -> Stretch:
        """Look up the events that a part of a take means."""
        return find_stretch(read_excerpts(self._written(part))[0], self._sources)

    def _edit(self, change: LineChange) -> Edit:
        return Edit(take=self._name(change.take, change.digest), **change.model_dump(exclude={"take", "digest"}))

    def _written(self, part: Part) -> str:
        """Turn a part into an argument of `theater cut`, such as `TAKE@SCENE`. Raises InputError."""
        if part.take is None:
            if read_insert(part.text) is None:
                raise InputError(f"'{part.text[:60]}' is not a card, a title, a pause, a view, a shot or the credits.")
            return part.text
        if re.search(r"[@/]", part.text):
            raise InputError(f"'{part.text[:60]}' is not a range of events or a scene.")
        name = self._name(part.take, part.digest)
        return f"{name}@{part.text}" if part.text else name

    def _name(self, take: str, digest: str | None) -> str:
        """What a command calls the take with this id, or the save of a cut with this digest. Raises InputError."""
        if (take, digest) not in self._names:
            path = self._paths.get(take) or recorded_as(take, self._paths.values())
            if path and digest:
                path = CutFile(path).find_save(digest)
            if path is None:
                raise InputError(f"“{take[:80]}” is no longer here. Put it back, or take its pieces out of the cut.")
            self._names[take, digest] = name_of(path, self._library.logs)
        return self._names[take, digest]


@dataclass(frozen=True)
class OpenedCut:
    """A saved cut, with the recipe that makes it and what that recipe makes."""

    remade: Cut
    has_its_takes: bool
    """False if its takes are gone or have changed, so that the recipe's excerpts are of the saved cut itself."""

    @property
    def recipe(self) -> Recipe:
        """The recipe, with each take under the id that it has now."""
        assert self.remade.take.opening.recipe
        return self.remade.take.opening.recipe


def open_cut(saved: Take, maker: CutMaker) -> OpenedCut:
    """Find a recipe for a saved cut. One is trusted only if it makes a cut that plays the same. Raises InputError."""
    shown = _as_shown(saved)
    for recipe in likely_recipes(saved):
        with suppress(InputError):
            if _as_shown((remade := maker.make(recipe, saved.path)).take) == shown:
                return OpenedCut(remade, has_its_takes=True)
    return OpenedCut(maker.make(recipe_from_itself(saved), saved.path), has_its_takes=False)


def _as_shown(cut: Take) -> list[object]:
    """What a viewer of a cut sees happen, and when."""
    shown = (played for played in play_through(cut) if played.entry.shown and played.event.tool != "restore")
    return [cut.play.pictures(), *((each.entry.t, each.happening, each.event.edited) for each in shown)]
