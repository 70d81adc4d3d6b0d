"""Shape the request that Hermes has built into the one that is sent.

Hermes speaks three formats: chat completions, Anthropic's messages and OpenAI's responses. Its boilerplate is taken
out of all three. A request to OpenRouter is built afresh, since Hermes would choose its settings by the host's name.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Request = dict[str, Any]

HERMES_PREFIX = "mcp__stage__"
"""Hermes shows the stage's tools under this prefix."""

_NOTICE = re.compile(r"(?s)^<untrusted_tool_result [^\n]*\n[^\n]*\n\n(.*)\n</untrusted_tool_result>")
_SKILLS = re.compile(r"(?s)<available_skills>.*?</available_skills>")
_MEMORY = re.compile(r"(?s)(\u2550{8,}\n.*)\n\nConversation started:")
_MARKER = {"cache_control": {"type": "ephemeral"}}
_REASONING_KEYS = ("reasoning", "reasoning_effort", "think")


@dataclass(frozen=True)
class Context:
    """An actor's one message: blocks that will open its next call too, and so can be cached, and then the rest."""

    lasting: list[str]
    passing: str


def shape(request: Request, model: dict[str, Any], *, soul: str, home: str, context: Context | None) -> Request:
    """The request without Hermes's boilerplate or the user's paths. A `context` replaces its first user message."""
    shaped: Request = _map_text(request, lambda text: result_of(text).replace(home, "~"))
    messages = shaped.get("messages") or shaped["input"]
    for key in {"system", "instructions"} & shaped.keys():
        shaped[key] = _map_text(shaped[key], lambda text: _system_prompt(text, soul))
    for message in messages:
        if "system" not in shaped and "messages" in shaped and isinstance(message.get("content"), list):
            message["content"] = "".join(part.get("text", "") for part in message["content"])
        if message.get("role") in ("system", "developer"):
            message["content"] = _system_prompt(message["content"], soul)
    if context:
        first = next(message for message in messages if message.get("role") == "user")
        first["content"] = _content(context, marked=model["marks_cache"] or "system" in shaped)
    return shaped


def for_openrouter(request: Request, model: dict[str, Any], session: str, headers: dict[str, str]) -> Request:
    """The request with the theater's settings and none of Hermes's. The session keeps it with one provider's cache."""
    settings = {"session_id": session[-256:]} | ({"reasoning": model["reasoning"]} if model["reasoning"] else {})
    kept = {key: request[key] for key in ("model", "messages", "tools", "timeout") if request.get(key)}
    room = request.get("max_tokens") or request.get("max_completion_tokens") or model["max_tokens"]
    return kept | {"max_tokens": room, "extra_body": settings, "extra_headers": headers}


def for_own_endpoint(request: Request, model: dict[str, Any]) -> Request:
    """The request with no word of reasoning unless the user has set one: a server may refuse what its model lacks."""
    if "messages" not in request or "system" in request:
        return request
    body = {key: value for key, value in request.get("extra_body", {}).items() if key not in _REASONING_KEYS}
    kept = {key: value for key, value in request.items() if key not in _REASONING_KEYS}
    return kept | {"extra_body": body | ({"reasoning_effort": model["effort"]} if model["effort"] else {})}


def result_of(text: str) -> str:
    """What a tool of the stage's answered, out of Hermes's notice and its JSON. Other text is left as it is."""
    wrapped = _NOTICE.match(text)
    text = wrapped[1] if wrapped else text
    if text.startswith('{"result": "'):
        try:
            return str(json.JSONDecoder().raw_decode(text)[0]["result"])
        except ValueError:
            return text
    return text


def _system_prompt(text: str, soul: str) -> str:
    """The soul, the list of skills and the memory, out of Hermes's system prompt."""
    if soul not in text:  # it is some other block of the request
        return text
    rest = text.partition(soul)[2]
    skills, memory = _SKILLS.search(rest), _MEMORY.search(rest)
    parts = [soul, skills and f"Your skills, which skill_view opens:\n{skills[0]}", memory and memory[1]]
    return "\n\n".join(filter(None, parts))


def _content(context: Context, *, marked: bool) -> str | list[dict[str, Any]]:
    """One text, or for a model that caches only up to a marker, blocks with markers."""
    if not marked:
        return "".join([*context.lasting, context.passing])
    ends = (0, len(context.lasting) - 1)
    blocks = [
        {"type": "text", "text": text} | (_MARKER if at in ends else {}) for at, text in enumerate(context.lasting)
    ]
    return [*blocks, {"type": "text", "text": context.passing}]


def _map_text(value: Any, change: Callable[[str], str]) -> Any:
    """A copy with every string changed, and without Hermes's own cache markers."""
    if isinstance(value, dict):
        return {key: _map_text(each, change) for key, each in value.items() if key != "cache_control"}
    if isinstance(value, list):
        return [_map_text(each, change) for each in value]
    return change(value) if isinstance(value, str) else value
