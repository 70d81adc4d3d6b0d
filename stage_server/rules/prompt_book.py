"""The prompt book: the play's place in the script, and how much of the present beat each role has performed.

It moves to a beat only when a `cue` event is applied, so the log always says where it stands.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from stage_server.log.events import Settings
from stage_server.log.state import Act
from stage_server.play import matching
from stage_server.play.model import OFF, SPEECH, Beat, Play
from stage_server.rules.retake import steps_left

Verdict = Literal["wait", "next", "silence", "missed"]

LOOK_AHEAD = 4
"""With the prompter off, the most beats that the prompt book jumps forward at once to keep up with the actors."""
_IDLE_RECUES = 3
"""How many times a role that gets no further through its speech is given its cue again."""
_MOST_ACTS = 48
"""How many acts a role may make in one beat, beyond one for each scripted phrase, before its turn is ended."""
_SPARE_ACTS = 2
"""How many more acts than the script asks for a role may make in a beat before it is taken to be improvising."""


@dataclass
class Part:
    """One role's progress in the present beat: whether it is cued, what it has performed, and whether it is done."""

    delivered: bool = False
    """Whether the role has been told its cue, and is not due to be told again."""
    cued: bool = False
    """Whether the role has been told its cue at all.

    Unlike `delivered`, this stays true when the cue is due to be repeated, so that a late reply still counts.
    """
    acts: int = 0
    acted_since_cue: bool = False
    said: list[str] = field(default_factory=list)
    business: Counter[str] = field(default_factory=Counter)
    """How many acts without words the role has made in this beat, by tool."""
    reached: int = 0
    """How many of the beat's phrases (lines of verse, or sentences) the role has got through."""
    reached_at_cue: int = 0
    spoken: bool = False
    """Whether a person has finished the beat's words, in the script's form or their own. Business may be left."""
    idle_recues: int = 0
    """How many times the role has been given its cue again without having got any further through its speech."""
    done: bool = False
    struck: bool = False
    """Whether the role missed this beat, or had its turn ended for making too many acts."""


