"""One turn on stage: from a report of `observe` until the actor has done with it."""

from dataclasses import dataclass, field

_FRUITLESS_REPLIES = 3
"""Replies in one turn whose calls all came to nothing, after which the stage is asked afresh."""
_REFUSED_REPLIES = 2
"""The same, if the stage has refused one of them."""


@dataclass
class Turn:
    """What the actor has done since it was woken."""

    report: str
    acts: int = 0
    """Those that the stage took."""
    refusals: list[str] = field(default_factory=list)
    observed: bool = False
    """Whether its last reply called `observe`, which is how a model says that it has finished."""
    replies: int = 0
    """Those whose calls were run."""
    next_report: str | None = None
    """A report that came with the answer to an act, as it does for an actor that chatters."""

    @property
    def is_chance(self) -> bool:
        """Whether the actor may say nothing."""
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
