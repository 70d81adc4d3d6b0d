"""The terms of a contest: who is in it, and what they play."""

from dataclasses import dataclass, replace
from pathlib import Path

from stage_server.bundled import CAST
from stage_server.errors import InputError, nearest
from stage_server.limits import LINE_CHARACTERS
from stage_server.take.plan import TakePlan
from stage_server.text import printable
from stage_server.text_files import read_text
from stage_server.training.company import Company

_BUNDLED_COMPANIES = ("blitz", "craft")
"""The names of the default rival companies. Their instructions on how to play are in `cast/company/`."""


@dataclass(frozen=True)
class Entrant:
    """A company that is entered in a contest, and may not exist yet, with its `directive`: how it is told to play."""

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
    """Whether each company's leader, who chooses its scenes and writes its notes, also reads the rivals' takes."""
    merged: Company | None
    """The new company that gets the rivals' memories and skills after the last round. None for no merger."""

    @property
    def rivals(self) -> list[Company]:
        """The companies that compete, which do not include the merged one."""
        return [entrant.company for entrant in self.entrants]

    @property
    def roles(self) -> list[str]:
        """The roles that are played by models, rather than by understudies or guests."""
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
    """Make a contest's entrants from pairs of a company's name and its directive, which tells it how to play.

    With no pairs, the entrants are the two bundled companies. A company that exists needs no directive. Raises
    InputError unless there are two to four different companies, each with a usable name and directive.
    """
    given = given or [(name, "") for name in _BUNDLED_COMPANIES]
    entrants = [_read_entrant(name, directive, logs) for name, directive in given]
    names = {entrant.company.name for entrant in entrants}
    if len(names) != len(entrants) or not 2 <= len(entrants) <= 4:
        raise InputError("a contest needs two to four companies, each with a name of its own.", field="companies")
    return entrants


def _read_entrant(name: str, directive: str, logs: Path) -> Entrant:
    """Make one entrant, whose directive is the existing company's, or else the one given, or else the bundled one.

    Raises InputError if the directive is missing, too long, or not the one that the company already has.
    """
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
        suggestion = nearest(company.name, [*(each.name for each in Company.all_in(logs)), *_BUNDLED_COMPANIES])
        raise InputError(
            f"{company.name} is new, so give it a directive: '{company.name}=Play it slowly.'{suggestion}",
            field="companies",
        )
    if len(directive) > LINE_CHARACTERS:
        raise InputError(f"the directive of {company.name} is over {LINE_CHARACTERS:,} characters.", field="companies")
    if not directive:
        directive = " ".join(read_text(CAST / "company" / f"{company.name}.md").split())
    return Entrant(company, directive)
