"""What `audition`, `contest` and `council` all print: the estimated cost first, and last how the work ended."""

from stage_server.app.costs import CostEstimated
from stage_server.app.paid_run import PaidRunResult
from stage_server.cli.flags import as_flag
from stage_server.cli.money import calls_and_cost, estimate_fields, print_estimate
from stage_server.cli.output import FAILED, INTERRUPTED, Output, complain
from stage_server.progress import Progress

_ENDINGS = {"cost": "The cap on money is too low to finish. Raise --max-cost.", "interrupted": "It was interrupted."}


def print_progress(event: Progress, output: Output) -> None:
    """Print a progress event if it is the estimated cost or a message for the user, and ignore any other."""
    if isinstance(event, CostEstimated):
        print_estimate(event, output)
        estimate = None if event.unpriced else event.estimate
        output.record("estimate", **estimate_fields("cost", estimate), max_cost=event.max_cost)
    else:
        output.on_progress(event)


def print_ending(kind: str, result: PaidRunResult, output: Output, *, can_resume: bool) -> int:
    """Print how an audition, a contest or a council ended, its cost and its report's path. Returns the exit status.

    `kind` is the `type` of the JSON line. `can_resume` says whether the same command would carry on unfinished work.
    """
    cause = result.ending.cause
    if result.ending.error:
        complain(result.ending.error.message.spelt(as_flag))
    sentences = [_ENDINGS[cause]] if cause in _ENDINGS else []
    if can_resume and cause != "finished":
        sentences.append("Run the same command again to go on from here.")
    sentences.append(f"{calls_and_cost(result.usage)}.")
    if result.report:
        sentences.append(f"The report is {result.report}")
    output.tell(" ".join(sentences), "bold")
    report = str(result.report.absolute()) if result.report else None
    output.record(kind, cause=cause, report=report, usage=result.usage.model_dump(), **result.figures)
    return {"finished": 0, "interrupted": INTERRUPTED}.get(cause, FAILED)
