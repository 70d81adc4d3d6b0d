"""Turn one clause of a stage direction into the tool calls with which one puppet on stage acts it."""

import re
from dataclasses import replace

from stage_server.play.directions.clauses import Clause
from stage_server.play.directions.handling import Handling
from stage_server.play.directions.names import Names
from stage_server.play.directions.openings import OpeningReader
from stage_server.play.directions.presence import Presence
from stage_server.play.directions.props import Props
from stage_server.play.script import StageCall

_PLAIN_GESTURES = ("stab", "die", "sleep", "rise", "cower", "jump", "shrug", "shake-head", "cry", "think")
_AIMED_GESTURES = ("bow", "dance", "point", "roar", "nod", "wave", "laugh")
"""The gestures that may be made at, to or with somebody."""
_AT = re.compile(r"(?i)\b(?:at|to|towards?|with)\s+")
_WITH = re.compile(r"(?i)\bwith\s+")
_OTHER = re.compile(
    r"(?i)\s*(?:(him|her)(?=\W*$| (?:an?|the|his|her|with|on|in|to|over|\w+ly)\b)|each other|one another)"
)
_FIXTURES = re.compile(
    r"(?i)\s*(?:the|a|his|her|its) (?!sound|next|point|rescue|conclusion|top of)(?:[\w-]+ ){0,2}?([\w-]+)"
)
_FIXTURE_PLACES = ("90", "10", "70", "30")
"""The x given in turn to each place that a scene's directions mention and that is not drawn, such as a window."""
_SIDES = {"left": "15", "right": "85", "centre": "50", "center": "50", "middle": "50"}


