"""What `theater council` prints."""

from typing import Any

from stage_server.cli.output import Output
from stage_server.cli.tables import table
from stage_server.durations import format_duration

_PARTS = {
    "shared_concerns": "Shared concerns",
    "disagreements": "Real disagreements",
    "assumptions": "Assumptions",
    "evidence_gaps": "Gaps in the evidence",
    "risks": "Risks",
    "path": "A path",
}


def print_findings(found: dict[str, Any], output: Output) -> None:
    """Print the council's conclusions, its critics' confidence before and after the debate, and any suggested cut.

    Prints nothing if the debate ended before it reached conclusions.
    """
    if found["landscape"] is None:
        return
    if found["takes"]:
        output.tell(f"{', '.join(f'{label} is {take}' for label, take in found['takes'].items())}.")
    for part, heading in _PARTS.items():
        output.tell(f"\n{heading}", "bold")
        for line in found["landscape"][part] or ["None."]:
            output.tell(f"  - {line}")
    if confidence := found["confidence"]:
        shifts = [*confidence["critics"].items(), ("Mean", confidence["mean"]), ("Spread", confidence["spread"])]
        output.tell("")
        output.show(
            table(
                ["Confidence", ">Before", ">After"],
                [[name, f"{s['before']:g}", f"{s['after']:g}"] for name, s in shifts],
            )
        )
        output.tell(confidence["meaning"], "yellow")
    for each in found["estimates"]:
        spread = f"from {each['low']:g} to {each['high']:g}"
        output.tell(f"{each['what']}: the median is {each['median']:g} {each['unit']}, {spread}.")
    for critic in (critic for critic in found["critics"] if critic["lost"]):
        output.tell(f"{critic['name']} was lost. {critic['lost']}", "yellow")
    if cut := found["cut"]:
        output.warn([f"Left out of the suggested cut: {reason}" for reason in cut["refused"]])
        if cut["command"]:
            output.tell(f"A suggested cut, which runs {format_duration(cut['running_time_s'])}:", "bold")
            output.tell(f"  {cut['command']}")
