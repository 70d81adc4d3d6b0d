"""Turn a clause about a prop into tool calls, such as "hands Bob a letter" or "puts it down"."""

import re

from stage_server.play.directions.clauses import Clause
from stage_server.play.directions.props import Props
from stage_server.play.script import StageCall

_OUT_OF_SIGHT = re.compile(
    r"(?i)\baway\b|\b(?:under|behind)\b|\b(?:in|into|inside) (?:\S+ ){0,2}(?:pocket|bag|drawer|coat|bin|apron)"
)


class Handling:
    """Makes the calls with which one puppet takes, shows, gives, throws and drops props, and notes who holds what."""

    def __init__(self, props: Props, doer: str) -> None:
        self._props, self._doer = props, doer

    def calls_for(self, clause: Clause) -> list[StageCall]:
        """The calls for a clause that involves the doer and a prop alone. Empty if it names no prop."""
        is_sure = clause.action in ("produce", "knock", "hide") or clause.verb.startswith(
            ("drop", "eat", "munch", "nibbl")
        )
        is_sure |= clause.action == "drop" and " down" in f"{clause.verb}{clause.rest}".lower()
        prop = self._props.named_by(clause.rest, any_noun=is_sure, doer=self._doer)
        if not prop:
            return []
        if clause.action == "hide" or (clause.action == "drop" and _OUT_OF_SIGHT.search(clause.rest)):
            return [*self.pick_up(prop), self.let_go(prop, "hide")]
        if clause.action in ("drop", "knock"):
            return [*self.pick_up(prop), self.let_go(prop, "drop")]
        return self.pick_up(prop) or [self._call(prop, "show")]

    def pick_up(self, prop: str) -> list[StageCall]:
        """The calls that put a prop in the doer's hand, once that is emptied. There are none if it is there already."""
        if self._props.holders.get(prop) == self._doer:
            return []
        calls = [self.let_go(other, "hide") for other in self._props.held_by(self._doer)]
        self._props.holders[prop] = self._doer
        return [*calls, self._call(prop, "take")]

    def wield(self, prop: str, blow: StageCall) -> list[StageCall]:
        """The calls that strike a blow with a prop. One that is taken up just for that is put away again."""
        if self._props.holders.get(prop) == self._doer:
            return [blow]
        return [self._call(prop, "take"), blow, self.let_go(prop, "hide")]

    def give(self, prop: str, receiver: str) -> list[StageCall]:
        """The calls that hand a prop to another puppet."""
        calls = self.pick_up(prop)
        del self._props.holders[prop]  # so that it counts as the receiver's latest
        self._props.holders[prop] = receiver
        return [*calls, self._call(prop, "give", to=receiver)]

    def throw(self, prop: str, aim: dict[str, str]) -> list[StageCall]:
        """The calls that throw a prop. `aim` has the gesture's `to`, if it is thrown at somebody."""
        calls = self.pick_up(prop)
        del self._props.holders[prop]
        return [*calls, StageCall(self._doer, "gesture", {"type": "throw", "prop_id": prop, **aim})]

    def let_go(self, prop: str, action: str) -> StageCall:
        """The call that drops or hides a prop."""
        self._props.holders.pop(prop, None)
        return self._call(prop, action)

    def _call(self, prop: str, action: str, **more: str) -> StageCall:
        return StageCall(self._doer, "prop", {"prop_id": prop, "action": action, **more})
