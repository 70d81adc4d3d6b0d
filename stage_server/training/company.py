"""A company as it is stored: a Hermes home for each role, and a checkpoint of what was in them after each take."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from stage_server.agents.hermes.home import LENT_SKILLS, MEMORIES, OWN_SKILLS, SOUL
from stage_server.errors import InputError, unknown
from stage_server.files import write_files
from stage_server.play.model import Frozen
from stage_server.play.skills import Skill, markdown_in, read_skills
from stage_server.text import identifier, read_text
from stage_server.training.records import exclusively, load, save

FORMAT = 1
EVERYONE = "*"
_SINGLE = "|".join(map(re.escape, (SOUL, *MEMORIES)))
KEPT = re.compile(rf"\w[\w-]{{0,63}}/({_SINGLE}|{OWN_SKILLS}(/[^./\\\x00-\x1f][^/\\\x00-\x1f]*)+\.md)")
"""The paths, under `homes/`, of all that a company is and has learnt."""
_CHARTER = "company.json"
_ENTRIES = "\n§\n"
"""What Hermes puts between the entries of a memory."""


class Charter(Frozen):
    format: int = FORMAT
    directive: str = ""
    """It is added to every soul."""
    own_souls: bool = False
    """An imported company keeps the souls that it came with. Any other has the play's."""
    switched_off: dict[str, list[str]] = {}
    """By role, or for `EVERYONE`."""


class Checkpoint(Frozen):
    number: int
    when: datetime
    about: str
    conversations: dict[str, list[str]] = {}
    """For each role, the Hermes sessions that `--resume` carries on."""
    files: dict[str, str] = {}


def company_name(given: str) -> str:
    if not re.fullmatch(r"[^\W_][\w -]{0,39}", given.strip()):
        raise InputError(f"{given[:60]!r} cannot name a company. Use up to 40 letters, digits and hyphens.")
    return identifier(given)


class Company:
    def __init__(self, logs: Path, name: str) -> None:
        self.name = company_name(name)
        self.folder = logs / "companies" / self.name
        self.homes = self.folder / "homes"

    @classmethod
    def all_in(cls, logs: Path) -> list[Self]:
        found = sorted(path.parent.name for path in logs.glob(f"companies/*/{_CHARTER}"))
        return [cls(logs, name) for name in found if name == identifier(name)]

    @classmethod
    def existing(cls, logs: Path, name: str) -> Self:
        if not (company := cls(logs, name)).exists:
            raise InputError(f"In {logs} {unknown('company', name, (each.name for each in cls.all_in(logs)))}")
        return company

    @property
    def exists(self) -> bool:
        return self.folder.exists()

    def found(self, charter: Charter, files: dict[str, str] | None = None, about: str = "founded") -> None:
        """The folder appears whole or not at all."""
        if self.exists:
            raise InputError(f"There is already a company {self.name}, in {self.folder}. Give another NAME first.")
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(prefix=".new-", dir=self.folder.parent))
        try:
            write_files(draft / "homes", files or {})
            save(draft / _CHARTER, charter)
            first = Checkpoint(number=0, when=datetime.now(UTC), about=about, files=files or {})
            save(draft / "checkpoints" / "0.json", first)
            draft.rename(self.folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    @contextmanager
    def held(self) -> Iterator[None]:
        with exclusively(self.folder, f"The company {self.name}"):
            yield

    @property
    def charter(self) -> Charter:
        charter = load(self.folder / _CHARTER, Charter)
        if charter.format > FORMAT:
            raise InputError(
                f"{self.folder}: this is format {charter.format}, and this theater reads {FORMAT}. Upgrade it."
            )
        return charter

    def roles(self) -> list[str]:
        return sorted(path.name for path in self.homes.glob("*") if path.is_dir())

    def own_souls(self) -> list[Path]:
        return sorted(self.homes.glob(f"*/{SOUL}")) if self.exists and self.charter.own_souls else []

    def memory(self, role: str) -> list[str]:
        texts = [read_text(path) for name in MEMORIES if (path := self.homes / role / name).exists()]
        return [entry.strip() for text in texts for entry in re.split(r"\n *§ *\n", text) if entry.strip()]

    def skills(self, role: str) -> dict[str, Skill]:
        return read_skills(self.homes / role / OWN_SKILLS)

    def play_skills(self, role: str) -> dict[str, Skill]:
        """Those of the play that it last performed."""
        return read_skills(self.homes / role / LENT_SKILLS)

    def switched_off(self, role: str) -> set[str]:
        off = self.charter.switched_off
        return {*off.get(EVERYONE, []), *off.get(role, [])}

    def switch(self, skill: str, role: str | None, *, on: bool) -> None:
        """Switch a skill on or off, for one role or for all. Raises InputError if nobody named has it."""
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
            for each in self.roles():
                off[each] = self.switched_off(each) - {skill} if each in roles else self.switched_off(each)
            off[EVERYONE] = off.get(EVERYONE, set()) - {skill}
        listed = {each: sorted(names) for each, names in off.items() if names}
        save(self.folder / _CHARTER, self.charter.model_copy(update={"switched_off": listed}))

    def files(self) -> dict[str, str]:
        return {
            name: text
            for role in self.roles()
            for path, text in markdown_in(self.homes / role).items()
            if KEPT.fullmatch(name := f"{role}/{path}")
        }

    def checkpoints(self) -> list[Checkpoint]:
        return [self._checkpoint(number) for number in self._numbers()]

    def last_checkpoint(self) -> Checkpoint:
        numbers = self._numbers()
        return self._checkpoint(numbers[-1]) if numbers else Checkpoint(number=-1, when=datetime.now(UTC), about="")

    def checkpoint(self, about: str, conversations: dict[str, list[str]] | None = None) -> Checkpoint:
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
        """This is itself a checkpoint, and none is removed, so it can be undone."""
        if number not in self._numbers():
            raise InputError(f"{self.name} has no checkpoint {number}. 'theater company {self.name}' lists them.")
        wanted, present = self._checkpoint(number), self.files()
        if stray := next((name for name in wanted.files if not KEPT.fullmatch(name)), None):
            raise InputError(f"Checkpoint {number} of {self.name} names {stray[:80]!r}, which is no part of a company.")
        if present != self.last_checkpoint().files:
            self.checkpoint("changes since the last take")
        for name in present.keys() - wanted.files.keys():
            (self.homes / name).unlink()
            with suppress(OSError):  # Hermes will not make a skill whose folder is there
                (self.homes / name).parent.rmdir()
        write_files(self.homes, wanted.files)
        return self.checkpoint(f"rolled back to {number}", wanted.conversations)

    def _numbers(self) -> list[int]:
        return sorted(int(path.stem) for path in self.folder.glob("checkpoints/*.json") if path.stem.isdecimal())

    def _checkpoint(self, number: int) -> Checkpoint:
        return load(self.folder / "checkpoints" / f"{number}.json", Checkpoint)


def joined_memory(entries: list[str]) -> str:
    return _ENTRIES.join(entries)
