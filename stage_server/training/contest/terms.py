"""The terms of a contest: who is in it, and what they play."""

from dataclasses import dataclass, replace
from pathlib import Path

from stage_server.bundled import CAST
from stage_server.errors import InputError
from stage_server.limits import LINE_CHARACTERS
from stage_server.take.plan import TakePlan
from stage_server.text import printable, read_text
from stage_server.training.company import Company

_BUNDLED_COMPANIES = ("blitz", "craft")
"""The default rivals, whose directives are in `cast/company/`."""


@dataclass(frozen=True)
class Entrant:
    """A company that is entered in a contest, and may not exist yet, with the directive that it plays by."""

    company: Company
    directive: str


@dataclass(frozen=True)
class ContestTerms:
    """Who competes in a contest, what they play, and for how many rounds."""

    plan: TakePlan
    """The plan for a take of all the scenes that may be rehearsed."""
    entrants: list[Entrant]
    rounds: int
    scout: bool
    """Whether each leader also reads the rivals' takes."""
    merged: Company | None
    """The company in which the rivals are united after the last round, if they are to be."""

    @property
    def rivals(self) -> list[Company]:
        """The companies that compete, which do not include the merged one."""
        return [entrant.company for entrant in self.entrants]

    @property
    def roles(self) -> list[str]:
        """The roles that have models."""
        return list(self.plan.connections)

    @property
    def scenes(self) -> list[str]:
        """The scenes that may be rehearsed: those that were asked for, or else all the play's."""
        return self.plan.settings.scenes or list(self.plan.play_folder.play.scene_named)

    @property
    def evidence_file(self) -> Path:
        """The contest's SQLite file, which is named after the rivals."""
        return self.plan.logs / "contests" / f"{'+'.join(sorted(rival.name for rival in self.rivals))}.sqlite"

    def plan_for(self, scenes: list[str], company: str | None = None) -> TakePlan:
        """The plan for a take of these scenes by this company."""
        return replace(self.plan, settings=self.plan.settings.model_copy(update={"scenes": scenes, "company": company}))


def read_entrants(given: list[tuple[str, str]], logs: Path) -> list[Entrant]:
    """Check these names and directives, and return their entrants. With none given, they are the bundled two.

    A company that exists needs no directive. Raises InputError.
    """
    given = given or [(name, "") for name in _BUNDLED_COMPANIES]
    entrants = [_read_entrant(name, directive, logs) for name, directive in given]
    names = {entrant.company.name for entrant in entrants}
    if len(names) != len(entrants) or not 2 <= len(entrants) <= 4:
        raise InputError("a contest needs two to four companies, each with a name of its own.", field="companies")
    return entrants


def _read_entrant(name: str, directive: str, logs: Path) -> Entrant:
    company = Company(logs, name)
    directive = printable(directive).strip()
    if company.exists:
        if directive not in ("", company.charter.directive):
            raise InputError(
                f"{company.name} exists, with another directive. Name it alone, or choose a new name.",
                field="companies",
            )
        return Entrant(company, company.charter.directive)
    if not directive and company.name not in _BUNDLED_COMPANIES:
        raise InputError(
            f"{company.name} is new, so give it a directive: '{company.name}=Play it slowly.'", field="companies"
        )
    if len(directive) > LINE_CHARACTERS:
        raise InputError(f"the directive of {company.name} is over {LINE_CHARACTERS:,} characters.", field="companies")
    if not directive:
        directive = " ".join(read_text(CAST / "company" / f"{company.name}.md").split())
    return Entrant(company, directive)
