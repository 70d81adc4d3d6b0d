"""Store a company on disk: its settings, a Hermes home for each role, and checkpoints to roll back to.

A checkpoint is a copy of the homes' souls, memory and skills. One is saved after each take.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from stage_server.agents.hermes.home import LENT_SKILLS, MEMORIES, OWN_SKILLS, SOUL
from stage_server.errors import InputError, unknown
from stage_server.files import making_folder, write_files
from stage_server.play.faults import Faults
from stage_server.play.model import Frozen
from stage_server.play.skills import Skill, markdown_in, read_skills
from stage_server.scratch import scratch_folder
from stage_server.text import identifier
from stage_server.text_files import read_text
from stage_server.training.records import load, lock_exclusively, save

FORMAT = 1
"""The version of the format in which a company is stored, on disk and in an archive."""
EVERYONE = "*"
"""The key in `Charter.switched_off` for the skills that are switched off for every role."""
_SOUL_OR_MEMORY = "|".join(map(re.escape, (SOUL, *MEMORIES)))
COMPANY_FILE = re.compile(rf"\w[\w-]{{0,63}}/({_SOUL_OR_MEMORY}|{OWN_SKILLS}(/[^./\\\x00-\x1f][^/\\\x00-\x1f]*)+\.md)")
"""Matches the path, under `homes/`, of a soul, a memory or a skill: all that a checkpoint or an archive holds."""
_CHARTER_FILE = "company.json"
_MEMORY_SEPARATOR = "\n§\n"
"""What Hermes puts between the entries of a memory."""


class Charter(Frozen):
    """A company's settings, as stored in its company.json."""

    format: int = FORMAT
    directive: str = ""
    """An instruction on how to play, which is added to every soul."""
    own_souls: bool = False
    """Whether the actors keep the souls that the company was imported with. If False, they get the play's souls."""
    switched_off: dict[str, list[str]] = {}
    """The names of the skills that are switched off, by role or for `EVERYONE`."""


class Checkpoint(Frozen):
    """A saved copy of a company's souls, memory and skills, to which it can be rolled back."""

    number: int
    when: datetime
    about: str
    """What led to the checkpoint, such as "founded" or "rolled back to 2"."""
    conversations: dict[str, list[str]] = {}
    """For each role, the names of the Hermes sessions of earlier takes, which the actor remembers with `--resume`."""
    files: dict[str, str] = {}
    """The text of each file, by its path under `homes/`."""


def company_name(given: str) -> str:
    """Turn a name that the user gave into the name of the company's folder. Raises InputError if it cannot be one."""
    if not re.fullmatch(r"[^\W_][\w -]{0,39}", given.strip()):
        raise InputError(f"{given[:60]!r} cannot name a company. Use up to 40 letters, digits and hyphens.")
    return identifier(given)


