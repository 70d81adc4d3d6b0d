"""Chances to butt in. Each is a paid call, so a role gets about two a scene, spread through it."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from stage_server.log.state import Act, State
from stage_server.play import matching
from stage_server.play.model import COURT, Play, Wake

Reason = Wake | Literal["addressed"]
"""Being spoken to on stage is a kind of being `named`, with an allowance of its own."""

PER_SCENE = 2
_BEATS_APART = 4
_BEATS_APART_IF_ADDRESSED = 2
_BEATS_FRESH = 1
"""A chance that has waited longer would be answered after the play has moved on."""


@dataclass(frozen=True)
class Chance:
    reason: Reason
    beat: int


class Chances:
    def __init__(self, play: Play) -> None:
        self._play = play
        self._names = {
            name: {matching.plain(word) for puppet in role.puppets for word in (name, play.puppets[puppet].name)}
            for name, role in play.roles.items()
        }
        self._offered: dict[str, Chance] = {}
        self._used: Counter[tuple[str, bool]] = Counter()
        self._last_used: dict[tuple[str, bool], int] = {}
        """Both are by role, and by whether it was addressed."""
        self._last_speaker = ""
        self._beat = 0

    def new_scene(self) -> None:
        self._used.clear()

    def new_beat(self, number: int) -> None:
        self._beat = number
        self._offered = {role: c for role, c in self._offered.items() if number - c.beat <= _BEATS_FRESH}

    def offer(self, reason: Wake, but: list[str]) -> None:
        for role in self._play.roles:
            if role not in but:
                self._offer(role, reason)

    def overhear(self, act: Act, state: State, *, scripted: bool) -> None:
        """Offer chances for what was just said.

        A heckle stings whoever is on stage or spoke last. A name catches the ear, unless the script has it there and
        it is not said to the role's face.
        """
        words = f" {matching.plain(act.text or '')} "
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
        return self._offered.get(role)

    def use(self, role: str) -> None:
        chance = self._offered.pop(role)
        if not self._free(role, chance.reason):
            allowance = role, chance.reason == "addressed"
            self._used[allowance] += 1
            self._last_used[allowance] = self._beat

    def waive(self, role: str) -> None:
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
        return reason == "silence" or (role == COURT and reason == "speech")
