"""Turn a script's stage directions into business: the tool calls that act them."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from stage_server.play.directions.clauses import Clause, clauses_of, sentences_of
from stage_server.play.directions.deeds import Deeds
from stage_server.play.directions.handling import Handling
from stage_server.play.directions.manner import lights_in, pause_in
from stage_server.play.directions.names import Names
from stage_server.play.directions.presence import Presence
from stage_server.play.directions.props import Props
from stage_server.play.model import BURNING, Prop, Puppet
from stage_server.play.script import StageCall

ANYONE = ""
"""The `who` of a pause or a change of the lights, which is given to whoever acts next to it."""
_OBJECT = re.compile(r"(?i)\b(?:pursuing|following|leaving|to|at|towards?|after|without)\b(?! (?:one|an)\w* door)")
"""A word after a verb, beyond which names are not those of the doers, as in "Exit Ann, pursuing Bob"."""
_NOT_A_NAME = re.compile(r"\s*(,|all\b|omnes|\w+ly\b|\w+ing\b|with|left|right|stage)")
"""What may follow "Exit" or "Enter" without being somebody's name."""
_STAYING = re.compile(r"(?i)\b(?:except|manet|manent)\b(.*)")
_FOLLOWED = re.compile(r"(?i)\b(?:followed|accompanied) by\b|^\s*with\b")
_CARRYING = re.compile(r"(?i)\b(?:with|carrying|holding|bearing|clutching|brandishing)\s+")
_ELSEWHERE = re.compile(
    r"(?i)\b(?:not (?:here|there|in|yet|come|arrived|present|at)|no sign|absent|missing|late|gone|has left|away"
    r"|elsewhere"
    r"|off-?stage|off stage|off-?screen|heard|unseen|nowhere|is dead|has died|(?:next|other|another) room|will"
    r"|is out\W*$)"
    r"|n['\u2019]t (?:here|there|in|come|arrived)"
)
"""Matches words which say that whoever they are about is not in sight."""
_BESIDE = re.compile(
    r"(?i)\b(?:with|beside|opposite|facing|faces|next to|across from|behind|see|find|reveal\w*|on|is|are|sits?"
    r"|stands?)\s+$"
)
"""Matches the words before the name of someone who is there, though the sentence is not about them."""
_CATCHES_FIRE = re.compile(
    r"(?i)(.*?) (?:\w+ly )?(?:bursts into flames?|catch(?:es)? fire|is on fire|goes up in (?:flames|smoke)|ignites)"
)


@dataclass
class Business:
    """What a stage direction comes to."""

    turns: list[list[StageCall]] = field(default_factory=list)
    """The calls, in groups. Each must be over before the next, and the puppets within one act at the same time."""
    sets_the_stage: bool = False
    """Whether it has an effect that needs no call, such as saying who is there as the scene opens."""

    def add(self, calls: list[StageCall]) -> None:
        """Add calls that come after the rest. Entrances and exits need not wait for one another."""
        everything = [*(self.turns[-1] if self.turns else []), *calls]
        if self.turns and all(call.tool in ("enter", "exit") for call in everything):
            self.turns[-1] += calls
        elif calls:
            self.turns.append(calls)


