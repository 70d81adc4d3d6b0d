"""Strip a model's speech of what should not be spoken: Markdown, thoughts, bits of tool calls and speaker labels.

Only a Hermes seat's words are cleaned, and only on their way into the log. What a person, a guest or an understudy
says, and what a log already holds, is never changed.
"""

import html
import json
import re
from contextlib import suppress

from stage_server.log.verbs import EMOTIONS, Arguments, Refusal
from stage_server.play.model import Play
from stage_server.text import printable

_THINKING = re.compile(r"(?s)^.*</(?:think|thinking|reasoning)>|<(?:think|thinking|reasoning)>.*$")
_WHOLE_THOUGHT = re.compile(r"(?s)<(think|thinking|reasoning)>.*?</\1>")
_CALL_TAGS = r"arg_value|arg_key|tool_call|parameter|invoke|function"
_CALL_OPENING = re.compile(r"^\s*<(?:arg_value|parameter\b[^<>]*)>")
_CALL_SCRAPS = re.compile(rf"(?s)(?:</?(?:{_CALL_TAGS})\b[^<>]*>|<\|\w+\|>).*")
_ENTITY = re.compile(r"&(?:[a-z]{2,8}|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
_ESCAPES = re.compile(r'(?:\\u[0-9a-fA-F]{4}|\\["n])+')
_BOLD = re.compile(r"(?<![\w*])(\*{2,3}|__)(?=[^\s*_])([^*\n]+?)(?<=\S)\1(?![\w*])")
_STARRED = re.compile(r"(?<![\w*])([*_])(?=[^\s*_])([^*_\n]+?)(?<=\S)\1(?![\w*])(\.?)")
_ACTION_VERBS = (
    "sighs|gasps|sobs|weeps|cries|laughs|coughs|clears|whispers|mutters|shouts|roars|groans|sniffs|pauses|beat|nods|"
    "shrugs|bows|kneels|falls|dies|collapses|faints|clutches|raises|holds|points|waves|gestures|looks|glares|stares|"
    "turns|steps|leans|draws|stabs|drops|adjusts|trembles|smiles|grins|winks|enters|exits|strikes|takes|throws"
)
_KNOWN_ACTION = re.compile(rf"(?i)(?:\w+ly )?(?:{_ACTION_VERBS})\b")
_LIKELY_ACTION = re.compile(r"(?:[a-z]+ly )?[a-z]+(?:s|ing)\b")
_CUED_EMOTION = re.compile(rf"(?i)^[\[(](?:{'|'.join(EMOTIONS)})[\])]\s*")
_QUOTED = re.compile(r'["\u201c]([^"\u201c\u201d]+)["\u201d]')
_FEW_WORDS = 4
"""A speech wholly in quotation marks keeps them if it has at most this many words, as it may be a real quotation."""


def cleaned_call(play: Play, role: str, tool: str, args: Arguments) -> Arguments:
    """Return a model's arguments with only the spoken words left in `text`. Raises Refusal if none are left."""
    if "text" not in args:
        return args
    text = _without_markdown(printable(_without_wrapping(args["text"])))
    speaker, text = _without_label(play, role, text)
    text = _CUED_EMOTION.sub("", text)
    if (quoted := _QUOTED.fullmatch(text)) and (speaker or len(text.split()) > _FEW_WORDS):
        text = quoted[1].strip()
    if not text or text == "string":  # a small model copies the schema's type
        raise Refusal(f"{tool} needs the words to speak, and nothing else. For an action, use another tool.")
    voice = {"from": speaker} if speaker and tool == "heckle" else {}
    return voice | args | {"text": text}


def _without_wrapping(text: str) -> str:
    """Strip thinking blocks, tool-call tags and a JSON wrapper from a speech, and decode HTML entities and escapes."""
    text = _THINKING.sub("", _WHOLE_THOUGHT.sub("", text))
    text = _CALL_SCRAPS.sub("", _CALL_OPENING.sub("", text)).strip()
    with suppress(ValueError, RecursionError):
        inner = json.loads(text, strict=False)
        if isinstance(inner, dict) and isinstance(inner.get("text"), str):
            text = inner["text"]
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return _ESCAPES.sub(lambda escapes: str(json.loads(f'"{escapes[0]}"')), text)


def _without_markdown(text: str) -> str:
    """Strip Markdown's emphasis marks, drop starred actions such as "*sighs*", and tidy the white space."""
    text = _STARRED.sub(_emphasis_or_nothing, _BOLD.sub(r"\2", text))
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return "\n".join(filter(None, lines))


def _emphasis_or_nothing(starred: re.Match[str]) -> str:
    """Replace starred text with its words if it is an emphasis, and with nothing if it is an action.

    An action, such as "*sighs*", opens with a verb and is no part of a sentence. When in doubt, the words are kept.
    """
    words, stop = starred[2], starred[3]
    before, after = starred.string[: starred.start()], starred.string[starred.end() :].lstrip(" ")
    nothing_before = re.search(r"(^|[.!?\u2026\u2014\n*])\s*$", before) is not None
    nothing_after = bool(stop) or not after or after[0] in "\n*" or after[0].isupper()
    if _KNOWN_ACTION.match(words):
        is_action = nothing_before or (nothing_after and not stop and " " in words)
    else:
        is_action = nothing_before and nothing_after and _LIKELY_ACTION.match(words) is not None
    return "" if is_action else words + stop


def _without_label(play: Play, role: str, text: str) -> tuple[str | None, str]:
    """Split `Pyramus: words` into the puppet's id and the words. The id is None if there is no such label.

    Only the names of the role and of its own puppets count as labels.
    """
    for puppet in play.roles[role].puppets:
        names = "|".join(re.escape(name) for name in (play.puppets[puppet].name, puppet, role))
        if label := re.match(rf"(?i)(?:{names})(?: \([^()]*\))?(?: says| heckles)?:\s*", text):
            return puppet, text[label.end() :]
    return None, text
