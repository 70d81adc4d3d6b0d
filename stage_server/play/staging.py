"""Business from ordinary directions: who comes, who goes, who dies. It keeps its own note of who is on stage."""

import re
from collections.abc import Iterator

from stage_server.play.model import COURT, Puppet
from stage_server.play.script import Call

CROWD = 6
"""As many as can be seen at once. When one more must speak, whoever has been silent longest goes."""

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
_VERB = re.compile("|".join(rf"\b(?P<{name}>{words})\b" for name, words in _BUSINESS.items()), re.IGNORECASE)
_UNDONE = re.compile(r"(?i)\b(not|never|as if|as though|about|starts?|tries|makes|to|would|will|before)( to)? $")
_NO_SUBJECT = re.compile(r"(?i)\W*(see|look|turn|take|goe|cross|approach|greet|hand|give|follow|watch)(s|es|ing)\b")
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


def manner_in(direction: str) -> dict[str, str]:
    """How a direction within a speech says that the next words are spoken."""
    words = re.findall(r"[^\W\d]+", direction.lower())
    if words[:1] == ["aside"] or words[:2] in (["to", "himself"], ["to", "herself"]):
        return {"tool": "aside"}
    if re.match(r"to (the )?audience\b", " ".join(words)):
        return {"tool": "narrate"}
    mood = next((mood for mood, names in _MOODS.items() if set(words[:4]) & {mood, *names.split()}), None)
    return {"emotion": mood or words[0]} if mood or (len(words) == 1 and not _VERB.match(words[0])) else {}


class Staging:
    def __init__(self, role_of: dict[str, str], puppets: dict[str, Puppet]) -> None:
        self._role_of = {puppet: role for puppet, role in role_of.items() if role != COURT}
        self._women = {puppet for puppet in self._role_of if "woman" in puppets[puppet].look}
        self._on: dict[str, str] = {}
        """Role to puppet, the longest silent first."""
        self._placed: set[str] = set()
        """Roles that a note brought on. Their comings and goings are the author's."""
        self._speaker = ""
        self._names = {words: puppet for puppet in self._role_of if len(words := tuple(puppet.split("-"))) > 0}
        self._names |= {tuple(re.findall(r"\w+", puppets[puppet].name.lower())): puppet for puppet in self._role_of}

    def someone_else(self) -> str:
        """To speak for all."""
        others = [puppet for puppet in [*reversed(self._on.values()), *self._role_of] if puppet != self._speaker]
        return others[0] if others else self._speaker

    def speaks(self, puppet: str) -> list[Call]:
        """What must happen first. Speaking itself brings a puppet on."""
        if (role := self._role_of.get(puppet)) is None:
            return []
        free = [other for other in self._on if other not in self._placed]
        calls = [Call(self._on.pop(free[0]), "exit", {})] if role not in self._on and len(free) >= CROWD else []
        self._on.pop(role, None)
        self._on[role] = self._speaker = puppet
        return calls

    def noted(self, puppet: str, tool: str) -> None:
        if (role := self._role_of.get(puppet)) and tool == "exit":
            self._on.pop(role, None)
        elif role:
            self._placed |= {role} if tool == "enter" else set()
            self._on[role] = puppet if tool == "enter" else self._on.get(role, puppet)

    def end_scene(self, *, cleared: bool) -> list[Call]:
        """Those whom no note placed go off, unless the curtain is about to do it for them."""
        going = [role for role in self._on if cleared or role not in self._placed]
        calls = [Call(self._on.pop(role), "exit", {}) for role in going]
        self._speaker = ""
        return [] if cleared else calls

    def read(self, direction: str, speaker: str | None) -> list[Call]:
        """`speaker` is whose speech it stands in."""
        calls: list[Call] = []
        text = re.sub(r"(?i)\b(mrs?|ms|dr|st|rev)\.", r"\1", direction)
        subjects = [speaker or self._speaker]
        for clause in re.split(r"[.!?;\u2014]+\s*(?=\w)|--", text):
            verbs = list(_VERB.finditer(clause))
            for index, verb in enumerate(verbs):
                before = clause[verbs[index - 1].end() if index else 0 : verb.start()]
                after = clause[verb.end() : verbs[index + 1].start() if index + 1 < len(verbs) else None]
                if not _UNDONE.search(before):
                    subjects = self._who(verb, before, after, subjects)
                    calls += self._do(verb.lastgroup or "", subjects)
            subjects = subjects if verbs else self._named(clause)[:1] or subjects
        return calls

    def _who(self, verb: re.Match[str], before: str, after: str, last: list[str]) -> list[str]:
        everyone, word = list(self._on.values()), verb[0].lower()
        if staying := re.search(r"(?i)\b(all but|all except|except|manet|manent)\b(.*)", f"{before} {after}"):
            return [puppet for puppet in everyone if puppet not in self._named(staying[2])]
        moves = verb.lastgroup in ("enter", "exit")
        company = re.split(
            r"(?i)\b(?:pursuing|following|leaving|to|at|towards?|after)\b(?! (?:one|an)\w* door)", after
        )[0]
        if re.fullmatch(r"(re-?)?enter|exit|exeunt", word) and not self._named(before):
            named = self._named(after if verb.lastgroup == "enter" else company)
            if named or (
                company.strip(" .,") and not re.match(r"\s*(,|all\b|omnes|\w+ly\b|\w+ing\b|with|left|right)", company)
            ):
                return named
            return everyone if word == "exeunt" else last * (word == "exit")
        along = self._named(re.sub(r"(?i)^.*?\b(followed by|with)\b|.*", "", company, count=1)) if moves else []
        if _NO_SUBJECT.match(before):
            return last + along  # as in "Sees Jack, and bows"
        if named := self._named(re.split(r"(?i)\b(?:as|while|when|then)\b", before)[-1]):
            return (named if moves or " and " in before else named[:1]) + along
        if re.search(r"(?i)\b(they|all|both|everyone)\b", before):
            return last if len(last) > 1 or verb.lastgroup == "enter" else everyone[-2:] if not moves else everyone
        return last + along if re.fullmatch(r"(?i)\W*((s?he|and|then|\w+ly|\w+s|\w+ing)\b.*)?", before) else []

    def _named(self, text: str) -> list[str]:
        """Names are capitalised, and the longest wins: Mrs Hale is not Hale. "Hale's coat" names nobody."""
        words, found, at = re.findall(r"\w+(?:['\u2019]\w+)?", text), [], 0
        while at < len(words):
            spans = (tuple(word.lower() for word in words[at : at + length]) for length in range(5, 0, -1))
            name = next((span for span in spans if span in self._names), None)
            if name and not words[at].islower():
                found.append(self._names[name])
            elif words[at].lower() in ("men", "women", "ladies") and at and words[at - 1].lower() in ("the", "two"):
                group = [puppet for puppet in self._role_of if (puppet in self._women) == (words[at].lower() != "men")]
                found += group if len(group) <= CROWD // 2 else []
            at += len(name or "x")
        return list(dict.fromkeys(found))

    def _do(self, business: str, puppets: list[str]) -> Iterator[Call]:
        for puppet in puppets:
            role = self._role_of.get(puppet, "")
            if business == "enter" and role and role not in self._on and len(self._on) < CROWD:
                self._on[role] = puppet
                yield Call(puppet, "enter", {})
            elif business == "exit" and self._on.get(role) == puppet:
                yield Call(self._on.pop(role), "exit", {})
            elif business not in ("enter", "exit") and self._on.get(role) == puppet:
                yield Call(puppet, "gesture", {"type": business})
