"""Change a play's title, and word the titles of its scenes."""

import re
from collections import Counter
from pathlib import Path

from stage_server.app.studio.plays.files import check_is_own
from stage_server.app.studio.plays.settings import changing_settings
from stage_server.errors import ConflictError, InputError
from stage_server.play.faults import Faults
from stage_server.play.folder import PlayFolder, read_play_folder
from stage_server.play.fountain_parser import SCENE_HEADING
from stage_server.text import one_line

_WORD = re.compile(r"[^\W\d_]+(?:['\u2019][^\W\d_]+)*")
_ROMAN_NUMBER = re.compile(r"X{0,3}(IX|IV|V?I{0,3})")


def retitle(folder: Path, title: str, was: str) -> None:
    """Give a play a new title, in play.toml. Raises ConflictError if its title is no longer the one that it `was`."""
    check_is_own(folder)
    if not one_line(title):
        raise InputError("A play needs a title.")
    present = read_play_folder(folder, Faults(collect_all=True)).title
    if present != was:
        raise ConflictError(f"It has just been called “{present}” elsewhere. To use your title, save again.", "")
    with changing_settings(folder) as settings:
        settings.set_title(one_line(title))


def scene_titles(play_folder: PlayFolder) -> dict[str, str]:
    """By its id, what a page calls each scene of a play. Scenes with one title get numbers."""
    titles, uses = {}, Counter[str]()
    for scene, heading in play_folder.headings.items():
        title = _without_jargon(heading) if heading else scene.capitalize()
        uses[title] += 1
        titles[scene] = f"{title} ({uses[title]})" if uses[title] > 1 else title
    return titles


def _without_jargon(heading: str) -> str:
    """Make "Ann's Bakery, Night" of "INT. ANN'S BAKERY - NIGHT"."""
    words = heading
    while prefix := SCENE_HEADING.match(words):  # twice for INT./EXT.
        words = words[prefix.end() :].lstrip("./ ")
    words = re.sub(r"\s+[-\u2013\u2014]+\s+", ", ", words or heading)
    return _WORD.sub(_capitalised, words) if words.isupper() else words


def _capitalised(word: re.Match[str]) -> str:
    return word[0] if _ROMAN_NUMBER.fullmatch(word[0]) else word[0].capitalize()
