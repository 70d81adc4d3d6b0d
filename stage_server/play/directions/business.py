"""Turn a script's stage directions into business: the tool calls that act them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from stage_server.play.directions.clauses import NOBODY, Clause, Doers, clauses_of, sentences_of
from stage_server.play.directions.deeds import Deeds
from stage_server.play.directions.handling import Handling
from stage_server.play.directions.manner import lights_in, pause_in
from stage_server.play.directions.names import Names
from stage_server.play.directions.openings import OpeningReader, is_elsewhere
from stage_server.play.directions.presence import Presence
from stage_server.play.directions.props import Props
from stage_server.play.model import BURNING, Prop, Puppet
from stage_server.play.places import names_a_setting
from stage_server.play.script import StageCall
from stage_server.text import identifier

ANYONE = ""
"""The `who` of a pause or a change of the lights, which is given to whoever acts next to it."""
_OBJECT = re.compile(
    r"(?i)\b(?:pursuing|following|leaving|to|at|towards?|after|without|manen?t)\b(?! (?:one|an)\w* door)"
)
"""A word after a verb, beyond which names are not those of the doers, as in "Exit Ann, pursuing Bob"."""
_NOT_A_NAME = re.compile(r"\s*(,|all\b|omnes|\w+ly\b|\w+ing\b|with|left|right|stage)")
"""What may follow "Exit" or "Enter" without being somebody's name."""
_FOLLOWED = re.compile(r"(?i)\b(?:followed|accompanied) by\b|^\s*with\b")
_CARRYING = re.compile(r"(?i)\b(?:with|(carrying|holding|bearing|clutching|brandishing))\s+")
_CATCHES_FIRE = re.compile(
    r"(?i)((?:(?!nearly|almost|never)\w+ ){1,4}?)(?:suddenly )?(?:bursts into flames?|catch(?:es)? fire|is on fire"
    r"|goes up in flames|ignites)"
)


@dataclass
class Business:
    """What a stage direction comes to."""

    groups: list[list[StageCall]] = field(default_factory=list)
    """The calls, in groups. Each must be over before the next, and the puppets within one act at the same time."""
    sets_the_stage: bool = False
    """Whether it has an effect that needs no call, such as saying who is there as the scene opens."""

    def add(self, calls: list[StageCall]) -> None:
        """Add calls that come after the rest, unless they repeat the last. Entrances and exits wait for no others."""
        last = self.groups[-1] if self.groups else []
        if last and all(call.tool in ("enter", "exit") for call in (*last, *calls)):
            last += calls
        elif calls and calls != last:
            self.groups.append(calls)