class Company:
    """Reads and changes one company's folder, `logs/companies/NAME`, which need not exist until `create`."""

    def __init__(self, logs: Path, name: str) -> None:
        self.name = company_name(name)
        self.folder = logs / "companies" / self.name
        self.homes = self.folder / "homes"

    @classmethod
    def all_in(cls, logs: Path) -> list[Self]:
        """List the companies that exist under `logs`, in order of name."""
        names = sorted(path.parent.name for path in logs.glob(f"companies/*/{_CHARTER_FILE}"))
        return [cls(logs, name) for name in names if name == identifier(name)]

    @classmethod
    def existing(cls, logs: Path, name: str) -> Self:
        """Find the company with this name. Raises InputError if there is none."""
        company = cls(logs, name)
        if not company.exists:
            raise InputError(f"In {logs} {unknown('company', name, (each.name for each in cls.all_in(logs)))}")
        return company

    @property
    def exists(self) -> bool:
        """Whether the company has been created on disk."""
        return self.folder.exists()

    def create(self, charter: Charter, files: dict[str, str] | None = None, about: str = "founded") -> None:
        """Create the company's folder, with the settings in `charter` and a first checkpoint, which `about` describes.

        `files` has the texts to write, by their paths under `homes/`. The folder appears whole or not at all. Raises
        InputError if the company already exists.
        """
        if self.exists:
            raise InputError(f"There is already a company {self.name}, in {self.folder}. Give another NAME first.")
        with making_folder(self.folder.parent), scratch_folder(self.folder.parent) as scratch:
            draft = scratch / self.name
            draft.mkdir(mode=0o700)
            write_files(draft / "homes", files or {})
            save(draft / _CHARTER_FILE, charter)
            first = Checkpoint(number=0, when=datetime.now(UTC), about=about, files=files or {})
            save(draft / "checkpoints" / "0.json", first)
            draft.rename(self.folder)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other commands from using the company during the block. Raises InputError if one is using it."""
        with lock_exclusively(self.folder, f"The company {self.name}"):
            yield

    @property
    def charter(self) -> Charter:
        """The company's settings, read from disk. Raises InputError if they are damaged or of a later format."""
        charter = load(self.folder / _CHARTER_FILE, Charter)
        if charter.format > FORMAT:
            raise InputError(
                f"{self.folder}: this is format {charter.format}, and this theater reads {FORMAT}. Upgrade it."
            )
        return charter

    def roles(self) -> list[str]:
        """The roles that have a home in the company, in order of name."""
        return sorted(path.name for path in self.homes.glob("*") if path.is_dir())

    def own_souls(self) -> list[Path]:
        """The paths of the souls that an imported company came with. Empty for a company that was not imported."""
        if not self.exists or not self.charter.own_souls:
            return []
        return sorted(self.homes.glob(f"*/{SOUL}"))

    def memory(self, role: str) -> list[str]:
        """The separate pieces of text that this role's actor has saved in its Hermes memory files."""
        paths = [self.homes / role / name for name in MEMORIES]
        texts = [read_text(path) for path in paths if path.exists()]
        return [entry.strip() for text in texts for entry in re.split(r"\n *§ *\n", text) if entry.strip()]

    def skills(self, role: str) -> dict[str, Skill]:
        """The skills (written advice) that this role's actor keeps as its own, by name, without the play's."""
        return read_skills(self.homes / role / OWN_SKILLS)

    def skill_warnings(self) -> list[str]:
        """A warning, with its file and line, for each of the actors' own skills whose front matter is broken."""
        faults = Faults()
        for role in self.roles():
            read_skills(self.homes / role / OWN_SKILLS, faults)
        return [str(fault) for fault in faults.found]

    def play_skills(self, role: str) -> dict[str, Skill]:
        """The skills, by name, that were lent to an actor by the play that it last performed."""
        return read_skills(self.homes / role / LENT_SKILLS)

    def switched_off(self, role: str) -> set[str]:
        """The names of the skills that are off for an actor, including those that are off for everyone."""
        off = self.charter.switched_off
        return {*off.get(EVERYONE, []), *off.get(role, [])}

    def switch(self, skill: str, role: str | None, *, on: bool) -> None:
        """Switch a skill on or off for one role, or for all if `role` is None, and save that in the settings.

        Raises InputError if the role is unknown, or if none of the roles concerned has the skill.
        """
        if role and role not in self.roles():
            raise InputError(f"In {self.name} {unknown('role', role, self.roles())}")
        roles = [role] if role else self.roles()
        known = sorted({name for each in roles for name in (*self.skills(each), *self.play_skills(each))})
        if skill not in known:
            raise InputError(f"For {role or self.name} {unknown('skill', skill, known)}")
        off = {each: set(names) for each, names in self.charter.switched_off.items()}
        if not on:
            off.setdefault(role or EVERYONE, set()).add(skill)
        else:
            # Each role gets its own copy of what is off for everyone, so the skill stays off for those not named.
            for each in self.roles():
                off[each] = self.switched_off(each)
                if each in roles:
                    off[each].discard(skill)
            off[EVERYONE] = off.get(EVERYONE, set()) - {skill}
        listed = {each: sorted(names) for each, names in off.items() if names}
        save(self.folder / _CHARTER_FILE, self.charter.model_copy(update={"switched_off": listed}))

    def files(self) -> dict[str, str]:
        """The text of every soul, memory and skill, by its path under `homes/`."""
        markdown = {
            f"{role}/{path}": text for role in self.roles() for path, text in markdown_in(self.homes / role).items()
        }
        return {name: text for name, text in markdown.items() if COMPANY_FILE.fullmatch(name)}

    def checkpoints(self) -> list[Checkpoint]:
        """Read every saved copy of the company's souls, memory and skills, the oldest first."""
        return [self._load_checkpoint(number) for number in self._checkpoint_numbers()]

    def last_checkpoint(self) -> Checkpoint:
        """The newest checkpoint, or an empty one numbered -1 if there is none."""
        numbers = self._checkpoint_numbers()
        if not numbers:
            return Checkpoint(number=-1, when=datetime.now(UTC), about="")
        return self._load_checkpoint(numbers[-1])

    def save_checkpoint(self, about: str, conversations: dict[str, list[str]] | None = None) -> Checkpoint:
        """Save a copy of the present souls, memory and skills as a new checkpoint, and return it.

        `about` says what led to it. If `conversations` is None, those of the previous checkpoint are carried over.
        """
        last = self.last_checkpoint()
        made = Checkpoint(
            number=last.number + 1,
            when=datetime.now(UTC),
            about=about,
            conversations=last.conversations if conversations is None else conversations,
            files=self.files(),
        )
        save(self.folder / "checkpoints" / f"{made.number}.json", made)
        return made

    def roll_back(self, number: int) -> Checkpoint:
        """Restore the souls, memory and skills of an earlier checkpoint. Raises InputError if it is missing or damaged.

        Any changes since the newest checkpoint are saved first, and the result is saved and returned as a new
        checkpoint. No checkpoint is removed, so a rollback can be undone.
        """
        if number not in self._checkpoint_numbers():
            raise InputError(f"{self.name} has no checkpoint {number}. 'theater company {self.name}' lists them.")
        wanted = self._load_checkpoint(number)
        present = self.files()
        if stray := next((name for name in wanted.files if not COMPANY_FILE.fullmatch(name)), None):
            raise InputError(f"Checkpoint {number} of {self.name} names {stray[:80]!r}, which is no part of a company.")
        if present != self.last_checkpoint().files:
            self.save_checkpoint("changes since the last take")
        for name in present.keys() - wanted.files.keys():
            (self.homes / name).unlink()
            with suppress(OSError):  # Hermes will not make a skill whose folder is there
                (self.homes / name).parent.rmdir()
        write_files(self.homes, wanted.files)
        return self.save_checkpoint(f"rolled back to {number}", wanted.conversations)

    def _checkpoint_numbers(self) -> list[int]:
        return sorted(int(path.stem) for path in self.folder.glob("checkpoints/*.json") if path.stem.isdecimal())

    def _load_checkpoint(self, number: int) -> Checkpoint:
        return load(self.folder / "checkpoints" / f"{number}.json", Checkpoint)


def memory_text(entries: list[str]) -> str:
    """Join the entries of a memory into the text of its file, as Hermes writes it."""
    return _MEMORY_SEPARATOR.join(entries)
