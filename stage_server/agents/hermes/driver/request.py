"""Rewrite Hermes's request to a model before it is sent: trim its prompt, and set the provider's options.

Hermes speaks three formats: chat completions, Anthropic's messages and OpenAI's responses. Its boilerplate is taken out
of all three. A request to OpenRouter is built afresh, since Hermes would choose its settings by the host's name.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Request = dict[str, Any]

HERMES_PREFIX = "mcp__stage__"
"""The prefix that Hermes puts on the names of the stage's tools."""

_UNTRUSTED_NOTICE = re.compile(r"(?s)^<untrusted_tool_result [^\n]*\n[^\n]*\n\n(.*)\n</untrusted_tool_result>")
"""Matches the warning that Hermes wraps round a tool's answer, and captures the answer."""
_SKILLS = re.compile(r"(?s)<available_skills>.*?</available_skills>")
_MEMORY = re.compile(r"(?s)(\u2550{8,}\n.*)\n\nConversation started:")
_CACHE_MARKER = {"cache_control": {"type": "ephemeral"}}
_REASONING_KEYS = ("reasoning", "reasoning_effort", "think")


@dataclass(frozen=True)
class Context:
    """The message that an actor is shown at a model call, as a start that can be cached and an end that changes."""

    stable: list[str]
    """The blocks that will open the actor's next call too, and so can be cached."""
    changing: str
    """The rest of the message, which differs at each call."""


def shape(request: Request, *, soul: str, home: str) -> Request:
    """A copy of a model request without Hermes's boilerplate, and with the path of the agent's `home` replaced by `~`.

    The system prompt is cut down to the `soul`, the skills and the memory.
    """
    shaped: Request = _map_text(request, lambda text: result_of(text).replace(home, "~"))
    for key in {"system", "instructions"} & shaped.keys():
        shaped[key] = _map_text(shaped[key], lambda text: _system_prompt(text, soul))
    for message in _messages_in(shaped):
        if _is_chat_completion(shaped) and isinstance(message.get("content"), list):
            message["content"] = "".join(part.get("text", "") for part in message["content"])
        if message.get("role") in ("system", "developer"):
            message["content"] = _system_prompt(message["content"], soul)
    return shaped


def set_context(request: Request, model: dict[str, Any], context: Context) -> None:
    """Replace the content of a shaped request's first user message with what the actor is to be shown."""
    first = next(message for message in _messages_in(request) if message.get("role") == "user")
    first["content"] = _content(context, marked=model["marks_cache"] or _is_anthropic(request))


def for_openrouter(request: Request, model: dict[str, Any], session: str, headers: dict[str, str]) -> Request:
    """Rebuild a request for OpenRouter, with the theater's reasoning setting and these headers in place of Hermes's.

    `session` is sent as its session id, so that OpenRouter keeps the conversation with one provider and its cache.
    """
    settings = {"session_id": session[-256:]}
    if model["reasoning"]:
        settings["reasoning"] = model["reasoning"]
    kept = {key: request[key] for key in ("model", "messages", "tools", "timeout") if request.get(key)}
    room = request.get("max_tokens") or request.get("max_completion_tokens") or model["max_tokens"]
    return kept | {"max_tokens": room, "extra_body": settings, "extra_headers": headers}


def for_own_endpoint(request: Request, model: dict[str, Any]) -> Request:
    """The request for a user's own endpoint, with no reasoning setting unless the user has chosen one.

    A server may refuse what its model lacks.
    """
    if not _is_chat_completion(request):
        return request
    body = {key: value for key, value in request.get("extra_body", {}).items() if key not in _REASONING_KEYS}
    kept = {key: value for key, value in request.items() if key not in _REASONING_KEYS}
    if model["effort"]:
        body["reasoning_effort"] = model["effort"]
    return kept | {"extra_body": body}


def result_of(text: str) -> str:
    """Extract the text of a stage tool's answer from the JSON and the "untrusted" warning that Hermes wraps it in.

    Other text is left as it is.
    """
    wrapped = _UNTRUSTED_NOTICE.match(text)
    text = wrapped[1] if wrapped else text
    if text.startswith('{"result": "'):
        try:
            return str(json.JSONDecoder().raw_decode(text)[0]["result"])
        except ValueError:
            return text
    return text


def _is_anthropic(request: Request) -> bool:
    return "system" in request


def _is_chat_completion(request: Request) -> bool:
    return "messages" in request and not _is_anthropic(request)


def _messages_in(request: Request) -> list[dict[str, Any]]:
    """A request's messages, in any of the three formats."""
    return list(request.get("messages") or request["input"])


def _system_prompt(text: str, soul: str) -> str:
    """Cut Hermes's system prompt down to the soul, the list of skills and the memory. Other text is unchanged."""
    if soul not in text:  # it is some other block of the request
        return text
    rest = text.partition(soul)[2]
    skills, memory = _SKILLS.search(rest), _MEMORY.search(rest)
    parts = [soul] if soul else []
    if skills:
        parts.append(f"Your skills, which skill_view opens:\n{skills[0]}")
    if memory:
        parts.append(memory[1])
    return "\n\n".join(parts)


def _content(context: Context, *, marked: bool) -> str | list[dict[str, Any]]:
    """Write what the actor is shown as the content of one message.

    That is plain text, unless `marked`. Then it is a list of blocks with `cache_control` marks, for a provider such as
    Anthropic that caches a prompt only as far as such a mark.
    """
    if not marked:
        return "".join([*context.stable, context.changing])
    ends = (0, len(context.stable) - 1)
    blocks = [
        {"type": "text", "text": text} | (_CACHE_MARKER if at in ends else {}) for at, text in enumerate(context.stable)
    ]
    return [*blocks, {"type": "text", "text": context.changing}]


def _map_text(value: Any, change: Callable[[str], str]) -> Any:
    """Copy nested dictionaries and lists, applying `change` to each string value and dropping `cache_control` keys."""
    if isinstance(value, dict):
        return {key: _map_text(each, change) for key, each in value.items() if key != "cache_control"}
    if isinstance(value, list):
        return [_map_text(each, change) for each in value]
    return change(value) if isinstance(value, str) else value
