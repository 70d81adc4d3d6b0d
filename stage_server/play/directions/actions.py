"""The verbs of stage directions that can be acted.

Each action has a list of phrases, parted by commas. A phrase's first word is a verb, which is known in all its present
forms unless it has `=` before it. The longest phrase that fits is the one meant. In a phrase:

    a|b     either word              GO      any verb for travelling     .       the clause must end here
    a?      the word may be absent   HOW     any adverbs, or none        > a b   these words must follow, and are left
    *       any one word             OWN     his, her, a, the and so on  ! a     this word must not follow
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

Action = Literal[
    "enter", "exit", "escort", "stab", "die", "fall", "sleep", "rise", "sit", "kiss", "hug", "bow", "dance", "point",
    "roar", "cower", "jump", "shrug", "nod", "shake-head", "wave", "laugh", "cry", "think", "pause", "face", "climb",
    "push", "bang", "hit", "knock", "throw", "hide", "give", "drop", "produce", "take", "use", "approach", "follow",
    "retreat", "advance", "pace", "lights-off", "lights-on",
]  # fmt: skip
"""Something that a direction can have a puppet do."""

_GO = (
    "go|walk|run|rush|hurry|storm|sweep|stroll|wander|march|dash|stomp|float|drift|roll|head|stagger|creep|sneak|waddle"
    "|scamper|scurry|scuttle|trundle|limp|step|crawl|glide|swim|slink|trudge|fly|stride|shuffle|tiptoe|race|zoom|dart|bolt"
    "|sprint|trot|hop|skip|slither|swoop|stalk|flounce|clank|lumber|saunter|jog|gallop|charge|stumble|strut|bound|barge"
)
_STANDS_FOR = {
    "HOW": r"(?: (?:\w+ly|back|straight|right|over|up|across|down|together))*",
    "OWN": " (?:his|her|its|their|a|an|one|the)",
}
_PHRASES: dict[Action, str] = {
    "enter": """enter, re-enter|reenter, GO|come|burst|pop HOW in ! circles|front|place, GO|come HOW onstage,
        GO|come HOW on stage, GO|come HOW on ., GO|come HOW on > from|with,
        GO|come|burst HOW through the *? door|wall, GO|come out of|from, come back|down|downstairs ! from|to,
        return ., return > with|from, reappear, arrive, land ., land > next|beside|on, appear .,
        appear > at|in|from|with|behind|beside, materialise|materialize, emerge, come running|rushing|flying,
        beam down|in, =discovered, GO|come HOW into the room|shop|office|cafe|classroom""",
    "exit": """exit, =exeunt, GO HOW out|outside|off|offstage|away|upstairs|indoors|home, go ., dive overboard,
        GO HOW in|into the other|next room, GO HOW into the *? house|garden|kitchen|night|music-room, leave .,
        leave HOW ., leave the room|stage|shop|office, leave > with|through|by|in, withdraw ., flee, vanish,
        disappear, depart, beam up|out, GO HOW out of the *? room|door|shop|office|window""",
    "escort": """
        follow|drag|lead|escort|carry|push|wheel|chase|march|pull|usher > *? *? * out|off|away|upstairs|offstage .""",
    "stab": "stab himself|herself|itself",
    "die": """die ! laughing, faint, swoon, collapse, fall|drop down? dead, keel over, pass out, lie|play dead,
        lie > unconscious""",
    "fall": "fall ., fall|topple over|flat|down|backwards, fall to the floor|ground, trip ., trip over, go down > like",
    "sleep": """sleep, fall|lie|sit back|fast? asleep, =asleep, =fast asleep, doze, nap, snore, nod off,
        =has nodded|dozed off, go back? to sleep, power down""",
    "rise": """rise, stand|get|sit|jump|leap|spring back? up, get|jump|leap|spring|scramble|struggle to OWN feet,
        sit bolt? upright, wake up?, awake, stand .""",
    "sit": """sit, =seated, kneel, take a seat, sink|slump|flop|collapse into|onto|on|down, lie down,
        drop|fall to OWN knee|knees, get down on OWN knee|knees""",
    "kiss": "kiss, blow *? a? kiss|kisses",
    "hug": "hug, embrace, cuddle, cling to, throw|put|wrap OWN arm|arms round|around",
    "bow": "bow ! his|her|their, curtsy|curtsey, take a bow",
    "dance": "dance, twirl ! his|her|a|the, waltz, do a *? *? dance|jig",
    "point": "point ! out, indicate, gesture > to|at|toward|towards",
    "roar": "roar, growl, snarl, bellow, howl, bark, hiss",
    "cower": """cower, flinch, cringe, tremble, shiver, shudder, recoil, wince, scream ., hide ., duck .,
        hide|duck > behind|under, cover OWN face|eyes|ears""",
    "jump": "jump|leap|hop|bounce ! in|into|to, jump|hop|bounce up and down, hop|jump about|around, cheer ! up",
    "shrug": "shrug, throw up OWN hands|arms, throw OWN hands|arms up|in",
    "nod": "nod",
    "shake-head": "shake OWN? head|heads, =with a shake of OWN head, facepalm",
    "wave": """wave ., wave HOW ., wave > at|to|goodbye|good-bye|hello, wave OWN hand|hands|arm|arms|paw, beckon,
        salute, raise OWN hand|hands|paw .""",
    "laugh": """laugh, giggle, chuckle, cackle, snigger, snicker, guffaw, crack up, burst out laughing,
        die laughing, burst into laughter, roar|howl with laughter""",
    "cry": """cry ! out, weep, sob, wail, burst into tears, burst out crying, =in tears, break down in tears,
        wipe|brush|dab away? OWN eye|eyes|tear|tears""",
    "think": """think|consider HOW ., think|consider > hard|for|this, think about it, think it over, ponder, muse,
        =thoughtfully, =deep in thought, scratch|stroke OWN head|chin|beard""",
    "pause": "pause, hesitate, freeze, wait ., stop ., stand still ., take a beat|moment",
    "face": """look|stare|glare|glance|gaze|peer|smile|frown|grin|wink HOW at|toward|towards, face, round on,
        exchange a? *? look|looks|glance|glances, turn HOW to|toward|towards|on, turn HOW to face,
        turn HOW to look|stare at""",
    "climb": "climb|clamber|jump|hop|leap|get up? on|onto, climb|clamber|jump|hop|leap|get up? on top of",
    "push": "push, shove, drag, wheel",
    "bang": "bang, slam, thump, pound, rap",
    "hit": """hit, slap, smack, whack, punch, strike, kick, swat, bonk, clobber, wallop, attack, stab, bite,
        tackle, lunge at, throw a punch at?""",
    "knock": "knock over|down|off, knock ! on|at, spill, topple",
    "throw": "throw, toss, hurl, fling, chuck, lob",
    "hide": "hide, pocket, conceal, stash, put away, swallow, devour",
    "give": "hand, give, pass, offer, present, serve, return, slide, thrust, award",
    "drop": "put|set|lay down, drop, put ! on|out|up, place, set, lay, slip, tuck, leave, let go of",
    "produce": """pick|hold|snatch up, pull|take|bring|whip|get|fish|hold out, take off, produce, brandish, wield,
        unveil, unwrap, carry, clutch, grab, snatch, hold, pull, wave, draw""",
    "take": "put on, take, pick, lift, bring, seize, steal, find, fetch, raise, catch, reach out? for, accept",
    "use": """open, read from|out?, eat, drink from?, check, consult, inspect, show, sniff, pour, play, light,
        ring, answer, dial, fold, unfold, polish, fill, swing, aim, examine, use, taste, shake, nibble, munch,
        wipe, arrange, close, stir, sip from?, tap, study, write|type|scribble|look in|on, dig|sweep|write with""",
    "approach": """GO|move|cross|come|advance|edge|sidle HOW to|toward|towards|behind|past, approach, join,
        GO|move|come|edge closer|nearer to""",
    "follow": "follow, chase, GO HOW after",
    "retreat": """step|move|draw|stagger|stumble|start|jump|leap back|away|aside, back away|off, retreat,
        take a step back""",
    "advance": "step|come|move|go forward|downstage, take a step forward, draw|move|come nearer|closer",
    "pace": "pace, cross ., cross the room|stage, GO HOW across|along|about|round|around, GO up and down",
    "lights-off": "switch|turn|flick off|out the light|lights, switch|turn|flick the light|lights off|out",
    "lights-on": "switch|turn|flick on the light|lights, switch|turn|flick the light|lights back? on",
}
_AS_NOUNS: tuple[Action, ...] = ("bow", "nod", "shrug", "wave", "laugh", "roar", "hug")
"""The actions that may also be given as nouns, as in "with a little bow" and "gives Bob a nod"."""


@dataclass(frozen=True)
class Verb:
    """A phrase that has been found in a direction."""

    action: Action
    words: str
    is_bare: bool
    """Whether it is in the form that needs a plural doer, as "sit" does and "sits" does not."""


def verb_at(text: str) -> Verb | None:
    """Find the longest phrase that some words begin with. None if they begin with none."""
    first = re.match(r"[\w-]*(?![\w'\u2019])|", text)
    word = first[0] if first else ""
    fits = [
        (found.end("looked"), Verb(action, text[: found.end()], is_bare))
        for action, is_bare, pattern in _phrases_by_first_word().get(word.lower(), ())
        if (found := re.compile(pattern, re.IGNORECASE).match(text, len(word)))
    ]
    return max(fits, key=lambda fit: fit[0])[1] if fits else None


@cache
def _phrases_by_first_word() -> dict[str, list[tuple[Action, bool, str]]]:
    """For each form of each verb, its phrases: the action, whether the form is bare, and a pattern for what follows."""
    table = defaultdict(list)
    as_nouns = {action: f"=with a *? *? {action}, give *? a *? {action}, let out a *? {action}" for action in _AS_NOUNS}
    for action, phrases in (*_PHRASES.items(), *as_nouns.items()):
        for phrase in phrases.split(","):
            verbs, *rest = phrase.split()
            for verb in verbs.replace("GO", _GO).split("|"):
                for form, is_bare in _forms(verb):
                    table[form].append((action, is_bare, _pattern(" ".join(rest))))
    return table


def _forms(verb: str) -> Iterator[tuple[str, bool]]:
    """Yield each present form of a verb, and whether it is the bare one. Some are misspelt, and never met."""
    if verb.startswith("="):
        yield verb[1:], False
        return
    yield verb, True
    endings = [f"{verb}s", f"{verb}es", f"{verb}ing", f"{verb}{verb[-1]}ing"]
    endings += {"y": [f"{verb[:-1]}ies"], "e": [f"{verb[:-1]}ing", f"{verb[:-2]}ying"]}.get(verb[-1], [])
    yield from ((form, False) for form in endings)


@cache
def _pattern(words: str) -> str:
    """Translate the words of a phrase after its verb into a regex. Its group `looked` ends where they all do."""
    taken, _, following = words.partition(">")
    return f"{_sequence(taken)}(?=(?P<looked>{_sequence(following)}))"


def _sequence(words: str) -> str:
    """Translate some words of a phrase, with any `.` or `!` among them, into a regex."""
    wanted, _, unwanted = words.partition("!")
    pattern = ""
    for word in wanted.split():
        choices = word.removesuffix("?")
        one = _STANDS_FOR.get(choices) or {".": r"(?=\W*$)", "*": r" [\w-]+"}.get(choices) or f" (?:{choices})"
        pattern += rf"(?:{one}(?![\w'\u2019-])){'?' if word.endswith('?') else ''}"
    return pattern + (rf"(?! (?:{unwanted.strip()})\b)" if unwanted else "")
