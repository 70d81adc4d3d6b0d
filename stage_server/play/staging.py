"""Work out entrances, exits and gestures from stage directions that are written in ordinary words."""

import re
from collections.abc import Iterator

from stage_server.play.model import COURT, Puppet
from stage_server.play.script import StageCall

MOST_ON_STAGE = 6
"""How many puppets can be on stage at once. When one more must speak, whoever has been silent longest exits."""

_BUSINESS = {
    "enter": r"(?:re-?)?enter(?:s|ing)?"
    r"|(?:comes?|coming|rush(?:es)?|runs?|bursts?) (?:in|back|on|down(?:stairs)?)\b(?! from)"
    r"|comes? in|returns|reappears?|appears?(?! to)|arrives?|(?:is|are) discovered",
    "exit": r"exits?|exeunt|(?:go(?:es|ing)?|runs?|rush(?:es)?|walks?|storms?|sweeps?|hurries) "
    r"(?:out(?:side)?|off|away|upstairs|indoors|into the (?:\w+ )?(?:house|room|garden|kitchen))"
    r"|leaves?(?= the (?:room|stage)|\W*$)|withdraws?(?=\W*$)",
    "die": r"dies|faints|swoons|collapses|(?:falls?|drops?) (?:down )?dead|(?<=they )die|(?<=both )die",
    "stab": r"stabs (?:him|her)self",
    "kiss": r"kiss(?:es|ing)?",
    "bow": r"bows|bowing|curts(?:ies|eys)|(?<=they )bow",
    "dance": r"dances|(?<=they )dance",
    "point": r"points|pointing",
    "roar": r"roars",
}
"""For each action (an entrance, an exit or a gesture), a pattern for the words of a direction that call for it."""
_VERB = re.compile("|".join(rf"\b(?P<{name}>{words})\b" for name, words in _BUSINESS.items()), re.IGNORECASE)
_NOT_DONE = re.compile(r"(?i)\b(not|never|as if|as though|about|starts?|tries|makes|to|would|will|before)( to)? $")
"""Words before a verb which show that it does not happen, as in "starts to go out"."""
_NO_SUBJECT = re.compile(r"(?i)\W*(see|look|turn|take|goe|cross|approach|greet|hand|give|follow|watch)(s|es|ing)\b")
"""The opening of a clause with no subject, as in "Sees Jack", where the name is not that of the doer."""
_OBJECT = re.compile(r"(?i)\b(?:pursuing|following|leaving|to|at|towards?|after)\b(?! (?:one|an)\w* door)")
"""A word after a verb, beyond which names are not those of the doers, as in "Exit Ann, pursuing Bob"."""
_NOT_A_NAME = re.compile(r"\s*(,|all\b|omnes|\w+ly\b|\w+ing\b|with|left|right)")
"""What may follow "Exit" or "Enter" without being somebody's name."""
_MOODS = {
    "angry": "angrily furiously indignantly irritably sharply sternly crossly shouting resentfully",
    "sad": "sadly mournfully sorrowfully weeping sobbing bitterly",
    "afraid": "nervously anxiously timidly fearfully frightened alarmed apologetically",
    "happy": "happily cheerfully laughing smiling brightly gaily joyfully",
    "proud": "proudly grandly haughtily stiffly",
    "loving": "lovingly tenderly fondly softly",
    "weary": "wearily languidly sighing yawning",
    "confused": "puzzled bewildered surprised astonished amazed",
}
"""For each emotion, the words of a stage direction that call for it."""


