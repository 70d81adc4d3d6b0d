"""Find the picture files for a take's puppets, props and backdrops: its own, or those in a folder of the user's."""

from dataclasses import dataclass, field
from pathlib import Path

from stage_server.bundled import STOCK_ART
from stage_server.errors import InputError, nearest
from stage_server.files import name_as_text
from stage_server.log.take import Take
from stage_server.log.verbs import GESTURES
from stage_server.play.art import find_picture, lost_pictures
from stage_server.play.art_folder import (
    files_by_name,
    files_in,
    is_plain_picture,
    subject_of,
    too_many_files,
    why_not_drawable,
)
from stage_server.play.faults import Fault
from stage_server.play.model import Play
from stage_server.play.picture_files import read_picture
from stage_server.play.picture_limits import NotAPicture, UnfitPicture
from stage_server.text import identifier, without_controls

_PLAIN_BACKDROP = "plain-backdrop"
"""The name given to a new picture for the scenes that have no backdrop."""
_POSES = (*GESTURES, "say", "aside", "narrate", "heckle", "walk")
"""The gestures and other actions for which a puppet may have a separate picture."""


@dataclass
class ArtSet:
    """A play, and the file for each picture that it names."""

    play: Play
    files: dict[str, Path]
    """The pictures' files, by the names that the play has for them."""
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, take: Take, art: Path | None = None) -> "ArtSet":
        """Find a take's picture files. Any in the folder `art` replace them, and a missing file adds a warning."""
        folder = take.path.parent
        art_set = cls(take.play, {name: path for name in take.play.pictures() if (path := find_picture(name, folder))})
        if art:
            art_set._use_folder(art)
        art_set.warnings += lost_pictures(art_set.play.pictures() - set(art_set.files), folder)
        art_set.files = {name: path for name, path in art_set.files.items() if name in art_set.play.pictures()}
        found = art_set.warnings + art_set._blemishes()
        art_set.warnings = [without_controls(name_as_text(warning)) for warning in dict.fromkeys(found)]
        return art_set

    def _blemishes(self) -> list[str]:
        """Return a warning for each picture that will not look as was meant, such as one whose background stays."""
        shows = {name: slot.split("/")[1] for slot, name in reversed(_slots(self.play).items())}
        figures, found = self.play.figure_pictures(), []
        for name, path in sorted(self.files.items()):
            if path.parent == STOCK_ART:
                continue
            try:
                warnings = read_picture(path, is_figure=name in figures).warnings
            except UnfitPicture as error:
                warnings = (f"{error.problem.removeprefix('this ')}, so a plain one stands in. {error.advice}",)
            found += [
                f"{path}, the picture for {shows[name]!r}, {warning}"
                for warning in warnings
                if f"{path} {warning}" not in self.warnings
            ]
        return found

    def _use_folder(self, folder: Path) -> None:
        """Replace the play's pictures with those in a folder. Raises InputError if none of them has a place in it.

        The folder holds either another play, or pictures that are named after puppets, props and scenes.
        """
        from stage_server.play.folder import SCRIPT  # slow to import, and few exports need it

        if not folder.is_dir():
            raise InputError(f"{folder} is not a folder.", field="art")
        names = _slots_by_file_name(self.play)
        if (folder / SCRIPT).exists():
            known = set(names.values())
            found = {slot: path for slot, path in self._pictures_of_play(folder).items() if slot in known}
            is_relevant = bool(found)
        else:
            files = files_in(folder, skip_folders_with=SCRIPT)
            found = self._named_pictures(folder, files, names)
            is_relevant = bool(files_by_name(files, names))
        if not is_relevant:
            example = next(iter(self.play.puppets))
            fault = f"no picture in {folder} is named after a puppet, prop or scene. Try {example}.png"
            raise InputError(" ".join([f"{fault}.", *self.warnings[:5]]) if self.warnings else fault, field="art")
        for slot, path in sorted(found.items()):  # a puppet before its poses
            self._fill_slot(slot, path)

    def _named_pictures(self, folder: Path, files: list[Path], names: dict[str, str]) -> dict[str, Path]:
        """Choose one of a folder's files for each slot that any is called after, and warn of all the other files.

        `names` has the slot that each name stands for. Raises InputError if a plain picture is past a limit.
        """
        self.warnings += too_many_files(folder, files)
        slots = {path: names[name] for name, paths in files_by_name(files, names).items() for path in paths}
        found: dict[str, Path] = {}
        for path, slot in slots.items():
            if slot in found:
                advice = "Remove the one that you do not want."
                self.warnings.append(f"{path} is not used: {found[slot]} is the picture for {slot}. {advice}")
            elif fault := why_not_drawable(path):
                if is_plain_picture(path, folder):
                    _refuse_past_limits(path)
                self.warnings.append(f"{path} is not a picture that can be drawn, so it is not used: {fault}")
            else:
                found[slot] = path
        for path in files:
            if path not in slots:
                hint = nearest(subject_of(path), names) or " Name it after a puppet, prop or scene, or remove it."
                self.warnings.append(f"{path}: nothing in the play has this name.{hint}")
        return found

    def _pictures_of_play(self, folder: Path) -> dict[str, Path]:
        """The picture files of the play in `folder`, by what each shows, such as `puppet/lion`.

        That play's warnings are added to `warnings`.
        """
        from stage_server.play.folder import read_play_folder

        other = read_play_folder(folder)
        self.warnings += other.warnings
        slots = _slots(other.play)
        found = {slot: path for slot, name in slots.items() if name and (path := other.pictures.file(name))}
        known = _slots(self.play)
        used = {path for slot, path in found.items() if slot in known}
        self.warnings += [
            f"{path} is not used: the take has no {slot.replace('/', ' ')}. Name it after something that the take has."
            for slot, path in found.items()
            if path not in used and path.parent != STOCK_ART
        ]
        return found

    def _fill_slot(self, slot: str, path: Path) -> None:
        """Use the file as the picture for a `slot`, such as `puppet/lion`, `puppet/lion/roar` or `scene/wall`."""
        kind, name, *variant = slot.split("/")
        play = self.play.model_dump()
        if kind == "scene":  # the log names backdrops too, so the picture changes and its name stays
            key = self.play.scene_named[name].backdrop or _PLAIN_BACKDROP
            for scene in play["scenes"]:
                if not scene["backdrop"]:
                    scene["backdrop"] = key if key == _PLAIN_BACKDROP else None
        else:
            key = slot
            thing = play[f"{kind}s"][name]
            if variant:
                thing["poses" if kind == "puppet" else "states"][variant[0]] = key
            else:  # the old poses and states would not match the new picture
                if kind == "puppet" and not thing["art"]:
                    thing["counts_as_made"] = True
                thing |= {"art": key, "poses": {}, "states": dict.fromkeys(thing.get("states", ()), "")}
        self.play = Play.model_validate(play)
        self.files[key] = path


