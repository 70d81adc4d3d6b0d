"""Take the paths of the user's machine out of what goes into an HTML report, since a report is passed on to others."""

import os
import re
import shlex
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from stage_server.bundled import CAST
from stage_server.log.fold import fold_events
from stage_server.log.take import Take
from stage_server.text import map_text


class PrivatePaths:
    """Shortens to its last name any path that is in one of the user's folders: `/home/al/souls/ann.md` to `ann.md`.

    Only paths that start with a known folder are touched, so other text with a slash in it stays as it was written.
    """

    def __init__(self, folders: Iterable[Path]) -> None:
        """Know these folders, as well as the home, working, cache and temporary folders and the theater's own."""
        known = [*folders, _home(), Path.cwd(), user_cache_path(), Path(tempfile.gettempdir()), CAST.parent]
        spellings = {each for folder in known for each in (folder, folder.absolute(), folder.resolve())}
        longest_first = sorted((str(each) for each in spellings if len(each.parts) > 1), key=len, reverse=True)
        starts = "|".join(map(re.escape, longest_first))
        self._path = re.compile(rf"(?<![\w.-])(?:{starts})(?![\w-])(?:/[^\s'\"]*)?")

    def hidden_in(self, value: Any) -> Any:
        """A copy of a text, or of lists and dicts of texts, with each private path shortened to its last name."""
        return map_text(value, lambda text: self._path.sub(_last_name, text))

    def hidden_in_command(self, command: str) -> str:
        """A shell command with its program and each private path shortened to its last name, quoted afresh."""
        program, *arguments = shlex.split(command)
        return shlex.join([Path(program).name, *self.hidden_in(arguments)])

    def hidden_in_takes(self, takes: dict[str, Take]) -> dict[str, Take]:
        """Copies of these takes, in whose events each private path is shortened. An actor's crash may quote one."""
        hidden = {}
        for name, take in takes.items():
            events = [event.model_copy(update={"args": self.hidden_in(event.args)}) for event in take.events]
            hidden[name] = take if events == take.events else replace(take, folded=fold_events(take.play, events))
        return hidden


def _last_name(match: re.Match[str]) -> str:
    """The last name in a matched path, or `~` for the home folder, whose name is the user's."""
    path = Path(match[0])
    return "~" if path == _home() else path.name


def _home() -> Path:
    """The user's home folder. Unlike `Path.home`, this does not raise for a user who has none."""
    return Path(os.path.expanduser("~"))  # noqa: PTH111
