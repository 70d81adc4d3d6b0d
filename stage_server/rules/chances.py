"""Share out the chances to butt in. Each is a paid call, so a role gets about two a scene, spread through it."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from stage_server.log.state import Act, State
from stage_server.play import matching
from stage_server.play.model import COURT, Play, Wake

Reason = Wake | Literal["addressed"]
"""Why a role has a chance. Being `addressed` on stage is a kind of being `named`, with an allowance of its own."""

PER_SCENE = 2
"""How many chances of each allowance a role may use in one scene."""
_BEATS_APART = 4
_BEATS_APART_IF_ADDRESSED = 2
_BEATS_FRESH = 1
"""For how many beats a chance stays open. An older one would be answered after the play has moved on."""


@dataclass(frozen=True)
class Chance:
    """An opening for a role to speak out of turn, and the beat in which it arose."""

    reason: Reason
    beat: int


class Chances:
    """Keeps the chance that is open to each role, and counts those that it has used."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._names = {
            name: {matching.normalise(word) for puppet in role.puppets for word in (name, play.puppets[puppet].name)}
            for name, role in play.roles.items()
        }
        self._offered: dict[str, Chance] = {}
        self._used: Counter[tuple[str, bool]] = Counter()
        self._last_used: dict[tuple[str, bool], int] = {}
        """This and `_used` are by role, and by whether the role was addressed."""
        self._last_speaker = ""
        self._beat = 0

    def new_scene(self) -> None:
        """Give every role its allowance afresh."""
        self._used.clear()

    def new_beat(self, number: int) -> None:
        """Move on to a beat, and close the chances that have gone stale."""
        self._beat = number
        self._offered = {role: c for role, c in self._offered.items() if number - c.beat <= _BEATS_FRESH}

    def offer(self, reason: Wake, but: list[str]) -> None:
        """Offer a chance to every role that wakes for this reason, except those in `but`."""
        for role in self._play.roles:
            if role not in but:
                self._offer(role, reason)

    def overhear(self, act: Act, state: State, *, scripted: bool) -> None:
        """Offer a chance to each role that a speech provokes.

        A heckle provokes whoever is on stage or spoke last. A role's name provokes it, unless the script has the name
        there and it is not said to the role's face.
        """
        words = f" {matching.normalise(act.text or '')} "
        for role, names in self._names.items():
            if role == act.role:
                continue
            if (act.tool == "heckle" or not scripted) and any(f" {name} " in words for name in names):
                self._offer(role, "named")
            if act.tool == "heckle" and (role == self._last_speaker or role in state.on_stage()):
                self._offer(role, "heckle")
            if role in state.on_stage() and any(matching.addresses(act.text or "", name) for name in names):
                self._offer(role, "addressed")
        if act.role != COURT:
            self._last_speaker = act.role

    def open_to(self, role: str) -> Chance | None:
        """The chance that is open to a role, if one is."""
        return self._offered.get(role)

    def use(self, role: str) -> None:
        """Close a role's chance because it has been told of it, and count that against its allowance."""
        chance = self._offered.pop(role)
        if not self._free(role, chance.reason):
            allowance = role, chance.reason == "addressed"
            self._used[allowance] += 1
            self._last_used[allowance] = self._beat

    def waive(self, role: str) -> None:
        """Close a role's chance without counting it, as when its own cue has come."""
        self._offered.pop(role, None)

    def _offer(self, role: str, reason: Reason) -> None:
        addressed = reason == "addressed"
        if ("named" if addressed else reason) not in self._play.roles[role].wakes_on:
            return
        apart = _BEATS_APART_IF_ADDRESSED if addressed else _BEATS_APART
        rested = self._beat - self._last_used.get((role, addressed), -apart) >= apart
        if self._free(role, reason) or (self._used[role, addressed] < PER_SCENE and rested):
            self._offered[role] = Chance(reason, self._beat)

    @staticmethod
    def _free(role: str, reason: Reason) -> bool:
        """Whether this kind of chance uses none of the role's allowance."""
        return reason == "silence" or (role == COURT and reason == "speech")
