"""Gather what a council found, for its JSON output and for its report."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from stage_server.training.council.debate import Critic, Debate
from stage_server.training.council.figures import FLAG_MEANINGS, Shift, confidence_table, summarise_estimates


def findings(debate: Debate, cut_file: Path) -> dict[str, Any]:
    """Gather a debate's results as JSON data: all that the critics said, and the events that were cited.

    If the chair summed up, there is also that summary (the `landscape`), the critics' confidence and estimates, and any
    cut that the chair suggests. `cut_file` is the file to name in the command that would make that cut.
    """
    reviewed = debate.reviewed
    landscape = debate.landscape
    checked_landscape = reviewed.check_citations(landscape.model_dump(exclude={"cut"})) if landscape else None
    cut = None
    if landscape and landscape.cut and reviewed.takes:
        cut = asdict(reviewed.try_cut(landscape.cut, cut_file))
    return {
        "question": debate.question,
        "model": debate.connection.model.slug,
        "takes": {label: take.path.stem for label, take in reviewed.takes.items()},
        "critics": [{**dict(critic.persona), "lost": critic.lost, "said": critic.said} for critic in debate.critics],
        "landscape": checked_landscape,
        "confidence": _confidence(debate.critics) if landscape else None,
        "estimates": _estimates(debate) if landscape else [],
        "cut": cut,
        "citations": {cited: asdict(citation) for cited, citation in reviewed.citations.items()},
    }


def _confidence(critics: list[Critic]) -> dict[str, Any] | None:
    """How sure each critic was at first and at last, with the mean and the spread. None if no critic said.

    `before` is the first confidence that a critic stated, and `after` the last. Critics who dropped out are left out.
    """
    shifts = {}
    for critic in critics:
        stated = [reply["confidence"] for reply in critic.said.values() if "confidence" in reply]
        if stated and not critic.lost:
            shifts[critic.persona.name] = Shift(stated[0], stated[-1])
    if not shifts:
        return None
    table = confidence_table(shifts)
    return asdict(table) | {"meaning": FLAG_MEANINGS[table.flag] if table.flag else ""}


def _estimates(debate: Debate) -> list[dict[str, object]]:
    """Each quantity that the chair chose, with a summary of the critics' estimates. Empty if none were made."""
    by_critic = {
        critic.persona.name: critic.said["estimates"]["estimates"]
        for critic in debate.critics
        if "estimates" in critic.said
    }
    if not by_critic:
        return []
    return [
        dict(quantity) | summarise_estimates({name: estimates[place]["value"] for name, estimates in by_critic.items()})
        for place, quantity in enumerate(debate.panel.quantities)
    ]
