"""Read tool calls that a model wrote as text, because its server did not parse its family's format."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

TextCall = tuple[str, object]
"""A tool's name and its arguments."""

_THOUGHT = re.compile(r"(?s)^.*</think>")
_GLM = re.compile(r"(?s)<tool_call>\s*([\w.-]+)\s*(.*?)(?:</tool_call>|(?=<tool_call>)|$)")
_GLM_ARGUMENT = re.compile(r"(?s)<arg_key>(.*?)</arg_key>\s*<arg_value>(.*?)</arg_value>")
_XML = re.compile(r'(?s)<(?:invoke name=|function=)"?([\w.-]+)"?>(.*?)</(?:invoke|function)>')
_XML_ARGUMENT = re.compile(r'(?s)<parameter(?: name)?="?(\w+)"?>(.*?)</parameter>')
_KIMI = re.compile(r"<\|tool_call_begin\|>\s*(?:functions\.)?([\w.-]+?)(?::\d+)?\s*<\|tool_call_argument_begin\|>\s*")
_MISTRAL = re.compile(r"\[TOOL_CALLS\]\s*([\w.-]+)\s*(?:\[ARGS\])?\s*(?=\{)")
_JSON = re.compile(r'(?=\{\s*"(?:name|arguments)"\s*:)')


def calls_in(text: str) -> list[TextCall]:
    """The calls in a reply's text, in GLM's, MiniMax's, Qwen's, Kimi's or Mistral's format, or as plain JSON."""
    text = _THOUGHT.sub("", text)
    if tagged := _tagged(text, _XML, _XML_ARGUMENT) or _tagged(text, _GLM, _GLM_ARGUMENT):
        return tagged
    named: list[TextCall] = [
        (opening[1], arguments) for form in (_KIMI, _MISTRAL) for opening, arguments in _json_after(form, text)
    ]
    if named:
        return named
    return [
        (value["name"], value.get("arguments", value.get("parameters")))
        for _, value in _json_after(_JSON, text)
        if isinstance(value.get("name"), str) and value.keys() & {"arguments", "parameters"}
    ]


def _tagged(text: str, call: re.Pattern[str], argument: re.Pattern[str]) -> list[TextCall]:
    """Find the tool calls that are written in the text as XML-like tags, and return each one's name and arguments.

    The pattern `call` captures a call's name and body, and `argument` captures a key and a value in that body.
    """
    return [
        (name, {key.strip(): value.strip() for key, value in argument.findall(body)})
        for name, body in call.findall(text)
    ]


def _json_after(opening: re.Pattern[str], text: str) -> Iterator[tuple[re.Match[str], dict[str, Any]]]:
    """Find each match of `opening` that has a JSON object straight after it, and yield the match and the object."""
    for found in opening.finditer(text):
        with suppress(ValueError, RecursionError):
            value = json.JSONDecoder(strict=False).raw_decode(text, found.end())[0]
            if isinstance(value, dict):
                yield found, value