def manner_in(direction: str) -> dict[str, str]:
    """Read from a stage direction within a speech how the next words are spoken.

    "aside" gives `{"tool": "aside"}`, and "angrily" gives `{"emotion": "angry"}`. The result is empty if the direction
    does not say.
    """
    words = re.findall(r"[^\W\d]+", direction.lower())
    if words[:1] == ["aside"] or words[:2] in (["to", "himself"], ["to", "herself"]):
        return {"tool": "aside"}
    if re.match(r"to (the )?audience\b", " ".join(words)):
        return {"tool": "narrate"}
    mood = next((mood for mood, names in _MOODS.items() if set(words[:4]) & {mood, *names.split()}), None)
    if mood:
        return {"emotion": mood}
    if len(words) == 1 and not _VERB.match(words[0]):
        return {"emotion": words[0]}
    return {}


class Staging:
    """Turns stage directions into entrances, exits and gestures, and tracks who is on stage as the script is read."""

    def __init__(self, role_of: dict[str, str], puppets: dict[str, Puppet]) -> None:
        self._role_of = {puppet: role for puppet, role in role_of.items() if role != COURT}
        self._women = {puppet for puppet in self._role_of if "woman" in puppets[puppet].look}
        self._on_stage: dict[str, str] = {}
        """The puppet that each role has on stage, the longest silent first."""
        self._placed_by_note: set[str] = set()
        """The roles that entered by a `[[note]]` in the script. They are never sent off just to make room."""
        self._speaker = ""
        self._names = {tuple(puppet.split("-")): puppet for puppet in self._role_of}
        self._names |= {tuple(re.findall(r"\w+", puppets[puppet].name.lower())): puppet for puppet in self._role_of}

    def someone_else(self) -> str:
        """Choose the puppet that speaks a line given to ALL or BOTH, avoiding the last speaker if possible."""
        others = [puppet for puppet in [*reversed(self._on_stage.values()), *self._role_of] if puppet != self._speaker]
        return others[0] if others else self._speaker

    def make_room_for(self, puppet: str) -> list[StageCall]:
        """Record that a puppet speaks, which puts it on stage. If the stage is full, return another puppet's exit."""
        role = self._role_of.get(puppet)
        if role is None:
            return []
        free = [other for other in self._on_stage if other not in self._placed_by_note]
        calls = []
        if role not in self._on_stage and len(free) >= MOST_ON_STAGE:
            calls.append(StageCall(self._on_stage.pop(free[0]), "exit", {}))
        self._on_stage.pop(role, None)
        self._on_stage[role] = self._speaker = puppet
        return calls

    def follow_note(self, puppet: str, tool: str) -> None:
        """Update who is on stage after a tool call that the author spelt out in a `[[note]]` in the script."""
        role = self._role_of.get(puppet)
        if not role:
            return
        if tool == "exit":
            self._on_stage.pop(role, None)
        elif tool == "enter":
            self._placed_by_note.add(role)
            self._on_stage[role] = puppet
        else:
            self._on_stage.setdefault(role, puppet)

    def end_scene(self, *, cleared: bool) -> list[StageCall]:
        """End a scene, and return an exit for each puppet on stage that did not enter by a `[[note]]` in the script.

        `cleared` means that the curtain will take everyone off, so no exits are returned.
        """
        going = [role for role in self._on_stage if cleared or role not in self._placed_by_note]
        calls = [StageCall(self._on_stage.pop(role), "exit", {}) for role in going]
        self._speaker = ""
        return [] if cleared else calls

    def business_in(self, direction: str, speaker: str | None) -> list[StageCall]:
        """Return the entrances, exits and gestures that a stage direction describes, and update who is on stage.

        `speaker` is the puppet whose speech the direction is in, or None if it is between speeches.
        """
        calls: list[StageCall] = []
        text = re.sub(r"(?i)\b(mrs?|ms|dr|st|rev)\.", r"\1", direction)
        subjects = [speaker or self._speaker]
        for clause in re.split(r"[.!?;\u2014]+\s*(?=\w)|--", text):
            verbs = list(_VERB.finditer(clause))
            for index, verb in enumerate(verbs):
                start = verbs[index - 1].end() if index else 0
                end = verbs[index + 1].start() if index + 1 < len(verbs) else len(clause)
                before, after = clause[start : verb.start()], clause[verb.end() : end]
                if not _NOT_DONE.search(before):
                    subjects = self._subjects(verb, before, after, subjects)
                    calls += self._perform(verb.lastgroup or "", subjects)
            if not verbs:
                subjects = self._puppets_named(clause)[:1] or subjects
        return calls

    def _subjects(self, verb: re.Match[str], before: str, after: str, last: list[str]) -> list[str]:
        """List the puppets that do an action in a stage direction, judging by the words on each side of its verb.

        `last` is the puppets that the direction was last about, for whom "he", "they" or a missing subject may stand.
        """
        everyone = list(self._on_stage.values())
        word = verb[0].lower()
        if staying := re.search(r"(?i)\b(all but|all except|except|manet|manent)\b(.*)", f"{before} {after}"):
            return [puppet for puppet in everyone if puppet not in self._puppets_named(staying[2])]
        moves = verb.lastgroup in ("enter", "exit")
        companions = _OBJECT.split(after)[0]
        if re.fullmatch(r"(re-?)?enter|exit|exeunt", word) and not self._puppets_named(before):
            named = self._puppets_named(after if verb.lastgroup == "enter" else companions)
            names_a_stranger = companions.strip(" .,") and not _NOT_A_NAME.match(companions)
            if named or names_a_stranger:
                return named
            if word == "exeunt":
                return everyone
            return last if word == "exit" else []
        along = []
        if moves:
            along = self._puppets_named(re.sub(r"(?i)^.*?\b(followed by|with)\b|.*", "", companions, count=1))
        if _NO_SUBJECT.match(before):
            return last + along  # as in "Sees Jack, and bows"
        if named := self._puppets_named(re.split(r"(?i)\b(?:as|while|when|then)\b", before)[-1]):
            return (named if moves or " and " in before else named[:1]) + along
        if re.search(r"(?i)\b(they|all|both|everyone)\b", before):
            if len(last) > 1 or verb.lastgroup == "enter":
                return last
            return everyone if moves else everyone[-2:]
        return last + along if re.fullmatch(r"(?i)\W*((s?he|and|then|\w+ly|\w+s|\w+ing)\b.*)?", before) else []

    def _puppets_named(self, text: str) -> list[str]:
        """List the puppets that the text names.

        Names are capitalised, and the longest wins: Mrs Hale is not Hale. "Hale's coat" names nobody.
        """
        words = re.findall(r"\w+(?:['\u2019]\w+)?", text)
        found = []
        at = 0
        while at < len(words):
            spans = (tuple(word.lower() for word in words[at : at + length]) for length in range(5, 0, -1))
            name = next((span for span in spans if span in self._names), None)
            if name and not words[at].islower():
                found.append(self._names[name])
            elif words[at].lower() in ("men", "women", "ladies") and at and words[at - 1].lower() in ("the", "two"):
                group = [puppet for puppet in self._role_of if (puppet in self._women) == (words[at].lower() != "men")]
                if len(group) <= MOST_ON_STAGE // 2:
                    found += group
            at += len(name) if name else 1
        return list(dict.fromkeys(found))

    def _perform(self, business: str, puppets: list[str]) -> Iterator[StageCall]:
        """Yield a tool call for each puppet that can do the action `business`, and update who is on stage.

        To enter, a puppet's role must be off stage and there must be room. To exit or gesture, it must be on stage.
        """
        for puppet in puppets:
            role = self._role_of.get(puppet, "")
            if business == "enter" and role and role not in self._on_stage and len(self._on_stage) < MOST_ON_STAGE:
                self._on_stage[role] = puppet
                yield StageCall(puppet, "enter", {})
            elif business == "exit" and self._on_stage.get(role) == puppet:
                yield StageCall(self._on_stage.pop(role), "exit", {})
            elif business not in ("enter", "exit") and self._on_stage.get(role) == puppet:
                yield StageCall(puppet, "gesture", {"type": business})
