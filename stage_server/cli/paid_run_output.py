"""What `audition`, `contest` and `council` all print: an estimate at the start, and a last line at the end."""

from stage_server.app.costs import CostEstimated
from stage_server.app.paid_run import PaidRunResult
from stage_server.cli.flags import as_flag
from stage_server.cli.money import calls_and_cost, estimate_fields, print_estimate
from stage_server.cli.output import FAILED, INTERRUPTED, Output, complain
from stage_server.progress import Progress

_ENDINGS = {"cost": "The cap on money is too low to finish. Raise --max-cost.", "interrupted": "It was interrupted."}


def print_progress(event: Progress, output: Output) -> None:
    """Print an estimate or a remark."""
    if isinstance(event, CostEstimated):
        print_estimate(event, output)
        estimate = None if event.unpriced else event.estimate
        output.record("estimate", **estimate_fields("cost", estimate), max_cost=event.max_cost)
    else:
        output.on_progress(event)


def print_ending(kind: str, result: PaidRunResult, output: Output, *, can_resume: bool) -> int:
    """Print how the run ended, what it cost and where its report is. Returns the exit status."""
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