class Deeds:
    """Acts the clauses of one scene that are neither entrances nor exits."""

    def __init__(self, names: Names, presence: Presence, props: Props, opening: OpeningReader) -> None:
        self._names, self._presence, self._props, self._opening = names, presence, props, opening
        self._fixtures: dict[str, str] = {}
        self._crossed: dict[str, str] = {}
        """The side to which each puppet last crossed the stage."""
        self.last_target = ""
        """Whom something was last done to, which is the likeliest "him" or "her"."""

    def calls_of_all(self, clause: Clause, doers: list[str]) -> list[StageCall]:
        """The calls with which each of some puppets acts a clause. Only the first handles or pushes anything."""
        if len(doers) > 1 and clause.action == "hug" and not self._names.named_in(clause.rest):
            pairs = zip(doers[::2], [*doers[1::2], doers[-2]], strict=False)
            return [_gesture(doer, "hug", other) for doer, other in pairs]
        calls: list[StageCall] = []
        for doer in doers:
            self.last_target = next((other for other in doers if other != doer), self.last_target)
            calls += self._calls_for(clause, doer)
            if doer == doers[0] and any(call.tool == "prop" or call.who != doer for call in calls):
                break
        return calls

    def _calls_for(self, clause: Clause, doer: str) -> list[StageCall]:
        """The calls with which `doer` acts a clause. Empty if what it says cannot be shown."""
        action, rest = clause.action, clause.rest
        if action in _PLAIN_GESTURES:
            return [_gesture(doer, action)] * (2 if clause.verb.endswith("up and down") else 1)
        if action in _AIMED_GESTURES:
            named = self.someone(rest, doer)[0] if clause.verb.startswith("indicat") else None
            return [_gesture(doer, action, named or self._aimed_at(rest, doer))]
        match action:
            case "fall":
                return [_gesture(doer, "die"), _gesture(doer, "rise")]
            case "sit":
                self._opening.furnish(re.sub(r"(?i)^.*?\b(?:on|in|into|at|behind)\s+", "", rest))
                return [_gesture(doer, "sit")]
            case "kiss" | "hug":
                return self._touch(clause, doer, action)
            case "hit" | "bang" | "push":
                return self._strike(clause, doer)
            case "give" | "throw":
                return self._send(clause, doer)
            case "drop" if re.search(r"(?i)\bto ", rest) and self._aimed_at(rest, doer):  # as in "slips it to Bob"
                return self._send(clause, doer)
            case "face":
                return self._look(
                    replace(clause, rest=" each other") if clause.verb.startswith("exchang") else clause, doer
                )
            case "approach" | "follow" | "climb":
                walk = self._walk_to(rest, doer)
                return [*walk, _gesture(doer, "jump")] if action == "climb" else walk
            case "retreat" | "advance":
                return [StageCall(doer, "move", {"to": "back" if action == "retreat" else "front"})]
            case "pace":
                return [self._cross(doer)]
        if self.someone(rest, doer)[0]:  # one puppet cannot carry another
            return self._strike(clause, doer) if action == "knock" else []
        return Handling(self._props, doer).calls_for(clause)

    def someone(self, words: str, doer: str) -> tuple[str | None, str]:
        """Find the other puppet on stage that some words begin by naming, if any, and the words after its name."""
        words = words.strip()
        mention = next((mention for mention in self._names.mentions(words) if mention.start == 0), None)
        if mention:
            candidates, end = list(mention.puppets), mention.end
        elif pronoun := _OTHER.match(words):
            others = [each for each in (*reversed(self._presence.speakers), *self._presence.everyone()) if each != doer]
            last = [self.last_target] if self.last_target != doer and self._presence.is_on(self.last_target) else []
            meant = self._names.meant_by((pronoun[1] or "").lower(), last, list(filter(self._presence.is_on, others)))
            candidates = [meant] if meant else []
            end = pronoun.end()
        else:
            return None, words
        found = next((each for each in candidates if each != doer and self._presence.is_on(each)), None)
        if found:
            self._presence.rely_on(found)
            self.last_target = found
        return found, words[end:]

    def _aimed_at(self, words: str, doer: str) -> str | None:
        """Find the puppet that follows "at", "to" or "with" in some words."""
        return next(filter(None, (self.someone(words[at.end() :], doer)[0] for at in _AT.finditer(words))), None)

    def _touch(self, clause: Clause, doer: str, gesture: str) -> list[StageCall]:
        """A kiss or a hug. One that is given to a thing, or to someone who is not there, goes to nobody else."""
        target = self.someone(clause.rest, doer)[0] or self.someone(clause.verb.partition(" ")[2], doer)[0]
        if clause.verb.startswith("blow") or (gesture == "kiss" and not target):
            return [_gesture(doer, gesture)]
        is_mutual = not re.match(r"\s*(?!\w+ly\b|in\b|for\b|again\b)\w", clause.rest)
        return (
            [_gesture(doer, gesture, target)] if target or is_mutual else Handling(self._props, doer).calls_for(clause)
        )

    def _strike(self, clause: Clause, doer: str) -> list[StageCall]:
        """A blow at a puppet or a thing, with any prop that it is struck with. Or one puppet pushing another along."""
        target, after = self.someone(clause.rest, doer)
        if target and clause.action == "push" and (to := _AT.search(after)):
            return [StageCall(doer, "move", {"to": target}), *self._pushed(after[to.end() :], target, doer)]
        club = _WITH.search(clause.rest)
        words = clause.rest[club.end() :] if club else clause.rest if clause.action == "bang" else ""
        prop = self._props.named_by(words, any_noun=bool(club), doer=doer) if words else None
        if not (target or clause.action == "bang" or self._props.furniture_named_by(clause.rest)):
            return []
        blow = _gesture(doer, "hit", target)
        return Handling(self._props, doer).wield(prop, blow) if prop else [blow]

    def _pushed(self, destination: str, target: str, doer: str) -> list[StageCall]:
        """The calls with which a puppet goes where it is pushed, and its pusher follows."""
        walk = self._walk_to(destination, target)
        return [*walk, StageCall(doer, "move", {"to": target})] if walk else [_gesture(doer, "hit", target)]

    def _send(self, clause: Clause, doer: str) -> list[StageCall]:
        """Give or throw a prop, in either order: "Bob a letter", or "a letter to Bob"."""
        hands = Handling(self._props, doer)
        receiver, after = self.someone(clause.rest, doer)
        receiver = receiver or self._aimed_at(after, doer)
        prop = self._props.named_by(after, any_noun=bool(receiver) or clause.action == "throw", doer=doer)
        if not prop or (clause.action == "throw" and re.match(r"\s*(?:back|open|on|off)\b", after)):
            return []
        if clause.action == "throw":
            return hands.throw(prop, {"to": receiver} if receiver else {})
        if not receiver and re.search(r"(?i)\b(?:over|back)\W*$|^\s*(?:over|back)\b", after):
            receiver = self.someone("each other", doer)[0]
        if receiver and not clause.verb.startswith("offer"):  # an offer may be refused
            return hands.give(prop, receiver)
        return hands.pick_up(prop)

    def _look(self, clause: Clause, doer: str) -> list[StageCall]:
        """Turn to a puppet, or hold up a prop that is already in the hand."""
        if target := self.someone(clause.rest, doer)[0]:
            return [StageCall(doer, "face", {"to": target})]
        is_own = re.match(r"(?i)\s*(?:his|her|its) ", clause.rest)
        return Handling(self._props, doer).calls_for(clause) if is_own else []

    def _cross(self, doer: str) -> StageCall:
        """Cross to the other side from where the puppet last crossed to, or else from where it opened the scene."""
        standing = self._presence.opening.cast().get(doer)
        side = self._crossed.get(doer) or ("right" if standing and standing.x > 50 else "left")
        self._crossed[doer] = "left" if side == "right" else "right"
        return StageCall(doer, "move", {"to": self._crossed[doer]})

    def _walk_to(self, words: str, doer: str) -> list[StageCall]:
        """Walk to the puppet, furniture or place that some words begin by naming."""
        if target := self.someone(words, doer)[0]:
            return [StageCall(doer, "move", {"to": target})]
        if (x := self._opening.furnish(words)) is not None:
            return [StageCall(doer, "move", {"x": f"{x:g}"})]
        if side := re.match(r"(?i)\s*(?:the |stage )?(left|right|centre|center|middle)\b", words):
            return [StageCall(doer, "move", {"x": _SIDES[side[1].lower()]})]
        fixture = _FIXTURES.match(words)
        if not fixture or self._names.named_in(words[: fixture.end()]):
            return []
        place = _FIXTURE_PLACES[len(self._fixtures) % len(_FIXTURE_PLACES)]
        return [StageCall(doer, "move", {"x": self._fixtures.setdefault(fixture[1].lower(), place)})]


def _gesture(doer: str, kind: str, target: str | None = None) -> StageCall:
    return StageCall(doer, "gesture", {"type": kind, **({"to": target} if target else {})})
