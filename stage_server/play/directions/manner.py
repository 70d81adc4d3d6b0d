"""Read from a stage direction how a line is spoken, and whether it calls for a pause or a change of the lights."""

import re

from stage_server.play.model import OFF

_MOODS = {
    "neutral": "calm calmly flat flatly deadpan dry dryly drily evenly blankly mildly matter-of-fact matter-of-factly "
    "monotone politely casually reading",
    "angry": "anger angrily furious furiously indignant indignantly irritably irritated annoyed sharply sternly stern "
    "crossly cross shouting shouts yelling yells screaming resentfully snapping snaps outraged offended hotly "
    "frustrated impatient impatiently fuming seething livid threatening menacing accusing defensive defensively coldly",
    "sad": "grief grieving tragic despair mournful sorrowful sadly mournfully sorrowfully weeping sobbing sobs crying "
    "cries bitterly bitter tearful tearfully hurt heartbroken miserable miserably gloomy gloomily glum glumly wistful "
    "wistfully crushed disappointed dejected deflated upset",
    "afraid": "fear fearful scared nervous anxious timid worried nervously anxiously timidly fearfully frightened "
    "alarmed apologetically apologetic terrified panicking panicked panicky horrified trembling uneasy uneasily "
    "whispering whispers whisper whispered sheepish sheepishly embarrassed flustered stammering desperate "
    "desperately pleading hesitant frantic meekly",
    "happy": "joy joyful excited cheerful delighted eager happily cheerfully laughing laughs smiling smiles brightly "
    "bright gaily joyfully excitedly eagerly grinning grins beaming thrilled pleased relieved amused chuckling "
    "giggling enthusiastic enthusiastically gleeful gleefully hopeful hopefully cheery singing",
    "proud": "grand dramatic confident heroic triumphant pompous proudly grandly haughtily haughty stiffly smug smugly "
    "dramatically confidently triumphantly firmly firm determined boasting solemnly announcing scoffingly smirking",
    "loving": "love tender romantic passionate lovingly tenderly fondly softly soft gently gentle warmly kindly "
    "sweetly dreamily dreamy passionately flirting touched moved",
    "weary": "bored tired sullen reluctant exasperated wearily languidly sighing sighs sigh yawning yawns sarcastic "
    "sarcastically resigned reluctantly exhausted unimpressed groaning groans grumbling sleepy sleepily grudgingly",
    "confused": "puzzled surprised uncertain bewildered astonished amazed baffled shocked stunned startled suspicious "
    "suspiciously incredulous doubtful doubtfully unsure curious frowning gasping gasps disbelieving",
}
"""For each emotion, the other words of a stage direction that call for it."""
_MOOD_OF = {word: mood for mood, words in _MOODS.items() for word in (mood, *words.split())}
_OPENING_WORDS = 5
"""How far into a direction its mood is looked for. Later words are mostly about something else."""
_DENIALS = frozenset({"not", "no", "never", "without", "less", "hardly", "stops", "hiding", "isn", "doesn", "longer"})
_FROM_OFF = re.compile(
    r"(?i)(?:^|[(,;] ?)(?:(?P<over>v\.? ?o\b\.?|voice[ -]?over)|o\.? ?[sc]\b\.?"
    r"|(?:(?:\w+ing )?from )?(?:off(?:[ -]?(?:stage|screen"
    r"|camera))?|within|outside|the wings|(?:the )?(?:next|other) room)(?=\W*$|[,;)])"
    r"|over (?:the )?(?:tele)?phone|(?:on|over|through) (?:the )?(?:intercom|radio|tannoy|loudspeaker|pa)\b)"
)
_SILENCE = (
    r"(?:(?:there is|there's|then|after|another|an?|very|long|short|brief|slight|small|awkward|stunned|dead|total"
    r"|uncomfortable|dramatic|pregnant|tense|terrible|longer|heavy|horrified|moment's|moment of|and),? )*"
    r"(?:pause|beat|silence)(?: (?:falls|follows))?"
)
_PAUSE = re.compile(rf"(?i){_SILENCE}(?=$|,| (?:while|as|then|and)\b)")
_IN_A_LINE = re.compile(rf"(?i)[(\[]({_SILENCE}|pauses|laughs|sighs|shrugs|nods|cries|sobs)\.?[)\]]")
_LIGHTS = {
    "off": re.compile(
        r"(?i)(?:(?:slow|quick|sudden|snap|suddenly|then|a|and),? )*(?:black[ -]?out"
        r"|(?:fade|cut|smash cut|snap) to black|darkness(?: falls)?"
        r"|(?:all )?(?:the )?(?:lights?|stage|room"
        r"|everything) (?:\w+ly )?(?:(?:go(?:es)?|snaps?|fades?|flickers?|cuts?) )?"
        r"(?:out|off|down|dark|(?:to )?black)|(?:the )?lights (?:fade|fail))(?=$|,| and\b)"
    ),
    "on": re.compile(
        r"(?i)(?:(?:suddenly|then|and),? )*(?:the )?lights? (?:\w+ly )?(?:(?:comes?|go(?:es)?|snaps?|fades?"
        r"|flickers?) )?(?:back )?"
        r"(?:up|on|back|returns?)\b"
    ),
}
_SECONDS = {"beat": 0.8, "pause": 1.2, "silence": 1.8}
_LONG, _SHORT = 2.0, 0.6
"""How many times its usual length a long pause is, and a short one."""


