"""Change some keys of a play's play.toml, and keep its comments and its layout."""

import re
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable

from stage_server.app.studio.plays.files import SETTINGS, read_file, save_file
from stage_server.errors import InputError
from stage_server.play.faults import Faults
from stage_server.play.manifest import Manifest, read_manifest
from stage_server.play.structure import parse_toml


class SettingsText:
    """The text of a play.toml that is being changed."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.keeps_old = False
        """Whether the change loses something that the user may have written, so that the old file must be kept."""

    @property
    def manifest(self) -> Manifest:
        """What the text now says, less any faulty keys."""
        return read_manifest(self.text, Path(SETTINGS), Faults(collect_all=True))

    def set_title(self, title: str) -> None:
        """Give the play a title."""
        document = tomlkit.parse(self.text)
        document["title"] = title
        self.text = document.as_string()

    def update(self, section: str, name: str, **values: object) -> None:
        """Set keys of the table `section.name`, which is made if need be. A value of None removes its key."""
        given = {key: value for key, value in values.items() if value is not None}
        if name not in tomlkit.parse(self.text).get(section, {}):
            if not given:
                return
            self._add_table(section, name)
        document: MutableMapping[str, Any] = tomlkit.parse(self.text)
        table = document[section].setdefault(name, tomlkit.inline_table())
        if isinstance(table, InlineTable):  # changed in place, it would be left with stray spaces
            merged = {key: value for key, value in (dict(table) | values).items() if value is not None}
            document[section][name] = _inline(merged)
        else:
            for key in values.keys() - given.keys():
                table.pop(key, None)
            table.update(given)
        self.text = tomlkit.dumps(document)

    def remove(self, *path: str) -> None:
        """Remove a table or a key, if it is there."""
        document = tomlkit.parse(self.text)
        parent: Any = document
        for key in path[:-1]:
            parent = parent.get(key, {})
        parent.pop(path[-1], None)
        self.text, self.keeps_old = document.as_string(), True

    def _add_table(self, section: str, name: str) -> None:
        """Add an empty table where a person would.

        tomlkit would put it below the comments that follow its section, among lines that are there to be uncommented.
        """
        key = tomlkit.key(name).as_string()
        if rows := re.search(rf"(?m)^\[{section}\].*\n(?:[\w\"].*\}}[ \t]*(?:#.*)?\n)*", self.text):
            self.text = f"{self.text[: rows.end()]}{key} = {{}}\n{self.text[rows.end() :]}"
        elif not re.search(rf"(?m)^\s*{section}\s*[=.]", self.text):
            last = [*re.finditer(rf"(?m)^\[{section}\..*\n(?:\w.*[^\[,\n]\n)*(?=\n|\Z)", self.text)][-1:]
            at = last[0].end() if last else len(self.text)
            self.text = f"{self.text[:at]}\n[{section}.{key}]\n{self.text[at:]}".lstrip("\n")


def _inline(values: dict[str, Any]) -> object:
    """Make an inline table that is spaced as those in a new play's play.toml are."""
    pairs = (f"{tomlkit.key(key).as_string()} = {tomlkit.item(value).as_string()}" for key, value in values.items())
    return tomlkit.value(f"{{ {', '.join(pairs)} }}" if values else "{}")


@contextmanager
def changing_settings(play: Path) -> Iterator[SettingsText]:
    """Yield a play's play.toml to be changed, and then save it. Raises InputError if it cannot be."""
    before = read_file(play, SETTINGS)
    parse_toml(before.text, Path(SETTINGS))
    settings = SettingsText(before.text if before.text.endswith("\n") or not before.text else f"{before.text}\n")
    try:
        yield settings
        tomlkit.parse(settings.text)
    except (TOMLKitError, TypeError, AttributeError) as error:  # such as a table that is written as a number
        raise InputError(f"The studio cannot change {SETTINGS} as it is written. Change it under Settings.") from error
    if settings.text != before.text:
        save_file(play, SETTINGS, settings.text, before.digest, keep_old=settings.keeps_old)
