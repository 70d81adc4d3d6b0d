"""What `theater contest` prints."""

from typing import Any

from stage_server.app.run_contest import RoundEnded
from stage_server.cli.money import calls_and_cost
from stage_server.cli.output import Output
from stage_server.cli.paid_run_output import print_progress
from stage_server.cli.tables import table
from stage_server.progress import Progress

_COLUMNS = ("points", "scenes", "skills", "versions", "votes")


def print_contest_progress(event: Progress, output: Output) -> None:
    """Print a contest's progress event: each company's points after a round, the estimated cost, or a message."""
    if isinstance(event, RoundEnded):
        output.record("round", round=event.number, points=event.points)
        points = ", ".join(f"{company} {count}" for company, count in event.points.items())
        output.tell(f"After round {event.number}: {points}. {calls_and_cost(event.spent)}.", "bold")
    else:
        print_progress(event, output)


def print_standings(figures: dict[str, Any], output: Output) -> None:
    """Print a table of each rival company's points and votes.

    A company that was made by merging the rivals does not compete, so its milestones, such as its first completed
    scene, are printed in place of a row.
    """
    rivals = {name: company for name, company in figures["companies"].items() if not company["merged"]}
    rows = [[name, *(str(company[column]) for column in _COLUMNS)] for name, company in rivals.items()]
    output.show(table(["Company", *(f">{column.title()}" for column in _COLUMNS)], rows))
    for milestone in figures["milestones"]:
        if milestone["company"] not in rivals:
            output.tell(f"{milestone['text']}.")