def manner_in(direction: str) -> dict[str, str]:
    """Read from a stage direction within a speech how the next words are spoken.

    "aside" gives `{"tool": "aside"}`, "angrily" gives `{"emotion": "angry"}`, and "O.S." gives `{"where": "off"}`. The
    result is empty if the direction does not say.
    """
    words = re.findall(r"[^\W\d]+(?:-[^\W\d]+)*", direction.lower())
    opening = " ".join(words)
    if re.match(r"aside\b|to (?:him|her|it|them)sel|under (?:his|her|its) breath|mutter|sotto", opening):
        return {"tool": "aside"}
    if re.match(r"to (the )?(audience|camera)\b", opening):
        return {"tool": "narrate"}
    manner = {"where": OFF} if len(words) <= _OPENING_WORDS and _FROM_OFF.search(direction) else {}
    for word in words[:_OPENING_WORDS]:
        if word in _DENIALS:
            break
        if word in _MOOD_OF:
            return manner | {"emotion": _MOOD_OF[word]}
    return manner


def is_voice_over(direction: str) -> bool:
    """Whether a direction says that a voice is laid over the scene, so that its speaker may be in sight."""
    return any(found["over"] for found in _FROM_OFF.finditer(direction))


def pause_in(sentence: str) -> float | None:
    """The seconds of the pause that a sentence of a direction begins by calling for, as "Long pause" does, or None."""
    found = _PAUSE.match(sentence)
    if not found:
        return None
    words = found[0].lower()
    seconds = next(seconds for noun, seconds in reversed(_SECONDS.items()) if noun in words)
    return round(
        seconds * (_LONG if "long" in words else _SHORT if re.search("short|brief|slight|small", words) else 1), 1
    )


def lights_in(sentence: str) -> str | None:
    """Whether a sentence of a direction begins by putting the lights `off` or `on`. None if it does neither."""
    return next((state for state, pattern in _LIGHTS.items() if pattern.match(sentence)), None)


def is_blackout(transition: str) -> bool:
    """Whether a screenplay's transition, such as "FADE TO BLACK.", puts the lights out."""
    return lights_in(transition.strip(" \t<>.:")) == "off"


def split_line(line: str) -> list[tuple[str, str]]:
    """Split a spoken line at any "(beat)" or "(laughs)" in it, into pairs: the words, and the direction after them.

    Any other words in brackets are left to be spoken.
    """
    pieces = [*(piece.strip() for piece in _IN_A_LINE.split(line)), ""]
    return list(zip(pieces[::2], pieces[1::2], strict=True))