class PromptBook:
    """Follows the actors through the script, one beat at a time. It only keeps count, and refuses nothing."""

    def __init__(self, play: Play, settings: Settings) -> None:
        self.beats = play.beats_in(settings.scenes)
        self.prompting = settings.prompter != "off"
        """Whether actors are given cues. If not, the prompt book infers the current beat from what they say and do."""
        self.beat: Beat | None = None
        self.script: list[str] = []
        """The current beat's scripted words, split into phrases: lines of verse, and sentences of prose."""
        self.parts: dict[str, Part] = {}
        self.silent = False
        """Whether a `silence` event has been logged in the present beat, because a cue went unanswered."""
        self.waiting_since = 0.0
        self.strikes: Counter[str] = Counter()
        """By role, how many beats in a row it has missed, or had ended for making too many acts."""
        self._index = -1
        self._index_of = {beat.number: index for index, beat in enumerate(self.beats)}

    def ahead(self, count: int = 1) -> list[Beat]:
        """Up to `count` of the beats that follow the present beat. Empty at the end of the play."""
        return self.beats[self._index + 1 : self._index + 1 + count]

    def awaited(self) -> list[str]:
        """The roles that have not finished the present beat."""
        return [role for role, part in self.parts.items() if not part.done]

    def owes(self, role: str) -> bool:
        """Whether the role has a cue that it has not yet answered."""
        part = self.parts.get(role)
        return part is not None and not part.done and not part.acted_since_cue

    def played(self, role: str) -> bool:
        """Whether the role has performed any of the beat. A speech needs words, though not the script's own."""
        part = self.parts[role]
        return bool(part.acts if self.beat and self.beat.kind == "business" else part.said)

    def untouched(self) -> bool:
        """Whether the present beat is still fresh: no role has been told its cue or acted, and no cue is overdue."""
        return not self.silent and not any(part.delivered or part.acts for part in self.parts.values())

    def in_mid_turn(self) -> bool:
        """Whether someone has begun to play this beat, and has not yet finished."""
        return any(part.acts and not part.done for part in self.parts.values())

    def has_steps_left(self, role: str) -> bool:
        """Whether the script has more words or wordless acts for the role in this beat than it has yet performed."""
        part = self.parts.get(role)
        if part is None or part.done or self.beat is None or (self.beat.kind == "remark" and self.prompting):
            return False
        steps = self.beat.steps_of(role)
        if part.acts >= len(steps) + _SPARE_ACTS:  # it is making up its own, and may never come to the rest
            return False
        speeches = sum(bool(step.text) for step in steps)
        spoken = len(part.said) >= speeches or any(matching.ends_like(self.script, text) for text in part.said)
        return not spoken or bool(Counter(step.tool for step in steps if not step.text) - part.business)

    def voicing(self, role: str, text: str, following: Beat | None = None) -> dict[str, str]:
        """The `where` and `chorus` with which the script has a role say these words, so that no actor need give them.

        Words of the actor's own come from off stage if all the role's lines in the beat do. They are in chorus only
        if they stand in for a whole speech that is. `following` is a later beat that the words belong to, if any.
        """
        beat, part = following or self.beat, Part() if following else self.parts.get(role)
        steps = [step for step in beat.steps_of(role) if step.text] if beat and part else []
        said = len(part.said) if part else 0
        unsaid_first = [*steps[said:], *steps[:said]]
        quoted = next((step for step in unsaid_first if matching.quotes(matching.phrases(step.text), text)), None)
        if quoted or (len(steps) == 1 and not said):
            return {name: value for name, value in (quoted or steps[0]).args.items() if name in ("where", "chorus")}
        return {"where": OFF} if steps and all("where" in step.args for step in steps) else {}

    def turn_to(self, number: int, now: float) -> None:
        """Move to the beat with this number, and start the wait for its roles.

        A role that played the previous beat properly has its count of failed beats, `strikes`, reset to 0.
        """
        for role, part in self.parts.items():
            if not part.struck:
                self.strikes[role] = 0
        self._index = self._index_of[number]
        self.beat = self.beats[self._index]
        self.script = matching.phrases("\n".join(self.beat.lines))
        self.parts = {role: Part() for role in self.beat.roles}
        self.silent, self.waiting_since = False, now

    def take_up(self, heard: list[Act]) -> None:
        """Credit a retake's first beat with `heard`, its acts from the earlier take, so roles are cued for the rest."""
        for role, part in self.parts.items():
            part.said = [act.text for act in heard if act.role == role and act.text]
            for text in part.said:
                part.reached = matching.phrases_reached(self.script, text, part.reached)
            part.done = self.beat is not None and not steps_left(self.beat, role, heard)

    def deliver(self, role: str, now: float) -> None:
        """Note that the role has been told its cue. Nothing that it did before that counts towards the beat."""
        part = self.parts.get(role)
        if part and not part.done and not part.delivered:
            part.delivered = part.cued = True
            part.reached_at_cue = part.reached
            self.waiting_since = now

    def hear(self, role: str, tool: str, text: str, now: float) -> None:
        """Count an act towards the role's progress in the beat, if the role is still awaited and has been cued.

        With the prompter off, no cue is needed. A role that makes far too many acts has its turn ended.
        """
        part = self.parts.get(role)
        if part is None or part.done or (self.prompting and not part.cued):
            return
        part.acts += 1
        part.acted_since_cue = True
        self.waiting_since = now
        if tool in SPEECH:
            part.said.append(text)
            part.reached = matching.phrases_reached(self.script, text, part.reached)
        else:
            part.business[tool] += 1
        if part.acts >= _MOST_ACTS + len(self.script):
            self.cut_off(role)

    def stumble(self, role: str) -> None:
        """Note that the role's act was refused. That is no progress, but its next `observe` gives it the cue again."""
        part = self.parts.get(role)
        if part and part.delivered and self.prompting:
            part.acted_since_cue = True

    def listen(self, role: str, *, by_rote: bool) -> None:
        """Note that the role has called `observe` again: mark it done with the beat, or due to have its cue repeated.

        `by_rote` is true for an understudy, which has by then done all that it can, and is not cued again.
        """
        part = self.parts.get(role)
        if part is None or part.done or self.beat is None:
            return
        if self.beat.kind == "remark" or by_rote:
            part.done = part.delivered or part.acted_since_cue
        elif self.played(role) and not self.stopped_short(part):
            part.done = True
        elif not self.prompting:
            return
        elif part.acted_since_cue and (part.reached > part.reached_at_cue or part.idle_recues < _IDLE_RECUES):
            part.idle_recues += part.reached == part.reached_at_cue
            part.delivered = part.acted_since_cue = False
        elif self.played(role) and (part.delivered or part.acted_since_cue):
            part.done = True

    def cut_off(self, role: str) -> None:
        """End the turn of a role that will not stop acting, and add one to its count of failed beats, `strikes`."""
        part = self.parts.get(role)
        if part and part.acts and not part.done:
            part.done = part.struck = True
            self.strikes[role] += 1

    def start_over(self, role: str, now: float) -> None:
        """Note that a new or restarted actor has the seat: clear its count of failed beats, and cue it afresh."""
        self.strikes[role] = 0
        if role in self.awaited():
            part = self.parts[role]
            part.delivered = part.cued = part.acted_since_cue = False
            self.waiting_since = now

    def fall_silent(self, roles: list[str], now: float) -> None:
        """Note that these roles did not answer their cue in time: restart the wait, and have them cued again."""
        self.silent, self.waiting_since = True, now
        for role in roles:
            self.parts[role].delivered = self.parts[role].acted_since_cue = False

    def pass_over(self, roles: list[str]) -> None:
        """End the beat without these roles, and add one to each one's count of failed beats, `strikes`."""
        self.strikes.update(roles)
        for role, part in self.parts.items():
            part.done, part.struck = True, part.struck or role in roles

    def verdict(self, *, overdue: bool) -> Verdict:
        """Decide whether to `wait` for the beat's roles, go to the `next` beat, or log a `silence` or a `missed`.

        `overdue` says that the wait has run out. The first time that happens with a role yet to play is a `silence`.
        The second is `missed`, if the prompter is on.
        """
        if not self.awaited():
            return "next"
        if not overdue:
            return "wait"
        if (self.beat and self.beat.kind == "remark") or not self.unplayed():
            return "next"
        # With no prompter, players often take their bows early, and nothing comes after for the book to follow.
        bowing = self.beat and self.beat.kind == "business" and not self.ahead() and any(map(self.played, self.parts))
        if bowing and self.silent and not self.prompting:
            return "next"
        return "missed" if self.silent and self.prompting else "silence"

    def unplayed(self) -> list[str]:
        """The roles that the present beat is still waiting for, and that have performed none of it."""
        return [role for role in self.awaited() if not self.played(role)]

    def follow(self, role: str, tool: str, text: str) -> Beat | None:
        """With the prompter off, find which of the next few beats an act belongs to, by its words or its tool.

        Returns None if the prompter is on, or the act fits the present beat or no beat. This changes no state.
        """
        if self.prompting or self.beat is None:
            return None
        if role in self.awaited() and (tool not in SPEECH or matching.quotes(self.script, text)):
            return None
        clear = self.beat.kind == "remark" or not self.unplayed()
        for beat in self.ahead(LOOK_AHEAD):
            steps = beat.steps_of(role)
            in_script = text and steps and matching.quotes(matching.phrases("\n".join(beat.lines)), text)
            in_turn = clear and steps and steps[0].tool == tool and (beat.kind == "remark" or not text)
            if in_script or in_turn:
                return beat
            clear = clear and beat.kind == "remark"
        return None

    def stopped_short(self, part: Part) -> bool:
        """Whether a speech was broken off, and not just paraphrased or trimmed."""
        if not self.script or part.reached == len(self.script) or matching.ends_like(self.script, part.said[-1]):
            return False
        left = len(" ".join(self.script[part.reached :]))
        broke_off = part.reached > 0 and matching.ends_like(self.script[: part.reached], part.said[-1])
        too_little = len(" ".join(part.said)) < len(" ".join(self.script)) / 4  # actors are told to cut
        return (broke_off and left > 20) or (too_little and left > 60)
