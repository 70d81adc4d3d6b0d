"""Check the models chosen for a play without calling them: API keys, availability, likely cost and credit."""

from dataclasses import dataclass

from stage_server.agents.affordability import shortfalls
from stage_server.agents.casting import CastOptions, choose_models
from stage_server.agents.connection import ModelConnection
from stage_server.agents.estimates import Estimate, estimate_seat, total
from stage_server.agents.keys import OPENROUTER_KEY, find_key
from stage_server.agents.models import Model
from stage_server.agents.preflight import ModelCheck, check_models
from stage_server.log.events import Settings
from stage_server.messages import Message
from stage_server.play.folder import PlayFolder
from stage_server.progress import OnProgress, Reporter


@dataclass(frozen=True)
class CastCheck:
    """The result of checking a play's models without calling them: each role's connection and cost, and any faults."""

    findings: dict[str, ModelCheck]
    """For each role that has a model, how to reach that model or why it cannot be reached."""
    connections: dict[str, ModelConnection]
    """By role, how to reach its model. A role whose model failed the check is left out."""
    estimates: dict[str, Estimate]
    faults: list[Message]
    warnings: list[str]

    @property
    def estimate(self) -> Estimate:
        """The estimated cost of one take, as a range in dollars, summed over the roles."""
        return total(self.estimates.values())


def check_cast(
    play_folder: PlayFolder, options: CastOptions, settings: Settings, on_progress: OnProgress | None = None
) -> CastCheck:
    """Check each role's model and API key with its provider, free of charge, and estimate the cost of one take.

    It also checks that the account can pay. This blocks, and installs Hermes if need be.
    """
    reporter = Reporter(on_progress)
    findings = check_models(_models_to_check(play_folder, options, reporter), reporter.info)
    return sum_up_checks(findings, play_folder, settings)


def sum_up_checks(
    findings: dict[str, ModelCheck], play_folder: PlayFolder, settings: Settings, share: float = 1
) -> CastCheck:
    """Gather the faults of the models that were checked, and estimate the cost of this `share` of a take."""
    connections = {role: finding.connection for role, finding in findings.items() if finding.connection}
    estimates = {role: estimate_seat(play_folder, settings, role, each) * share for role, each in connections.items()}
    lacking = shortfalls(total(estimates.values()), connections.values())
    faults = [finding.fault.message for finding in findings.values() if finding.fault]
    faults += [Message(shortfall.message) for shortfall in lacking if shortfall.certain]
    warnings = [finding.warning for finding in findings.values() if finding.warning]
    warnings += [shortfall.message for shortfall in lacking if not shortfall.certain]
    return CastCheck(findings, connections, estimates, list(dict.fromkeys(faults)), list(dict.fromkeys(warnings)))


def _models_to_check(play_folder: PlayFolder, options: CastOptions, reporter: Reporter) -> dict[str, Model]:
    """The models that a take would use, by role. Tells the user where understudies would play instead.

    Empty if the user gave no casting option and has no OpenRouter key: a missing key is a fault only for a user who has
    asked for models.
    """
    models = choose_models(play_folder, options, use_default_cast=True)
    if not models:
        reporter.info("It has no production cast, so understudies will go on.", "For models, add {model:NAME}.")
    elif options == CastOptions() and not find_key(OPENROUTER_KEY):
        reporter.info(
            f"{OPENROUTER_KEY} is not set, so the models were not checked and the cost is not known. "
            "The understudies can go on."
        )
        return {}
    elif by_rote := [role for role in play_folder.play.roles if role not in models]:
        reporter.info(f"Understudies will play {', '.join(by_rote)}.")
    return models
