"""Check a cast without calling a model: the keys, the models, the likely cost, and whether the key can cover it."""

from collections.abc import Callable
from dataclasses import dataclass

from stage_server.agents.affordability import shortfalls
from stage_server.agents.casting import Model
from stage_server.agents.connection import ModelConnection
from stage_server.agents.estimates import Estimate, estimate_seat, total
from stage_server.agents.preflight import Finding, examine
from stage_server.log.events import Settings
from stage_server.play.folder import PlayFolder


@dataclass(frozen=True)
class CastCheck:
    """What was found."""

    findings: dict[str, Finding]
    connections: dict[str, ModelConnection]
    """For the roles that have no fault."""
    estimates: dict[str, Estimate]
    faults: list[str]
    warnings: list[str]

    @property
    def estimate(self) -> Estimate:
        """For one take."""
        return total(self.estimates.values())


def check_cast(
    play_folder: PlayFolder, settings: Settings, models: dict[str, Model], tell: Callable[[str], None]
) -> CastCheck:
    """Ask each model's provider what it will say for nothing. `tell` hears if Hermes must be installed."""
    findings = examine(models, tell)
    connections = {role: finding.connection for role, finding in findings.items() if finding.connection}
    estimates = {role: estimate_seat(play_folder, settings, role, each) for role, each in connections.items()}
    lacking = shortfalls(total(estimates.values()), connections.values())
    faults = [str(finding.fault) for finding in findings.values() if finding.fault]
    faults += [shortfall.message for shortfall in lacking if shortfall.certain]
    warnings = [finding.warning for finding in findings.values() if finding.warning]
    warnings += [shortfall.message for shortfall in lacking if not shortfall.certain]
    return CastCheck(findings, connections, estimates, list(dict.fromkeys(faults)), list(dict.fromkeys(warnings)))
