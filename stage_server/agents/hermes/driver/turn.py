"""Track one turn of an actor, from the answer of `observe` that wakes it, and decide when the turn is over."""

from dataclasses import dataclass, field

_REACT = "react"
"""The court's tool for a reaction. It goes with a heckle or a pass, and is never a reason to call the model again."""
_ONLY_REACTED = "Your last reply only reacted, which was a pass. If you can make just one call in a reply, heckle."
_FRUITLESS_REPLIES = 3
"""How many replies a model may give in one turn with no call accepted, before the driver goes back to `observe`."""
_REFUSED_REPLIES = 2
"""How many replies a model may give in one turn with no call accepted, once the stage has refused one of its calls."""


@dataclass
class Turn:
    """What an actor has done since `observe` last woke it: its replies, and the calls that were accepted or refused."""

    report: str
    """The text of the answer of `observe` that woke the actor."""
    acts: int = 0
    """How many of the actor's calls the stage has accepted, not counting reactions."""
    refusals: list[str] = field(default_factory=list)
    """A line for each call that the stage refused, to show the actor at its next turn."""
    observed: bool = False
    """Whether the last reply called `observe`, which is how a model says that it has finished."""
    reacted: bool = False
    """Whether the model has called `react`. With nothing beside it, that is a pass."""
    replies: int = 0
    """How many of the model's replies in this turn have had their tool calls run."""
    next_report: str | None = None
    """The text that starts the next turn, if the stage sent it with its answer to an act. If None, `observe` is called.

    The stage does that at the final curtain, and for an actor that makes many calls in a row without observing.
    """

    @property
    def is_chance(self) -> bool:
        """Whether the turn is a chance to interrupt and not a cue, so that the actor may say nothing."""
        return "\nNot your cue, but" in self.report

    def note(self, verb: str, answer: str) -> None:
        """Read the stage's answer to one tool call: count the call as accepted, or keep the reason for its refusal.

        If the answer also has the final curtain or an `observe` report, that is kept to start the next turn. A reaction
        is neither counted nor tried again.
        """
        verdict, _, report = answer.partition("\n")
        if verdict.startswith("Curtain:"):
            report = answer
        elif verb == _REACT:
            self.reacted = True
        elif verdict == "ok":
            self.acts += 1
        else:
            self.refusals.append(f"Your last {verb}: {verdict}")
        if report.startswith("Curtain:") or "\nsince=" in report:
            self.next_report = report

    def reminders(self, *, batches: bool) -> list[str]:
        """The lines to show the actor at its next turn. `batches` says that it can put several calls in one reply."""
        lost_its_heckle = self.reacted and not self.acts and not batches
        return [*self.refusals, _ONLY_REACTED] if lost_its_heckle else self.refusals

    def next_purpose(self, *, batches: bool, read_skill: bool) -> str | None:
        """The reason to call the model again now that its tool calls have run, or None if the turn is over.

        The reason is `more` if it has acted and may not have finished, `passed` if it only observed, and otherwise
        `wake`. A model that `batches` puts several calls in one reply, so once it has acted it has finished.
        `read_skill` says that its last reply opened a skill. The theater's process may still decline the call.
        """
        if self.next_report:
            return None
        if self.acts:
            return None if self.observed or batches else "more"
        if self.replies >= (_REFUSED_REPLIES if self.refusals else _FRUITLESS_REPLIES):
            return None
        if self.refusals or read_skill or not (self.observed or self.reacted):
            return "wake"
        return "passed" if self.replies == 1 else None
