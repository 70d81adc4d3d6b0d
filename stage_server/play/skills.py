"""Hermes skills: folders with a SKILL.md. They may be a stranger's, so only their Markdown is ever read or copied."""

import re
from dataclasses import dataclass
from pathlib import Path

import yaml

from stage_server.errors import InputError
from stage_server.text import one_line, read_text

SKILL = "SKILL.md"


@dataclass(frozen=True)
class Skill:
    name: str
    description: str
    files: dict[str, str]
    """By their paths within its folder."""

    @property
    def text(self) -> str:
        """All of it, for telling one version from another."""
        return "\n".join(text if path == SKILL else f"<!-- {path} -->\n{text}" for path, text in self.files.items())


def markdown_in(folder: Path) -> dict[str, str]:
    """By relative path. Hidden files are Hermes's own bookkeeping."""
    found = {}
    for path in sorted(folder.rglob("*.md")):
        relative = path.relative_to(folder)
        if not path.resolve().is_relative_to(folder.resolve()):
            raise InputError(f"{path}: this links to a file outside {folder}. Copy the file in.")
        if not path.is_dir() and not any(part.startswith(".") for part in relative.parts):
            found[relative.as_posix()] = read_text(path)
    return found


def read_skills(folder: Path) -> dict[str, Skill]:
    """By the name that Hermes knows each by. The folder may itself be a skill, or sort them into categories."""
    files, skills = markdown_in(folder), {}
    for root in (path.removesuffix(SKILL) for path in files if path.rpartition("/")[2] == SKILL):
        own = {path.removeprefix(root): text for path, text in files.items() if path.startswith(root)}
        about = _front_matter(own[SKILL])
        name = one_line(str(about.get("name") or (folder.resolve() / root).name))
        skills[name] = Skill(name, one_line(str(about.get("description", ""))), own)
    return skills


def files_of(skills: dict[str, Skill]) -> dict[str, str]:
    """Each skill in a folder of its own, whatever its name holds."""
    return {
        f"{re.sub(r'[^A-Za-z0-9_-]', lambda odd: f'{ord(odd[0]):x}', name)[:100]}/{path}": text
        for name, skill in skills.items()
        for path, text in skill.files.items()
    }


def _front_matter(text: str) -> dict[str, object]:
    fenced = re.match(r"---\s*\n(.*?)\n---", text, re.DOTALL)
    try:
        about = yaml.load(fenced[1], yaml.BaseLoader) if fenced else None
    except (yaml.YAMLError, RecursionError):
        return {}
    return {key: value for key, value in about.items() if isinstance(value, str)} if isinstance(about, dict) else {}
