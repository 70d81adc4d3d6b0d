"""Give a part, a prop or a place a picture, and put aside those that it had."""

import re
from pathlib import Path

from stage_server.app.studio.plays.files import free_path, inside, put_aside
from stage_server.app.studio.plays.settings import SettingsText, changing_settings
from stage_server.app.studio.plays.things import Thing, design_digests, read_to_change
from stage_server.bundled import STOCK_ART
from stage_server.errors import InputError
from stage_server.files import write_file
from stage_server.play.art import find_picture
from stage_server.play.art_folder import PICTURE_SUFFIX, files_by_name, files_in
from stage_server.play.manifest import Manifest
from stage_server.play.model import Play
from stage_server.play.picture_files import read_picture
from stage_server.play.picture_limits import UnfitPicture
from stage_server.play.script import FIRST_SCENE
from stage_server.scratch import temporary_folder


def choose_stock(folder: Path, thing: Thing, stock: str | None) -> list[str]:
    """Give a thing a `stock:` picture or, with None, the one that the theater makes or guesses for it.

    Returns the names under which its own pictures are now kept.
    """
    play = read_to_change(folder, thing).play
    if stock and not (stock.startswith("stock:") and find_picture(stock, STOCK_ART)):
        raise InputError("There is no such stock picture.")
    with changing_settings(folder) as settings:
        unused = _release_pictures(folder, play, thing, settings, stock)
    return [put_aside(folder, file) for file in unused]


def use_picture(folder: Path, thing: Thing, file_name: str, data: bytes) -> list[str]:
    """Put a picture in `art/` for a thing, and return the names under which its earlier pictures are now kept.

    Raises InputError, and changes nothing, if the picture cannot be drawn or is past a limit.
    """
    play = read_to_change(folder, thing).play
    suffix = _checked_suffix(file_name, data)
    is_shared = _is_shared(play, thing)
    # A file that is called after a thing is its picture, and play.toml need not name it.
    stem = f"{thing.id}-{thing.section.removesuffix('s')}" if is_shared else thing.id
    wanted = inside(folder, "art") / f"{stem}{suffix}"
    with changing_settings(folder) as settings:
        unused = _release_pictures(folder, play, thing, settings, wanted.name if is_shared else None)
        target = wanted if wanted in unused else free_path(wanted)
        rivals = set(files_by_name(files_in(wanted.parent), [thing.id]).get(thing.id, [])) - set(unused)
        if target != wanted or rivals:
            _name_picture(settings, play, thing, target.name)
        if target in unused:
            kept = [put_aside(folder, target)]
            unused.remove(target)
        else:
            kept = []
        write_file(target, data)
    return kept + [put_aside(folder, file) for file in unused]


def _checked_suffix(file_name: str, data: bytes) -> str:
    """The suffix to store an uploaded picture with. Raises InputError if it cannot be used."""
    found = PICTURE_SUFFIX.search(file_name)
    suffix = found[0].strip().lower() if found else ""
    with temporary_folder() as scratch:
        (trial := scratch / f"picture{suffix}").write_bytes(data)
        try:
            picture = read_picture(trial)
        except UnfitPicture as error:
            raise InputError(f"{file_name}: {error}") from error
    return suffix or picture.suffix


def _is_shared(play: Play, thing: Thing) -> bool:
    """Whether another thing has the same id, as the part Wall and the prop wall do."""
    return sum(thing.id in ids for ids in design_digests(play).values()) > 1


def _name_picture(settings: SettingsText, play: Play, thing: Thing, picture: str | None) -> None:
    """Name a thing's picture in play.toml, or with None name none."""
    manifest = settings.manifest
    if thing.section == "scenes":
        is_opening = thing.id == play.scenes[0].name and thing.id not in manifest.scenes
        key = FIRST_SCENE if is_opening and FIRST_SCENE in manifest.scenes else thing.id
        settings.update("scenes", key, backdrop=picture)
    elif thing.section == "props":
        settings.update("props", thing.id, art=picture)
    else:  # the old poses would not match the new picture
        settings.keeps_old |= thing.id in manifest.puppets and bool(manifest.puppets[thing.id].poses)
        settings.update("puppets", thing.id, art=picture, poses=None)


def _release_pictures(
    folder: Path, play: Play, thing: Thing, settings: SettingsText, picture: str | None
) -> list[Path]:
    """Name another picture for a thing, or none, and list the files in `art/` that were its own and nothing else's."""
    before = _named_files(settings.manifest)
    _name_picture(settings, play, thing, None)
    manifest = settings.manifest
    still_named = _named_files(manifest)
    files = files_in(inside(folder, "art"))
    called_after = files_by_name(files, [name for ids in design_digests(play).values() for name in ids])
    own = [] if _relies_on_name(play, manifest, thing) else called_after.pop(thing.id, [])
    if thing.id in called_after and thing.section != "scenes" and not picture:
        raise InputError("A part and a prop share this picture by their name. Give the other its own picture first.")
    theirs = {file for each in called_after.values() for file in each}
    own += [file for file in files if file.name.casefold() in before and file not in {*own, *theirs}]
    _name_picture(settings, play, thing, picture)
    return [file for file in own if file.name.casefold() not in still_named and not file.is_dir()]


def _relies_on_name(play: Play, manifest: Manifest, thing: Thing) -> bool:
    """Whether another part or prop has this thing's id, and would take a picture that is called after that."""
    part, prop = manifest.puppets.get(thing.id), manifest.props.get(thing.id)
    by_part = thing.section != "puppets" and thing.id in play.puppets and not (part and part.art)
    by_prop = thing.section != "props" and thing.id in play.props and not (prop and prop.art)
    return by_part or by_prop


def _named_files(manifest: Manifest) -> set[str]:
    """The names of the picture files that play.toml mentions, in lower case and without their folders."""
    names = [scene.backdrop for scene in manifest.scenes.values()]
    names += [name for each in manifest.puppets.values() for name in (each.art, *each.poses.values())]
    names += [name for each in manifest.props.values() for name in (each.art, *each.states.values())]
    return {re.sub(".*/", "", name).casefold() for name in names if name}
