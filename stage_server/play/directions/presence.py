"""Keep track of who is on stage as a script is read, and of who and what is there as each scene opens."""

from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from stage_server.play.model import COURT, Standing
from stage_server.play.postures import Posture, posture_after
from stage_server.play.script import StageCall
from stage_server.text import identifier

_MOST_ON_STAGE = 6
"""How many puppets can be on stage at once. When one more must speak, whoever has been silent longest exits."""
_FURNITURE_PLACES = (88.0, 12.0, 50.0)
"""The x at which each piece of a scene's furniture stands. There is no room for more."""
_OPENING_GAP, _WIDEST_OPENING = 32.0, 96.0
"""How far apart the puppets stand as a scene opens, and the most that they spread over, in hundredths of the stage."""


@dataclass
class Opening:
    """Who and what a scene's directions say is there from its start."""

    widths: dict[str, float]
    """The width of each of the play's puppets, where a person's is 1."""
    postures: dict[str, Posture | None] = field(default_factory=dict)
    """Each puppet that is there, from left to right, and whether it is sitting or asleep."""
    holders: dict[str, str] = field(default_factory=dict)
    """The puppet that holds each prop."""
    furniture: dict[str, float] = field(default_factory=dict)
    """The x at which each piece stands."""
    is_complete: bool = False
    """Whether those who are there so far are said to be alone."""

    def cast(self) -> dict[str, Standing]:
        """Spread the puppets about the middle of the stage, each with room in proportion to its width."""
        gaps = [_OPENING_GAP * (self.widths[left] + self.widths[right]) / 2 for left, right in pairwise(self.postures)]
        squeeze = _WIDEST_OPENING / max(sum(gaps), _WIDEST_OPENING)
        places = [50 + (offset - sum(gaps) / 2) * squeeze for offset in (0, *accumulate(gaps))]
        return {
            puppet: Standing(
                x=round(places[index]),
                posture=posture,
                holds=[prop for prop, holder in self.holders.items() if holder == puppet],
            )
            for index, (puppet, posture) in enumerate(self.postures.items())
        }

    def free_place(self) -> float | None:
        """The x for another piece of furniture, or None if there is no room."""
        return next(iter(_FURNITURE_PLACES[len(self.furniture) :]), None)


