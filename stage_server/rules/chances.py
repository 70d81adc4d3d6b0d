"""Ration the chances, which are invitations to a role to speak out of turn.

Each chance costs a model call, so a role gets about two in a scene, spread through the scene.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from stage_server.log.state import Act, State
from stage_server.play import matching
from stage_server.play.model import COURT, Play, Wake

Reason = Wake | Literal["addressed"]
"""Why a role is invited to speak out of turn.

A role that wakes when it is `named` also wakes when it is `addressed` on stage, but the two are rationed separately.
"""

PER_SCENE = 2
"""How many chances to speak out of turn a role gets in a scene for being addressed, and again for other reasons."""
_BEATS_APART = 4
_BEATS_APART_IF_ADDRESSED = 2
_BEATS_FRESH = 1
"""For how many more beats a chance to speak out of turn stays open. Any later, and the play would have moved on."""


@dataclass(frozen=True)
class Chance:
    """An invitation to a role to speak out of turn: the reason, and the number of the beat in which it arose."""

    reason: Reason
    beat: int


def _names_for(play: Play, role: str) -> set[str]:
    """The normalised names by which a role may be mentioned. A name with no words, such as "???", is left out."""
    names = [role, *(play.puppets[puppet].name for puppet in play.roles[role].puppets)]
    return set(filter(None, map(matching.normalise, names)))


class Chances:
    """Keeps each role's open invitation to speak out of turn, and counts those that it has used in this scene."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._names = {role: _names_for(play, role) for role in play.roles}
        self._offered: dict[str, Chance] = {}
        self._used: Counter[tuple[str, bool]] = Counter()
        self._last_used: dict[tuple[str, bool], int] = {}
        """The beat in which a chance was last used. Like `_used`, its key is (role, whether it was addressed)."""
        self._last_speaker = ""
        self._beat = 0

    def new_scene(self) -> None:
        """Reset the count of the chances to speak out of turn that each role has used, as a scene begins."""
        self._used.clear()

    def new_beat(self, number: int) -> None:
        """Record the new beat's number, and withdraw the chances to speak out of turn that are now too old."""
        self._beat = number
        self._offered = {role: c for role, c in self._offered.items() if number - c.beat <= _BEATS_FRESH}

    def offer(self, reason: Wake, but: list[str]) -> None:
        """Offer a chance to speak out of turn to each role whose `wakes_on` has this reason, except those in `but`."""
        for role in self._play.roles:
            if role not in but:
                self._offer(role, reason)

    def overhear(self, act: Act, state: State, *, scripted: bool) -> None:
        """Offer a chance to speak out of turn to each role that this spoken act names, addresses or heckles.

        A heckle provokes whoever is on stage or spoke last. `scripted` says that the words are from the script, and a
        name in such a line counts only if it is said to the face of a role on stage, or is in a heckle.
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
        """The role's unused invitation to speak out of turn, or None if it has none."""
        return self._offered.get(role)

    def use(self, role: str) -> None:
        """Close a role's chance to speak out of turn once it has been told of it, and count it against its ration."""
        chance = self._offered.pop(role)
        if not self._free(role, chance.reason):
            allowance = role, chance.reason == "addressed"
            self._used[allowance] += 1
            self._last_used[allowance] = self._beat

    def waive(self, role: str) -> None:
        """Withdraw a role's chance to speak out of turn without counting it, as when the role's own cue has come."""
        self._offered.pop(role, None)

    def _offer(self, role: str, reason: Reason) -> None:
        """Let the role speak out of turn, if it wakes for this reason and its ration for the scene allows that now."""
        addressed = reason == "addressed"
        if ("named" if addressed else reason) not in self._play.roles[role].wakes_on:
            return
        apart = _BEATS_APART_IF_ADDRESSED if addressed else _BEATS_APART
        rested = self._beat - self._last_used.get((role, addressed), -apart) >= apart
        if self._free(role, reason) or (self._used[role, addressed] < PER_SCENE and rested):
            self._offered[role] = Chance(reason, self._beat)

    @staticmethod
    def _free(role: str, reason: Reason) -> bool:
        """Whether a chance to speak out of turn for this reason is exempt from the role's ration for the scene."""
        return reason == "silence" or (role == COURT and reason == "speech")
