"""Find the picture files for a take's puppets, props and backdrops: its own, or those in a folder of the user's."""

from dataclasses import dataclass, field
from pathlib import Path

from stage_server.errors import InputError, nearest
from stage_server.log.take import Take
from stage_server.log.verbs import GESTURES
from stage_server.play.art import MEDIA_TYPES, find_picture, lost_pictures, refuse_past_limits
from stage_server.play.folder import SCRIPT, read_play_folder
from stage_server.play.model import Play
from stage_server.text import identifier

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
        return art_set

    def _use_folder(self, folder: Path) -> None:
        """Replace the play's pictures with those in a folder. Raises InputError if none of them has a place in it.

        The folder holds either another play, or pictures that are named after puppets, props and scenes.
        """
        if not folder.is_dir():
            raise InputError(f"{folder} is not a folder.", field="art")
        names = _slots_by_file_name(self.play)
        if (folder / SCRIPT).exists():
            found = self._pictures_of_play(folder)
        else:
            pictures = sorted(path for path in folder.iterdir() if path.suffix.lower() in MEDIA_TYPES)
            found = {names.get(identifier(path.stem), path.name): path for path in pictures}
        known = set(names.values())
        if not known & set(found):
            example = next(iter(self.play.puppets))
            fault = f"no picture in {folder} is named after a puppet, prop or scene. Try {example}.png"
            raise InputError(fault, field="art")
        for slot, path in sorted(found.items()):  # a puppet before its poses
            if slot in known:
                refuse_past_limits(path)
                self._fill_slot(slot, path)
            elif slot == path.name:
                self.warnings.append(f"{path}: nothing in the play has this name.{nearest(path.stem, names)}")

    def _pictures_of_play(self, folder: Path) -> dict[str, Path]:
        """The picture files of the play in `folder`, by what each shows, such as `puppet/lion`.

        That play's warnings are added to `warnings`.
        """
        other = read_play_folder(folder)
        self.warnings += other.warnings
        return {slot: path for slot, name in _slots(other.play).items() if name and (path := other.pictures.file(name))}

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
                thing |= {"art": key, "poses": {}, "states": dict.fromkeys(thing.get("states", ()), "")}
        self.play = Play.model_validate(play)
        self.files[key] = path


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