class Presence:
    """Follows entrances and exits through a script."""

    def __init__(self, role_of: dict[str, str], widths: dict[str, float]) -> None:
        self.role_of = {puppet: role for puppet, role in role_of.items() if role != COURT}
        self.opening = Opening(widths)
        """The present scene's."""
        self.speakers: list[str] = []
        """Those who have spoken on stage in this scene, the latest last."""
        self.postures: dict[str, str] = {}
        """For each puppet that is not standing, the gesture that it stays in: `sit`, `sleep` or `die`."""
        self._on_stage: dict[str, str] = {}
        """The puppet that each role has on stage, the longest silent first."""
        self._placed_by_note: set[str] = set()
        """The roles that entered by a `[[note]]` in the script. They are never sent off just to make room."""
        self._sent_off: set[str] = set()
        """The puppets whose last exit was read from words, so that the author's next note may not allow for it."""
        self._seen: set[str] = set()
        """The puppets that have said or done anything in this scene, or had anything done to them.

        Until then, one that is off stage may yet be found to be there, and one that was placed to be only talked of.
        """

    def everyone(self) -> list[str]:
        """List the puppets on stage, the longest silent first."""
        return list(self._on_stage.values())

    def awake(self) -> list[str]:
        """List those on stage who are neither asleep nor dead, the longest silent first."""
        return [puppet for puppet in self.everyone() if self.postures.get(puppet, "sit") == "sit"]

    def wake(self, puppet: str) -> None:
        """Note that a puppet speaks, and so is not asleep."""
        if self.postures.get(puppet) == "sleep":
            del self.postures[puppet]

    def note(self, call: StageCall) -> None:
        """Note that a puppet does something, which may leave it sitting, asleep or dead, or get it up."""
        self._seen.add(call.who)
        if call.tool in ("gesture", "move", "exit"):
            gesture, before = call.args.get("type", ""), self.postures.pop(call.who, None)
            if after := "die" if gesture == "die" else posture_after(before, gesture):
                self.postures[call.who] = after

    def is_on(self, puppet: str) -> bool:
        """Whether this very puppet is on stage."""
        return self._on_stage.get(self.role_of.get(puppet, "")) == puppet

    def has_left(self, puppet: str) -> bool:
        """Whether a puppet has had a part in this scene, and is off stage."""
        return puppet in self._seen and not self.is_on(puppet)

    def rely_on(self, puppet: str) -> None:
        """Note that something in the scene depends on where a puppet is now."""
        self._seen.add(puppet)

    def expect(self, speaker: str, *, in_sight: bool) -> None:
        """Note that a puppet is in a speech. If it is off stage, it comes on to act only if `in_sight`."""
        if in_sight and not self.is_on(speaker) and speaker not in self.opening.postures:
            self._seen.discard(speaker)
        else:
            self._seen.add(speaker)

    def place(self, puppet: str) -> bool:
        """Have a puppet on stage from the start of the scene, if there is room. Return whether it is on stage."""
        if puppet not in self._seen and not self.opening.is_complete and self._admit(puppet):
            self.opening.postures[puppet] = None
        return self.is_on(puppet)

    def enter(self, puppet: str) -> bool:
        """Bring a puppet on, and return whether that takes an entrance. It does not if it is on, or has no room."""
        self._unplace(puppet)
        self._seen.add(puppet)
        return self._admit(puppet)

    def exit(self, puppet: str) -> bool:
        """Take a puppet off, and return whether it was on."""
        self.note(StageCall(puppet, "exit", {}))
        if not self.is_on(puppet):
            return False
        del self._on_stage[self.role_of[puppet]]
        self._sent_off.add(puppet)
        return True

    def forget(self, puppet: str) -> None:
        """Take back the entrance of a puppet that turned out to have nothing to do."""
        del self._on_stage[self.role_of[puppet]]
        self._seen.discard(puppet)

    def send_off(self, puppet: str) -> list[StageCall]:
        """Make sure that a puppet is off stage, to speak from there, and return any exit that this takes."""
        self._unplace(puppet)
        return [StageCall(puppet, "exit", {})] if self.exit(puppet) else []

    def someone_else(self) -> str:
        """Choose the puppet that leads a line given to ALL or BOTH, avoiding the last speaker if possible."""
        others = [puppet for puppet in [*reversed(self.awake()), *self.role_of] if [puppet] != self.speakers[-1:]]
        return next(iter(others or self.speakers), "")

    def make_room_for(self, puppet: str) -> list[StageCall]:
        """Record that a puppet speaks, which puts it on stage. If the stage is full, return another puppet's exit."""
        role = self.role_of.get(puppet)
        if role is None:
            return []
        free = [other for other in self._on_stage if other not in self._placed_by_note]
        calls = []
        if role not in self._on_stage and len(free) >= _MOST_ON_STAGE:
            self._seen.add(self._on_stage[free[0]])
            calls.append(StageCall(self._on_stage.pop(free[0]), "exit", {}))
        self._on_stage.pop(role, None)
        self._on_stage[role] = puppet
        self._seen.add(puppet)
        self.speakers = [*(other for other in self.speakers if other != puppet), puppet]
        return calls

    def allow_for(self, puppet: str, call: StageCall) -> list[StageCall]:
        """Return what to do for a call in a `[[note]]`, given any exit that was read from words before it.

        An exit that has been made already is left out, and one whom the call is aimed at comes back for it.
        """
        target = identifier(call.args.get("to", ""))
        gone = {
            each for each in (puppet, target) if each in self._sent_off and self.role_of[each] not in self._on_stage
        }
        if call.tool == "exit" and puppet in gone:
            self._sent_off.discard(puppet)
            return []
        return [StageCall(target, "enter", {}), call] if target in gone and call.tool != "gesture" else [call]

    def follow_note(self, puppet: str, call: StageCall) -> None:
        """Update who is on stage after a tool call that the author spelt out in a `[[note]]` in the script."""
        role, tool = self.role_of.get(puppet), call.tool
        if not role or tool in ("pause", "lights"):
            return
        if tool == "exit":
            self._on_stage.pop(role, None)
            self._sent_off.discard(puppet)
        elif tool == "enter":
            self._unplace(puppet)
            self._placed_by_note.add(role)
            self._on_stage[role] = puppet
        else:
            self._on_stage.setdefault(role, puppet)
        self.note(StageCall(puppet, tool, call.args))

    def end_scene(self, *, cleared: bool) -> list[StageCall]:
        """End a scene, and return an exit for each puppet on stage that did not enter by a `[[note]]` in the script.

        `cleared` means that the curtain will take everyone off, so no exits are returned.
        """
        going = [role for role in self._on_stage if cleared or role not in self._placed_by_note]
        calls = [StageCall(self._on_stage.pop(role), "exit", {}) for role in going]
        self.opening, self.speakers, self.postures, self._seen = Opening(self.opening.widths), [], {}, set()
        return [] if cleared else calls

    def _admit(self, puppet: str) -> bool:
        """Put a puppet on stage if its role is off and there is room, and return whether that was done."""
        role = self.role_of.get(puppet)
        if not role or role in self._on_stage or len(self._on_stage) >= _MOST_ON_STAGE:
            return False
        self._on_stage[role] = puppet
        return True

    def _unplace(self, puppet: str) -> None:
        """Take back a puppet's place in the opening, if nothing depends on it. It was only being talked of."""
        if puppet in self.opening.postures and puppet not in self._seen:
            del self.opening.postures[puppet]
            if self.is_on(puppet):
                del self._on_stage[self.role_of[puppet]]
