"""A variant, as it is written: `NAME=model:SLUG,soul:FILE,skills:DIR`."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from stage_server.errors import InputError, unknown
from stage_server.play.faults import Faults
from stage_server.play.folder import read_brief
from stage_server.play.skills import SKILL, Skill, read_skills
from stage_server.training.audition.trials import FOLDER

STAGECRAFT = "stagecraft"
_USUAL = ["untrained", f"{STAGECRAFT}=skills:{STAGECRAFT}"]
_PARTS = ("model", "soul", "skills")
_MOST = 8


@dataclass(frozen=True)
class Variant:
    name: str
    parts: dict[str, str] = field(default_factory=dict)
    """As they were written."""
    soul: str | None = None
    skills: dict[str, Skill] = field(default_factory=dict)


def read_variants(given: list[str]) -> list[Variant]:
    """With none, the role with and without the bundled stagecraft."""
    variants = [_variant(text) for text in given or _USUAL]
    names = [variant.name for variant in variants]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"--variant: there are two called {twice}. Give each a name of its own.")
    if len(variants) > _MOST:
        raise InputError(f"--variant: an audition may have {_MOST}, and this has {len(variants)}.")
    return variants


def _variant(text: str) -> Variant:
    name, _, spec = (part.strip() for part in text.partition("="))
    if not re.fullmatch(r"\w[\w .-]{0,39}", name):
        raise InputError(
            f"--variant {text[:60]!r}: start with a short name, as in NAME=model:SLUG,soul:FILE,skills:DIR."
        )
    parts: dict[str, str] = {}
    for part in filter(None, re.split(r",(?=\s*\w+:)", spec.rstrip(","))):
        kind, _, value = (piece.strip() for piece in part.partition(":"))
        if kind not in _PARTS:
            raise InputError(f"--variant {name}: {unknown('part', kind, _PARTS)} Write each as in model:SLUG.")
        if kind in parts or not value:
            raise InputError(f"--variant {name}: give {kind} one value.")
        parts[kind] = value
    soul = read_brief(Path(parts["soul"]).expanduser(), Faults()) if "soul" in parts else None
    if soul == "":
        raise InputError(f"--variant {name}: {parts['soul']} is empty, and Hermes would use a soul of its own.")
    return Variant(name, parts, soul, _skills(name, parts["skills"]) if "skills" in parts else {})


def _skills(variant: str, given: str) -> dict[str, Skill]:
    folder = Path(given).expanduser()
    skills = read_skills(FOLDER / STAGECRAFT if given == STAGECRAFT and not folder.exists() else folder)
    if not skills:
        raise InputError(
            f"--variant {variant}: there is no {SKILL} in {given}. The bundled set is skills:{STAGECRAFT}."
        )
    return skills
