"""Describe a play for the studio's pages: its card in the list, and all that its own page shows."""

import os
import re
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any, get_args

from stage_server.app.check_play import check_play, faults_in_souls
from stage_server.app.studio.plays.design import parts_in_use
from stage_server.app.studio.plays.doubts import noted_lines
from stage_server.app.studio.plays.files import EDITABLE, SETTINGS, PlayFile, read_file
from stage_server.app.studio.plays.shelf import is_bundled
from stage_server.app.studio.plays.things import design_digests
from stage_server.app.studio.plays.titles import scene_titles
from stage_server.app.studio.wording import for_the_page
from stage_server.authoring.starter_soul import starter_souls
from stage_server.bundled import CAST, DEFAULT_PLAY
from stage_server.errors import InputError
from stage_server.files import name_as_text
from stage_server.limits import TITLE_CHARACTERS
from stage_server.play import look_words
from stage_server.play.art_folder import files_in
from stage_server.play.faults import Fault, Faults
from stage_server.play.folder import PROMPT, SCRIPT, PlayFolder, read_play_folder
from stage_server.play.picture_files import Picture, read_picture
from stage_server.play.picture_limits import UnfitPicture
from stage_server.play.places import BACKDROPS
from stage_server.progress import Progress, Remark, Reporter
from stage_server.text import identifier

_ANIMALS, _THINGS = get_args(look_words.Animal), get_args(look_words.Thing)


def play_card(folder: Path) -> dict[str, Any]:
    """What the list of plays shows of one. Its `play` is None if that cannot be read."""
    play_folder = _readable(folder)
    return {"play": play_folder and play_folder.play.model_dump(exclude={"beats"})}


def play_view(folder: Path) -> dict[str, Any]:
    """All that a play's page shows, however broken the play is. `scanned_souls` has the rest of its faults."""
    try:
        check = check_play(str(folder.absolute()), [], scan=False)
        play_folder, faults, seconds = check.play_folder, check.faults, check.running_time_s
    except InputError as error:
        play_folder, faults, seconds = None, [_as_fault(error, folder)], None
    view: dict[str, Any] = {
        "bundled": is_bundled(folder),
        "folder": name_as_text(str(folder.absolute())),
        "files": _files(folder, play_folder, faults),
        "faults": [_shown(fault, folder) for fault in faults],
        "noted": noted_lines(folder),
        "choices": _choices(),
        "title_characters": TITLE_CHARACTERS,
        "staging": None,
    }
    if play_folder:
        play, listed = play_folder.play, set(map(str, faults))
        view["staging"] = {
            "play": play.model_dump(exclude={"beats"}),
            "seconds": seconds,
            "scene_titles": scene_titles(play_folder),
            "speeches": {identifier(label): count for label, count in play_folder.speakers.items()},
            "unused": sorted(set(play.puppets) - parts_in_use(play)),
            "digests": design_digests(play),
            "unstaged": [asdict(each) for each in play_folder.unstaged],
            "warnings": [_within(each, folder) for each in play_folder.warnings if each not in listed],
        }
    return view


def scanned_souls(folder: Path) -> dict[str, Any]:
    """The faults that Hermes finds in a play's souls, and a warning if it could not be asked."""
    warnings = []

    def note(event: Progress) -> None:
        if isinstance(event, Remark) and event.level != "info":
            warnings.append(for_the_page(event.message))

    play_folder = _readable(folder)
    faults = faults_in_souls(play_folder, Reporter(note)) if play_folder else []
    return {"faults": [_shown(fault, folder) for fault in faults], "warnings": warnings}


def file_to_edit(folder: Path, name: str) -> PlayFile:
    """Read a file for the editor. A missing soul has the text that its role borrows, or else a first draft."""
    file, role = read_file(folder, name), Path(name).stem
    play_folder = None if file.digest or not name.startswith("souls/") else _readable(folder)
    if not play_folder or role not in play_folder.roles:
        return file
    if role in play_folder.souls:
        return PlayFile(f"{play_folder.souls[role]}\n", "", "This soul is borrowed from a bundled play.")
    return PlayFile(starter_souls(play_folder.play)[role], "", "This seat has no soul yet. Here is one to start from.")


def own_picture(folder: Path, name: str) -> Picture:
    """Read one of a play's own pictures, by the name that its view has for it. Raises InputError."""
    play_folder = _readable(folder)
    if play_folder and name in play_folder.play.pictures() and (path := play_folder.pictures.file(name)):
        try:
            return read_picture(path, is_figure=name in play_folder.play.figure_pictures())
        except UnfitPicture as error:
            raise InputError(str(error)) from error
    raise InputError("The play has no such picture.")


def _readable(folder: Path) -> PlayFolder | None:
    try:
        return read_play_folder(folder.absolute(), Faults(collect_all=True))
    except InputError:
        return None


def _files(folder: Path, play_folder: PlayFolder | None, faults: list[Fault]) -> dict[str, str]:
    """The digest of each file that the page offers to edit, by its name. It is empty for one that cannot be read."""
    if play_folder:
        souls = [f"souls/{role}.md" for role in play_folder.roles]
    else:
        souls = [] if (folder / "souls").is_symlink() else [f"souls/{each.name}" for each in files_in(folder / "souls")]
    prompt = [PROMPT] if (folder / PROMPT).exists() else []
    names = [SCRIPT, *souls, SETTINGS, *prompt, *(_within(str(fault.file), folder) for fault in faults)]
    digests = {}
    for name in filter(EDITABLE.fullmatch, names):
        try:
            digests[name] = read_file(folder, name).digest
        except InputError:
            digests[name] = ""
    return digests


def _as_fault(error: InputError, folder: Path) -> Fault:
    """Make a fault of an error that begins with a file, and perhaps a line, as that for a wrong encoding does."""
    found = re.fullmatch(r"(?s)([^:]+)(?::(\d+))?: (.*)", _within(for_the_page(error), folder))
    if not found:
        return Fault(Path(SCRIPT), None, for_the_page(error))
    return Fault(Path(found[1]), int(found[2]) if found[2] else None, found[3])


def _shown(fault: Fault, folder: Path) -> dict[str, Any]:
    """A fault in the page's words. `newcomer` is the id of the speaker, if giving that a seat would mend it."""
    return {
        "file": _within(str(fault.file), folder),
        "line": fault.line,
        "message": _within(for_the_page(fault), folder),
        "newcomer": fault.unseated,
    }


def _within(text: str, folder: Path) -> str:
    """Shorten each path in some text to its name within the play."""
    for spelling in sorted({os.path.realpath(folder), str(folder.absolute())}, key=len, reverse=True):
        text = name_as_text(text).replace(f"{name_as_text(spelling)}/", "")
    return text


@cache
def _choices() -> dict[str, Any]:
    """The words that a look may have, and the stock pictures for parts and places."""
    stock_cast = read_play_folder(CAST / DEFAULT_PLAY).play.puppets.values()
    return {
        "kinds": {
            "Beings": [word for word in get_args(look_words.Kind) if word not in _ANIMALS + _THINGS],
            "Animals": sorted(_ANIMALS),
            "Things": sorted(_THINGS),
        },
        "dress": get_args(look_words.Dress),
        "colours": get_args(look_words.Colour),
        "features": get_args(look_words.Feature),
        "stock": {
            "puppets": sorted(puppet.art for puppet in stock_cast if puppet.art),
            "scenes": sorted(f"stock:{name}" for name in BACKDROPS),
        },
    }