def _refuse_past_limits(path: Path) -> None:
    """Raise InputError if the picture in a file is past a limit or cannot be read. One that is only damaged passes."""
    try:
        read_picture(path)
    except NotAPicture:
        pass
    except UnfitPicture as error:
        raise InputError(str(Fault(path, error.line, str(error)))) from error


def _slots(play: Play) -> dict[str, str | None]:
    """Map each place for a picture in a play, such as `puppet/lion`, to the name of its picture, if it has one."""
    slots: dict[str, str | None] = {}
    for name, puppet in play.puppets.items():
        poses = dict.fromkeys(_POSES) | puppet.poses
        slots |= {f"puppet/{name}": puppet.art} | {f"puppet/{name}/{pose}": art for pose, art in poses.items()}
    for name, prop in play.props.items():
        slots |= {f"prop/{name}": prop.art} | {f"prop/{name}/{state}": art for state, art in prop.states.items()}
    return slots | {f"scene/{scene.name}": scene.backdrop for scene in play.scenes}


def _slots_by_file_name(play: Play) -> dict[str, str]:
    """Map each name that a picture's file may have, such as `lion`, to what it replaces, such as `puppet/lion`.

    If several things have the same name, a puppet comes before a prop, and a prop before a scene.
    """
    slots = dict(reversed(_slots(play).items()))
    stock = {art.removeprefix("stock:"): slot for slot, art in slots.items() if art and art.startswith("stock:")}
    bare = {identifier(slot.partition("/")[2]): slot for slot in slots}
    return stock | bare | {identifier(slot): slot for slot in slots}
