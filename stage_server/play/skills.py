"""Read Hermes skills: written advice that an agent can open when it wants, each a folder with a SKILL.md.

A skill may be a stranger's, so only its Markdown is ever read or copied.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from stage_server.errors import InputError
from stage_server.play.faults import Faults
from stage_server.play.front_matter import read_front_matter
from stage_server.text import one_line
from stage_server.text_files import read_text

SKILL = "SKILL.md"


@dataclass(frozen=True)
class Skill:
    """One Hermes skill (advice for an agent): its name and description from SKILL.md, and its Markdown files."""

    name: str
    description: str
    files: dict[str, str]
    """The text of each Markdown file, by its path within the skill's folder."""

    @property
    def text(self) -> str:
        """All the skill's files as one text, for telling one version from another."""
        return "\n".join(text if path == SKILL else f"<!-- {path} -->\n{text}" for path, text in self.files.items())


def markdown_in(folder: Path) -> dict[str, str]:
    """Read every Markdown file under a folder, by its relative path.

    Hidden files are Hermes's own bookkeeping, and are left out. Raises InputError for a link that leads outside.
    """
    found = {}
    for path in sorted(folder.rglob("*.md")):
        relative = path.relative_to(folder)
        if not path.resolve().is_relative_to(folder.resolve()):
            raise InputError(f"{path}: this links to a file outside {folder}. Copy the file in.")
        if not path.is_dir() and not any(part.startswith(".") for part in relative.parts):
            found[relative.as_posix()] = read_text(path)
    return found


def read_skills(folder: Path, faults: Faults | None = None) -> dict[str, Skill]:
    """Read the skills under a folder, by the name that Hermes knows each by.

    The folder may itself be a skill, or sort its skills into categories. Broken front matter is reported to `faults`
    as a warning. Front matter that is past a limit raises InputError, unless `faults` collects errors.
    """
    files = markdown_in(folder)
    skills = {}
    for root in (path.removesuffix(SKILL) for path in files if path.rpartition("/")[2] == SKILL):
        own = {path.removeprefix(root): text for path, text in files.items() if path.startswith(root)}
        about = read_front_matter(own[SKILL], folder / root / SKILL, faults or Faults())
        name = one_line(about.get("name") or (folder.resolve() / root).name)
        skills[name] = Skill(name, one_line(about.get("description", "")), own)
    return skills


def skill_files(skills: dict[str, Skill]) -> dict[str, str]:
    """Return the text of every file of these skills, by the path `SKILL_FOLDER/FILE` at which to write it.

    Each skill gets one folder, whose name is made safe even if the skill's has a slash or other odd character.
    """
    return {
        f"{_folder_name(name)}/{path}": text for name, skill in skills.items() for path, text in skill.files.items()
    }


def _folder_name(name: str) -> str:
    """Make a skill's name safe for a folder, by writing any unusual character in hexadecimal."""
    return re.sub(r"[^A-Za-z0-9_-]", lambda unusual: f"{ord(unusual[0]):x}", name)[:100]
