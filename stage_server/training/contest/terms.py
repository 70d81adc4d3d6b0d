"""The terms of a contest: who is in it, and what they play."""

from dataclasses import dataclass, replace
from pathlib import Path

from stage_server.bundled import CAST
from stage_server.errors import InputError
from stage_server.limits import LINE_CHARACTERS
from stage_server.take.plan import TakePlan
from stage_server.text import printable, read_text
from stage_server.training.company import Company

BUNDLED = ("blitz", "craft")


@dataclass(frozen=True)
class Entrant:
    company: Company
    directive: str


@dataclass(frozen=True)
class ContestTerms:
    plan: TakePlan
    """For a take of all the scenes that may be rehearsed."""
    entrants: list[Entrant]
    rounds: int
    scout: bool
    merged: Company | None

    @property
    def rivals(self) -> list[Company]:
        return [entrant.company for entrant in self.entrants]

    @property
    def roles(self) -> list[str]:
        """Those that have models."""
        return list(self.plan.connections)

    @property
    def scenes(self) -> list[str]:
        return self.plan.settings.scenes or list(self.plan.play_folder.play.scene_named)

    @property
    def evidence_file(self) -> Path:
        return self.plan.logs / "contests" / f"{'+'.join(sorted(rival.name for rival in self.rivals))}.sqlite"

    def playing(self, scenes: list[str], company: str | None = None) -> TakePlan:
        return replace(self.plan, settings=self.plan.settings.model_copy(update={"scenes": scenes, "company": company}))


def read_entrants(given: list[tuple[str, str]], logs: Path) -> list[Entrant]:
    """The entries for these names and directives, or the bundled two. A company that exists needs no directive."""
    entrants = [_entrant(name, directive, logs) for name, directive in given or [(name, "") for name in BUNDLED]]
    if not 2 <= len({entrant.company.name for entrant in entrants}) == len(entrants) <= 4:
        raise InputError("a contest needs two to four companies, each with a name of its own.", field="companies")
    return entrants


def _entrant(name: str, directive: str, logs: Path) -> Entrant:
    company, directive = Company(logs, name), printable(directive).strip()
    if company.exists:
        if directive not in ("", company.charter.directive):
            raise InputError(
                f"{company.name} exists, with another directive. Name it alone, or choose a new name.",
                field="companies",
            )
        return Entrant(company, company.charter.directive)
    if not directive and company.name not in BUNDLED:
        raise InputError(
            f"{company.name} is new, so give it a directive: '{company.name}=Play it slowly.'", field="companies"
        )
    if len(directive) > LINE_CHARACTERS:
        raise InputError(f"the directive of {company.name} is over {LINE_CHARACTERS:,} characters.", field="companies")
    return Entrant(company, directive or " ".join(read_text(CAST / "company" / f"{company.name}.md").split()))
