"""One turn on stage: from a report of `observe` until the actor has done with it."""

from dataclasses import dataclass, field

_FRUITLESS_REPLIES = 3
"""How many replies in one turn may have calls that all come to nothing, before the stage is asked afresh."""
_REFUSED_REPLIES = 2
"""The lower limit on such replies, once the stage has refused one of their calls."""


@dataclass
class Turn:
    """What the actor has done since it was woken."""

    report: str
    """The report of `observe` that woke the actor."""
    acts: int = 0
    """How many of the actor's calls the stage has accepted."""
    refusals: list[str] = field(default_factory=list)
    """A line for each call that the stage refused, to show the actor at its next turn."""
    observed: bool = False
    """Whether the last reply called `observe`, which is how a model says that it has finished."""
    replies: int = 0
    """How many replies have had their calls run."""
    next_report: str | None = None
    """A report that came with the answer to an act, as it does for an actor that chatters."""

    @property
    def is_chance(self) -> bool:
        """Whether the turn is a chance to interrupt and not a cue, so that the actor may say nothing."""
        return "\nNot your cue, but" in self.report

    def note(self, verb: str, answer: str) -> None:
        """Take in the stage's answer to one call."""
        verdict, _, report = answer.partition("\n")
        if verdict == "ok":
            self.acts += 1
        elif verdict.startswith("Curtain:"):
            report = answer
        else:
            self.refusals.append(f"Your last {verb}: {verdict}")
        if report.startswith("Curtain:") or "\nsince=" in report:
            self.next_report = report

    def next_purpose(self, *, batches: bool, read_skill: bool) -> str | None:
        """Why the model might be called again now that its calls have run, or None if the turn is over.

        A model that `batches` its calls has said all that it means to. The supervisor has the last word on the rest.
        """
        if self.next_report:
            return None
        if self.acts:
            return None if self.observed or batches else "more"
        if self.replies >= (_REFUSED_REPLIES if self.refusals else _FRUITLESS_REPLIES):
            return None
        if self.refusals or read_skill or not self.observed:
            return "wake"
        return "passed" if self.replies == 1 else None
