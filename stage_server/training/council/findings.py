"""What a council came to, for `--json` and its report."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from stage_server.training.council.debate import Critic, Debate
from stage_server.training.council.figures import MEANINGS, Shift, confidences, joined


def findings(debate: Debate, cut_file: Path) -> dict[str, Any]:
    reviewed, drawn = debate.reviewed, debate.landscape
    landscape = reviewed.checked(drawn.model_dump(exclude={"cut"})) if drawn else None
    return {
        "question": debate.question,
        "model": debate.connection.model.slug,
        "takes": {label: take.path.stem for label, take in reviewed.takes.items()},
        "critics": [{**dict(critic.persona), "lost": critic.lost, "said": critic.said} for critic in debate.critics],
        "landscape": landscape,
        "confidence": _confidence(debate.critics) if drawn else None,
        "estimates": _estimates(debate) if drawn else [],
        "cut": asdict(reviewed.suggest(drawn.cut, cut_file)) if drawn and drawn.cut and reviewed.takes else None,
        "citations": {cited: asdict(citation) for cited, citation in reviewed.citations.items()},
    }


def _confidence(critics: list[Critic]) -> dict[str, Any] | None:
    """Before is at the position, and after is the last that was stated. Critics who were lost are left out."""
    shifts = {
        critic.persona.name: Shift(stated[0], stated[-1])
        for critic in critics
        if not critic.lost and (stated := [said["confidence"] for said in critic.said.values() if "confidence" in said])
    }
    if not shifts:
        return None
    table = confidences(shifts)
    return asdict(table) | {"meaning": MEANINGS[table.flag] if table.flag else ""}


def _estimates(debate: Debate) -> list[dict[str, object]]:
    given = {
        each.persona.name: each.said["estimates"]["estimates"] for each in debate.critics if "estimates" in each.said
    }
    return [
        dict(quantity) | joined({name: estimates[place]["value"] for name, estimates in given.items()})
        for place, quantity in enumerate(debate.panel.quantities)
        if given
    ]
