"""The variants of an audition: each is the actor with another model, another soul or more skills."""

import re
from dataclasses import dataclass
from pathlib import Path

from stage_server.errors import InputError
from stage_server.options import Options
from stage_server.play.faults import Faults
from stage_server.play.folder import read_soul_or_prompt
from stage_server.play.skills import SKILL, Skill, read_skills
from stage_server.training.audition.trials import AUDITION_FOLDER

STAGECRAFT = "stagecraft"
"""The name by which a user asks for the set of skills (written advice on acting) that comes with the theater."""
_MOST_VARIANTS = 8


class VariantOptions(Options):
    """One version of the actor to audition, as the user gives it: a name, and any model, soul or extra skills.

    Whatever is None is as the play has it.
    """

    name: str
    model: str | None = None
    soul: str | None = None
    """The path of a file to use as the actor's soul, in place of the play's."""
    skills: str | None = None
    """The path of a folder of extra skills for the actor, or `STAGECRAFT` for the bundled set."""


@dataclass(frozen=True)
class Variant:
    """One version of the actor to audition: the user's options, with the soul and skills read from their files."""

    options: VariantOptions
    soul: str | None
    """The text of its soul, or None for the play's."""
    skills: dict[str, Skill]
    """The skills that it has besides the play's, by name."""

    @property
    def name(self) -> str:
        """The name that the user gave the variant."""
        return self.options.name


def read_variants(wanted: list[VariantOptions], faults: Faults | None = None) -> list[Variant]:
    """Read the soul and skills of each version of the actor that is to audition.

    If none is wanted there are two: the role without the bundled skills, and with them. Raises InputError for a bad or
    repeated name, an unusable file, or too many variants. `faults` is warned of a skill's broken front matter.
    """
    wanted = wanted or [VariantOptions(name="untrained"), VariantOptions(name=STAGECRAFT, skills=STAGECRAFT)]
    variants = [_read_variant(options, faults) for options in wanted]
    names = [variant.name for variant in variants]
    if duplicate := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"there are two called {duplicate}. Give each a name of its own.", field="variants")
    if len(variants) > _MOST_VARIANTS:
        raise InputError(f"an audition may have {_MOST_VARIANTS}, and this has {len(variants)}.", field="variants")
    return variants


def _read_variant(options: VariantOptions, faults: Faults | None) -> Variant:
    if not re.fullmatch(r"\w[\w .-]{0,39}", options.name):
        raise InputError(f"{options.name[:60]!r} will not do. Start with a short name.", field="variants")
    soul = read_soul_or_prompt(Path(options.soul).expanduser(), Faults()) if options.soul else None
    if soul == "":
        raise InputError(f"{options.soul} is empty, and Hermes would use a soul of its own.", field="variants")
    return Variant(options, soul, _read_skills(options.skills, faults) if options.skills else {})


def _read_skills(given: str, faults: Faults | None) -> dict[str, Skill]:
    """Read the skills in a folder. `STAGECRAFT` is the bundled set, unless the user has a folder of that name."""
    folder = Path(given).expanduser()
    if given == STAGECRAFT and not folder.exists():
        folder = AUDITION_FOLDER / STAGECRAFT
    skills = read_skills(folder, faults)
    if not skills:
        raise InputError(f"there is no {SKILL} in {given}. The bundled set is called {STAGECRAFT}.", field="variants")
    return skills
