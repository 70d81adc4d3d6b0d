"""Group a script's steps into beats, and give each pause and change of the lights to a role.

Every beat cues an actor, and every cue is a paid call to a model. So a role's business (its actions, such as an
entrance) shares a beat with its speech when the two are adjacent, and a run of the court's remarks is one beat. For the
same reason a pause goes to whoever acts next to it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from stage_server.play.model import COURT, Beat, Step
from stage_server.play.script import StageCall

_MOST_LINES_IN_THE_DARK = 3
"""How many speeches may follow a blackout in a scene that never brings the lights back."""


@dataclass
class _BeatDraft:
    """A beat that is still being built: it may gain more steps (tool calls), and has no number yet."""

    scene: str
    steps: list[Step]

    @property
    def roles(self) -> set[str]:
        """The roles that act in the beat."""
        return {step.role for step in self.steps}

    @property
    def kind(self) -> Literal["speech", "business", "remark"]:
        """`remark` if only the court acts, else `speech` if any words are spoken, else `business` (actions alone)."""
        if self.roles == {COURT}:
            return "remark"
        return "speech" if any(step.text for step in self.steps) else "business"


class BeatList:
    """A play's beats, which grow as its steps are added in order."""

    def __init__(self) -> None:
        self._drafts: list[_BeatDraft] = []
        self._scene = ""
        self._effects: list[tuple[StageCall, int]] = []
        """The pauses and changes of the lights that await a role, each with its line in the script."""
        self._is_dark = False
        self._is_dark_by_note = False
        """Whether it was the author's note that put the lights out, and so no blackout to cut short."""

    @property
    def last_step(self) -> Step:
        """The step that was added last."""
        return self._drafts[-1].steps[-1]

    @last_step.setter
    def last_step(self, step: Step) -> None:
        self._drafts[-1].steps[-1] = step

    @property
    def is_paused(self) -> bool:
        """Whether a pause, and nothing else, has come since the last step."""
        return bool(self._drafts and self._effects) and all(call.tool == "pause" for call, _ in self._effects)

    def begin_scene(self, name: str) -> None:
        """Have the steps that follow be of this scene, in which the lights are on."""
        self._scene, self._is_dark = name, False

    def finish_scene(self) -> None:
        """Settle any pause or blackout that the scene ends with."""
        self._give_effects_to_last_actor()
        self._end_blackout()

    def add(self, steps: list[Step]) -> None:
        """Add steps that are made at the same time, after any waiting pause or change of the lights."""
        for step in steps:
            if step.tool == "lights":
                self._is_dark = self._is_dark_by_note = step.args.get("state", "").lower() not in ("on", "up")
        roles = {step.role for step in steps}
        if len(roles) == 1 and roles != {COURT}:
            steps = [*self._effects_as_steps(steps[0]), *steps]
        elif steps and self._effects:
            self._give_effects_to_last_actor()
        self._append(steps)

    def add_effect(self, effect: StageCall, line: int) -> None:
        """Keep a pause or a change of the lights until there is a role to give it to. One that changes nothing goes."""
        if effect.tool == "lights":
            goes_dark = effect.args["state"] == "off"
            if goes_dark:
                self._end_blackout()
            if goes_dark == self._is_dark:
                return
            self._is_dark, self._is_dark_by_note = goes_dark, False
        self._effects.append((effect, line))

    def beats(self) -> list[Beat]:
        """The beats so far, numbered from 1."""
        return [
            Beat(number=number, scene=draft.scene, kind=draft.kind, steps=draft.steps)
            for number, draft in enumerate(self._drafts, 1)
        ]

    def _append(self, steps: list[Step]) -> None:
        """Append steps to the last beat if it has the same single role and scene, or else start a new beat."""
        draft = _BeatDraft(self._scene, steps)
        last = next(self._scene_backwards(), None)
        if last and len(draft.roles) == 1 and last.roles == draft.roles:
            last.steps += steps
        elif steps:
            self._drafts.append(draft)

    def _scene_backwards(self) -> Iterator[_BeatDraft]:
        """Yield the present scene's beats, from the latest."""
        return takewhile(lambda draft: draft.scene == self._scene, reversed(self._drafts))

    def _give_effects_to_last_actor(self) -> None:
        """Add the waiting effects after the scene's last step, as those of its last actor. With none, they are lost."""
        steps = (step for draft in self._scene_backwards() for step in reversed(draft.steps))
        actor = next((step for step in steps if step.role != COURT), None)
        self._append(self._effects_as_steps(actor) if actor else [])
        self._effects = []

    def _effects_as_steps(self, actor: Step) -> list[Step]:
        """Make steps of the waiting effects, for the role that has the step `actor`."""
        effects, self._effects = self._effects, []
        return [
            Step(role=actor.role, puppet=actor.puppet, tool=call.tool, args=call.args, line=line)
            for call, line in effects
        ]

    def _end_blackout(self) -> None:
        """Bring the lights straight back after a blackout that the scene has gone on from without undoing it."""
        lines = 0
        for draft in self._scene_backwards() if self._is_dark and not self._is_dark_by_note else ():
            for at, step in reversed(list(enumerate(draft.steps))):
                lines += bool(step.text)
                if step.tool != "lights":
                    continue
                if step.args.get("state") == "off" and lines > _MOST_LINES_IN_THE_DARK:
                    draft.steps.insert(at + 1, step.model_copy(update={"args": {"state": "on"}, "direction": ""}))
                    self._is_dark = False
                return
