"""What `theater contest` prints."""

from typing import Any

from stage_server.app.run_contest import RoundEnded
from stage_server.cli.money import calls_and_cost
from stage_server.cli.output import Output
from stage_server.cli.paid_run_output import print_progress
from stage_server.cli.tables import table
from stage_server.progress import Progress
from stage_server.text import joined_with_and

_COLUMNS = ("points", "scenes", "skills", "versions", "votes")


def print_contest_progress(event: Progress, output: Output) -> None:
    """Print a contest's progress event: each company's points after a round, the estimated cost, or a message."""
    if isinstance(event, RoundEnded):
        output.record("round", round=event.number, points=event.points)
        points = ", ".join(f"{company} {count}" for company, count in event.points.items())
        output.tell(f"After round {event.number}: {points}. {calls_and_cost(event.spent)}.", "bold")
    else:
        print_progress(event, output)


def print_standings(figures: dict[str, Any], output: Output, *, finished: bool) -> None:
    """Print a table of each rival company's points and votes, and who leads, or who has won if the contest `finished`.

    A company that was made by merging the rivals does not compete, so its milestones, such as its first completed
    scene, are printed in place of a row.
    """
    rivals = {name: company for name, company in figures["companies"].items() if not company["merged"]}
    rows = [[name, *(str(company[column]) for column in _COLUMNS)] for name, company in rivals.items()]
    output.show(table(["Company", *(f">{column.title()}" for column in _COLUMNS)], rows))
    if leaders := figures["leaders"]:
        output.tell(_outcome(leaders, rivals[leaders[0]]["points"], finished=finished), "bold")
    for milestone in figures["milestones"]:
        if milestone["company"] not in rivals:
            output.tell(f"{milestone['text']}.")


def _outcome(leaders: list[str], points: int, *, finished: bool) -> str:
    """Say which company leads or has won, or which companies are tied."""
    if len(leaders) == 1:
        return f"{leaders[0]} {'wins' if finished else 'leads'}, with {points} points."
    so_far = "" if finished else " so far"
    return f"It is a tie{so_far}: {joined_with_and(leaders)} have {points} points each."