class Stager:
    """Reads a script's directions in order, and works out who does what in each."""

    def __init__(
        self,
        role_of: dict[str, str],
        puppets: dict[str, Puppet],
        nouns: Mapping[str, Sequence[str]],
        props: dict[str, Prop],
    ) -> None:
        """`nouns` has those by which the script describes each puppet, and `props` those that play.toml declares."""
        self.presence = Presence(role_of, {name: puppet.width for name, puppet in puppets.items()})
        self.props = Props(props)
        self._names = Names({puppet: puppets[puppet] for puppet in self.presence.role_of}, nouns)
        self._opening = OpeningReader(self._names, self.presence, self.props)
        self._deeds = Deeds(self._names, self.presence, self.props, self._opening)
        self._last_doers: list[str] = []
        self._just_left: set[str] = set()
        self._named_here: set[str] = set()
        """Those whom the direction being read has named so far, and any speaker whose speech it is in."""
        self._is_opening = True
        """Whether nobody has yet spoken in the scene."""
        self._is_first = True
        """Whether nothing at all of the scene has been read."""

    def hear(self, puppet: str, words: str) -> None:
        """Note a spoken line. Its speaker is whom the next direction is about, unless that says otherwise."""
        self._last_doers = [puppet] if puppet in self.presence.role_of else self._last_doers
        self._is_opening = self._is_first = False
        self.props.overhear(words, afresh=True)
        self.presence.wake(puppet)
        self._deeds.last_target, self._just_left = "", set()

    def follow_notes(self, noted: list[StageCall]) -> list[StageCall]:
        """Take in the calls that the author spelt out in the `[[notes]]` of one line, and return those to make."""
        calls = []
        for each in noted:
            for call in self.presence.allow_for(identifier(each.who), each):
                self.presence.follow_note(identifier(call.who), call)
                self.props.holders.pop(call.args.get("prop_id", ""), None)
                calls.append(call)
        return calls

    def end_scene(self, *, cleared: bool) -> list[StageCall]:
        """End a scene, and return its last exits. `cleared` means that the curtain takes everyone off instead."""
        self._deeds = Deeds(self._names, self.presence, self.props, self._opening)
        self._last_doers, self._is_opening, self._is_first = [], True, True
        return self.presence.end_scene(cleared=cleared)

    def business_in(self, direction: str, speaker: str | None) -> Business:
        """Work out the business in a stage direction, and update who is on stage and what they hold.

        `speaker` is the puppet whose speech the direction is in, or None if it is between speeches.
        """
        business = Business(sets_the_stage=self._is_first and not speaker and names_a_setting(direction))
        self._is_first, self._named_here = False, {speaker} if speaker else set()
        if speaker:
            self._last_doers, self._is_opening = [speaker], False
        for sentence in sentences_of(direction):
            has_effect = self._effect(sentence, business)
            for clause in clauses_of(sentence, self._names):
                if not (has_effect and clause.action == "pause"):
                    self._act(clause, business)
            if self._is_opening:
                business.sets_the_stage |= self._opening.set_out(sentence)
        if speaker and not business.groups and re.match(r"(?i)to\b", direction):
            self._act(Clause(Doers((speaker,)), "face", "to", direction[2:]), business)
        return business

    def _effect(self, sentence: str, business: Business) -> bool:
        """Add any pause, change of the lights or fire that a sentence begins with, and return whether there is one."""
        call = None
        if seconds := pause_in(sentence):
            call = StageCall(ANYONE, "pause", {"duration": f"{seconds:g}"})
        elif state := lights_in(sentence):
            call = StageCall(ANYONE, "lights", {"state": state})
        elif (fire := _CATCHES_FIRE.match(sentence)) and not self._names.named_in(fire[1]):
            prop = self.props.named_by(fire[1])
            holder = next(
                filter(self.presence.is_on, [self.props.holders.get(prop or "", ""), *self._last_doers]), None
            )
            if prop and holder and self.props.set_alight(prop):
                call = StageCall(holder, "prop", {"prop_id": prop, "action": "show", "state": BURNING})
        business.add([call] if call else [])
        return call is not None

    def _act(self, clause: Clause, business: Business) -> None:
        """Add the calls for one clause, or put what it describes in the scene's opening."""
        doers = self._doers(clause)
        self._named_here |= {*clause.doers.named, *self._names.named_in(clause.rest)}
        if doers or clause.doers == NOBODY:
            self._last_doers, others = doers, self._last_doers
            self._deeds.last_target = next((each for each in others if each not in doers), self._deeds.last_target)
        last_tool = business.groups[-1][-1].tool if business.groups else ""
        if clause.action == "follow" and self._is_about_last_to_leave(clause.rest):
            self._come_or_go(Clause(action="exit"), doers, business)
        elif clause.action in ("enter", "exit", "escort"):
            self._come_or_go(clause, doers, business)
        elif last_tool in ("enter", "exit") and re.match(r"(?i)\s*(?:is |are )?followed by\b", clause.rest):
            follow = Clause(action="enter" if last_tool == "enter" else "exit")
            self._come_or_go(follow, self._names.named_in(clause.rest), business)
        elif self._is_opening and self._describes_opening(clause, doers, business):
            pass
        elif clause.action in ("pause", "lights-off", "lights-on"):
            tool, _, state = clause.action.partition("-")
            business.add([StageCall(ANYONE, tool, {"state": state} if state else {})] if doers else [])
        elif clause.action:
            self._do(clause, doers, business)
        if not clause.action:
            self.props.overhear(clause.rest)
            self._deeds.last_target = [self._deeds.last_target, *self._names.named_in(clause.rest)][-1]

    def _is_about_last_to_leave(self, words: str) -> bool:
        """Whether the words after "follows" mean someone who has gone off since the last spoken line."""
        gone = self._just_left
        return bool(gone) and bool(
            re.match(r"(?i)\s*(?:him\b|her\W*$|them\b|\W*$)", words) or gone & set(self._names.named_in(words))
        )

    def _describes_opening(self, clause: Clause, doers: list[str], business: Business) -> bool:
        """Have a clause's doers on stage as the scene opens, and return whether that leaves nothing to act."""
        if is_elsewhere(clause.rest):
            return True
        placed = self._opening.place(doers)
        business.sets_the_stage |= bool(placed)
        has_acted = any(call.who in doers for group in business.groups for call in group)
        return bool(placed) and placed == doers and not has_acted and self._opening.describe(clause, placed)

    def _do(self, clause: Clause, doers: list[str], business: Business) -> None:
        """Add the calls with which some puppets act a clause. One that has not yet been on stage comes on for it."""
        unseen = [doer for doer in doers if not (self.presence.is_on(doer) or self.presence.has_left(doer))]
        arriving = [] if is_elsewhere(clause.rest) else [doer for doer in unseen if self.presence.enter(doer)]
        present = [doer for doer in doers if self.presence.is_on(doer)]
        if clause.action in ("sit", "sleep", "rise"):  # there is nothing to do for those who are so already
            business.sets_the_stage |= bool(present)
            present = [doer for doer in present if self.presence.postures.get(doer, "rise") != clause.action]
        calls = self._deeds.calls_of_all(clause, present)
        for doer in arriving:
            if any(doer in (call.who, call.args.get("to")) for call in calls):
                business.add([StageCall(doer, "enter", {})])
            else:
                self.presence.forget(doer)
        for call in calls:
            self.presence.note(call)
        # Several doers act at once. With one, any other puppet's call is an answer to it.
        for _, group in groupby(calls, lambda call: call.who if len(present) == 1 else None):
            business.add(list(group))

    def _doers(self, clause: Clause) -> list[str]:
        """List the puppets that a clause is about."""
        doers, last = clause.doers, self._last_doers
        able = self.presence.everyone() if clause.action == "exit" else self.presence.awake()
        if clause.names_follow:
            meant = self._named_after_verb(clause)
        elif doers.pronoun == "all" or (doers.pronoun == "they" and doers.excepted):
            is_all_to_come = clause.action == "enter" or (self._is_opening and not able)
            meant = list(self.presence.role_of) if is_all_to_come else able
        elif doers.pronoun == "they" and len(last) < 2 and clause.action != "enter":
            meant = able if clause.action == "exit" else able[-2:]
        elif doers.pronoun in ("he", "she"):
            likely = [each for each in (*last, self._deeds.last_target, *reversed(able)) if each not in doers.named]
            certain = [each for each in (*last, self._deeds.last_target) if each in self._named_here and each in likely]
            one = self._names.meant_by(doers.pronoun, certain, likely)
            meant = [one] if one else []
        else:
            meant = last if doers.pronoun in ("same", "they") else []
        return [puppet for puppet in dict.fromkeys([*meant, *doers.named]) if puppet not in doers.excepted]

    def _named_after_verb(self, clause: Clause) -> list[str]:
        """List the puppets that come or go in a clause such as "Enter Ann" or "Exeunt"."""
        companions, *_ = _OBJECT.split(clause.rest)
        named = self._names.named_in(clause.rest.partition("without")[0] if clause.action == "enter" else companions)
        names_a_stranger = companions.strip(" .,") and not _NOT_A_NAME.match(companions)
        if named or names_a_stranger or clause.action == "enter":
            return named
        if clause.verb != "exeunt" and " all" not in companions:
            return self._last_doers
        staying = self._names.named_in("".join(re.split(r"(?i)\bmanen?t\b", clause.rest)[1:]))
        return [puppet for puppet in self.presence.everyone() if puppet not in staying]

    def _come_or_go(self, clause: Clause, doers: list[str], business: Business) -> None:
        """Add the entrances or exits of some puppets and of those who go with them, and any prop that is brought on."""
        company = "".join(_FOLLOWED.split(_OBJECT.split(clause.rest)[0], 1)[1:])
        puppets = list(dict.fromkeys([*doers, *self._names.named_in(company)])) if doers else []
        if clause.action == "escort":
            led = self._deeds.someone(clause.rest, doers[0])[0] if doers else None
            if not led:  # it is a thing that is pulled out, or pushed away
                self._do(Clause(clause.doers, "produce", clause.verb, clause.rest), doers, business)
                return
            puppets = [led, *puppets]
        business.sets_the_stage |= bool(puppets)  # if they are already where it says, it is as good as acted
        if clause.verb == "discovered" and self._is_opening:
            self._opening.place(puppets)
            return
        tool, move = ("enter", self.presence.enter) if clause.action == "enter" else ("exit", self.presence.exit)
        moved = [puppet for puppet in puppets if move(puppet)]
        business.add([StageCall(puppet, tool, {}) for puppet in moved])
        self._just_left |= set(moved) if tool == "exit" else set()
        if moved and tool == "enter":
            business.groups[-1] += self._brought_on(clause.rest, moved)

    def _brought_on(self, words: str, entering: list[str]) -> list[StageCall]:
        """The calls for any prop that the words after an entrance have someone carrying: whoever was named last."""
        carried = _CARRYING.search(words)
        if not carried or self._names.named_in(words[carried.end() :]):
            return []
        prop = self.props.named_by(words[carried.end() :], any_noun=bool(carried[1]))
        bearers = [entering[0], *(each for each in self._names.named_in(words[: carried.start()]) if each in entering)]
        return Handling(self.props, bearers[-1]).pick_up(prop) if prop else []