class Stager:
    """Reads a script's directions in order, and works out who does what in each."""

    def __init__(self, role_of: dict[str, str], puppets: dict[str, Puppet], props: dict[str, Prop]) -> None:
        self.presence = Presence(role_of)
        self.props = Props(props)
        self._names = Names({puppet: puppets[puppet] for puppet in self.presence.role_of})
        self._deeds = Deeds(self._names, self.presence, self.props)
        self._last_doers: list[str] = []
        self._is_opening = True
        """Whether nobody has yet said or done anything in the scene."""

    def hear(self, puppet: str, words: str) -> None:
        """Note a spoken line. Its speaker is whom the next direction is about, unless that says otherwise."""
        self._last_doers = [puppet] if puppet in self.presence.role_of else self._last_doers
        self._is_opening = False
        self.props.overhear(words, afresh=True)
        self.presence.wake(puppet)
        self._deeds.last_target = ""

    def follow_note(self, puppet: str, call: StageCall) -> None:
        """Note a tool call that the author spelt out in a `[[note]]` in the script."""
        self.presence.follow_note(puppet, call)
        self.props.holders.pop(call.args.get("prop_id", ""), None)

    def end_scene(self, *, cleared: bool) -> list[StageCall]:
        """End a scene, and return its last exits. `cleared` means that the curtain takes everyone off instead."""
        self._deeds = Deeds(self._names, self.presence, self.props)
        self._last_doers, self._is_opening = [], True
        return self.presence.end_scene(cleared=cleared)

    def business_in(self, direction: str, speaker: str | None) -> Business:
        """Work out the business in a stage direction, and update who is on stage and what they hold.

        `speaker` is the puppet whose speech the direction is in, or None if it is between speeches.
        """
        business = Business()
        if speaker:
            self._last_doers, self._is_opening = [speaker], False
        for sentence in sentences_of(direction):
            self._effects(sentence, business)
            for clause in clauses_of(sentence, self._names):
                if not (clause.action == "pause" and pause_in(sentence)):
                    self._act(clause, business)
                if not clause.action:
                    self.props.overhear(clause.rest)
                    self._deeds.last_target = [self._deeds.last_target, *self._names.named_in(clause.rest)][-1]
            if self._is_opening:
                self._set_out(sentence, business)
        if speaker and not business.turns and re.match(r"(?i)to\b", direction):
            self._act(Clause((speaker,), "", "face", "to", direction[2:]), business)
        return business

    def _effects(self, sentence: str, business: Business) -> None:
        """Add any pause, change of the lights or fire that a sentence begins with."""
        if seconds := pause_in(sentence):
            business.add([StageCall(ANYONE, "pause", {"duration": f"{seconds:g}"})])
        elif state := lights_in(sentence):
            business.add([StageCall(ANYONE, "lights", {"state": state})])
        elif (fire := _CATCHES_FIRE.match(sentence)) and not re.search(
            r"(?i)\b(?:not|nearly|almost|never|if)\b", fire[1]
        ):
            prop = None if self._names.named_in(fire[1]) else self.props.named_by(fire[1])
            nearest = [self.props.holders.get(prop or "", ""), *self._last_doers]
            holder = next(filter(self.presence.is_on, nearest), None)
            if prop and holder and self.props.set_alight(prop):
                business.add([StageCall(holder, "prop", {"prop_id": prop, "action": "show", "state": BURNING})])

    def _act(self, clause: Clause, business: Business) -> None:
        """Add the calls for one clause, or put what it describes in the scene's opening."""
        doers = self._doers(clause)
        self._last_doers = doers or (
            [] if clause.pronoun == "nobody" and clause.rest[:1].isupper() else self._last_doers
        )
        if clause.action in ("enter", "exit"):
            self._come_or_go(clause, doers, business)
        elif re.match(r"(?i)\s*(?:is |are )?followed by\b", clause.rest) and business.turns:
            if (tool := business.turns[-1][-1].tool) in ("enter", "exit"):
                self._come_or_go(
                    Clause(action="enter" if tool == "enter" else "exit"), self._names.named_in(clause.rest), business
                )
        elif self._is_opening and _ELSEWHERE.search(clause.rest):
            return
        elif clause.action == "pause":
            business.add([StageCall(ANYONE, "pause", {})] if doers else [])
        elif not (self._is_opening and self._place(clause, doers, business)) and clause.action:
            self._do(clause, doers, business)

    def _do(self, clause: Clause, doers: list[str], business: Business) -> None:
        """Add the calls with which some puppets act a clause. One that has not yet been on stage comes on for it."""
        unseen = [doer for doer in doers if not (self.presence.is_on(doer) or self.presence.has_left(doer))]
        arriving = [] if _ELSEWHERE.search(clause.rest) else [doer for doer in unseen if self.presence.enter(doer)]
        present = [doer for doer in doers if self.presence.is_on(doer)]
        if clause.action in ("sit", "sleep", "rise"):  # there is nothing to do for those who are so already
            business.sets_the_stage |= bool(present)
            present = [doer for doer in present if self.presence.postures.get(doer, "rise") != clause.action]
        if len(present) > 1:
            self._deeds.last_target = present[1]
        if len(present) > 1 and clause.action == "hug" and not self._names.named_in(clause.rest):
            calls = [StageCall(present[0], "gesture", {"type": "hug", "to": present[1]})]
        else:
            calls = self._calls_of_all(clause, present)
        for doer in arriving:
            if any(call.who == doer or call.args.get("to") == doer for call in calls):
                business.add([StageCall(doer, "enter", {})])
            else:
                self.presence.forget(doer)
        for call in calls:
            self.presence.note(call)
        if len(present) > 1:
            business.add(calls)
        else:  # any other puppet's call is an answer to the doer's
            for _, turn in groupby(calls, lambda call: call.who):
                business.add(list(turn))

    def _calls_of_all(self, clause: Clause, doers: list[str]) -> list[StageCall]:
        """The calls with which each of some puppets acts a clause. Only the first handles any prop."""
        calls: list[StageCall] = []
        for doer in doers:
            calls += self._deeds.calls_for(clause, doer)
            if any(call.tool == "prop" or call.who != doer for call in calls[-3:] if doer == doers[0]):
                break
        return calls

    def _place(self, clause: Clause, doers: list[str], business: Business) -> bool:
        """Have a clause's doers on stage as the scene opens. Return whether that is all there is to the clause."""
        opening = self.presence.opening
        placed = [doer for doer in doers if self.presence.place(doer) and doer in opening.postures]
        business.sets_the_stage |= bool(placed)
        if not placed or business.turns or len(placed) < len(doers):
            return False
        if clause.action in ("sit", "sleep"):
            opening.postures |= dict.fromkeys(placed, clause.action)
            self.presence.postures |= dict.fromkeys(placed, clause.action)
            return True
        is_held = clause.action == "use" or re.fullmatch(r"(?i)(?:hold|carr|clutch)\w*", clause.verb)
        if is_held and (prop := self.props.named_by(clause.rest, any_noun=clause.action == "produce")):
            opening.holders[prop] = self.props.holders[prop] = placed[0]
            return True
        return clause.action == "rise"  # as in "Ann stands"

    def _set_out(self, sentence: str, business: Business) -> None:
        """Put in the scene's opening any furniture that a sentence describes, and anyone who is beside its doers."""
        before = len(self.presence.opening.furniture)
        for article in re.finditer(r"(?i)\b(?:an?|the|his|her) ", sentence):
            if not re.search(r"(?i)\b(?:no|not|without)\b", sentence[: article.start()]):
                self._deeds.furnish(sentence[article.start() :])
        business.sets_the_stage |= len(self.presence.opening.furniture) > before
        for mention in [] if _ELSEWHERE.search(sentence) else self._names.mentions(sentence):
            if _BESIDE.search(sentence[: mention.start]) and not re.search(r"(?i)phone|call", sentence):
                for puppet in mention.puppets:
                    business.sets_the_stage |= self.presence.place(puppet)

    def _doers(self, clause: Clause) -> list[str]:
        """List the puppets that a clause is about."""
        everyone, last = self.presence.everyone(), self._last_doers
        moves = clause.action in ("enter", "exit")
        if moves and (staying := _STAYING.search(clause.rest)):
            return [puppet for puppet in everyone if puppet not in self._names.named_in(staying[1])]
        if clause.names_follow:
            return self._named_after_verb(clause)
        match clause.pronoun:
            case "":
                return list(dict.fromkeys(clause.named))
            case "all":
                return [
                    puppet for puppet in (everyone if moves else self.presence.awake()) if puppet not in clause.named
                ]
            case "they" if len(last) < 2 and clause.action != "enter":
                return everyone if moves else self.presence.awake()[-2:]
            case "he" | "she":
                likeliest = [*last, self._deeds.last_target, *reversed(self.presence.speakers)]
                return [each for each in likeliest if each and self._names.could_be(each, clause.pronoun)][:1]
        return [] if clause.pronoun == "nobody" else last

    def _named_after_verb(self, clause: Clause) -> list[str]:
        """List the puppets that come or go in a clause such as "Enter Ann" or "Exeunt"."""
        companions = _OBJECT.split(clause.rest)[0]
        named = self._names.named_in(clause.rest.partition("without")[0] if clause.action == "enter" else companions)
        names_a_stranger = companions.strip(" .,") and not _NOT_A_NAME.match(companions)
        if named or names_a_stranger or clause.action == "enter":
            return named
        return self.presence.everyone() if clause.verb.lower() == "exeunt" or " all" in companions else self._last_doers

    def _come_or_go(self, clause: Clause, doers: list[str], business: Business) -> None:
        """Add the entrances or exits of some puppets and of those who go with them, and any prop that is brought on."""
        company = _FOLLOWED.split(_OBJECT.split(clause.rest)[0], 1)[1:]
        company = [clause.rest] if clause.verb.lower().startswith("follow") else company
        puppets = list(dict.fromkeys([*doers, *(self._names.named_in(company[0]) if company and doers else [])]))
        business.sets_the_stage |= bool(puppets)  # if they are already where it says, it is as good as acted
        if "discovered" in clause.verb.lower() and self._is_opening:
            self._place(clause, puppets, business)
            return
        move = self.presence.enter if clause.action == "enter" else self.presence.exit
        moved = [puppet for puppet in puppets if move(puppet)]
        business.add([StageCall(puppet, clause.action or "", {}) for puppet in moved])
        carried = _CARRYING.search(clause.rest)
        if moved and clause.action == "enter" and carried and not self._names.named_in(clause.rest[carried.end() :]):
            is_sure = not carried[0].lower().startswith("with")
            if prop := self.props.named_by(clause.rest[carried.end() :], any_noun=is_sure):
                bearer = [
                    *moved[:1],
                    *(each for each in self._names.named_in(clause.rest[: carried.start()]) if each in moved),
                ]
                business.turns[-1] += Handling(self.props, bearer[-1]).pick_up(prop)
