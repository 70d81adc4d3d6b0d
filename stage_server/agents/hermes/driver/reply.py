"""Mend a chat completion's message into the form that Hermes can run.

Models and their servers bend the format in many ways, each of which would lose a line or a seat.
"""

import json
import secrets
import string
from collections.abc import Collection
from typing import Any

from .text_calls import calls_in

Message = dict[str, Any]

_ID_LETTERS = string.ascii_letters + string.digits
_ID_LENGTH = 9
"""The length of a tool call's id that is made up here. Mistral takes no other."""


def mend(message: Message, tools: Collection[str], used_ids: set[str]) -> list[str]:
    """Repair a model's reply in place, and return a name for each kind of fault found, such as "no call ids".

    It joins text that came in parts, turns calls written as text into real ones, and corrects each call's id, name and
    arguments. `tools` names the tools on offer, and the calls' ids are added to `used_ids`.
    """
    faults = []
    if isinstance(message.get("content"), list):
        faults.append("text in parts")
        parts = [part if isinstance(part, dict) else {"text": str(part)} for part in message["content"]]
        message["content"] = "".join(
            str(part.get("text") or "") for part in parts if part.get("type", "text") == "text"
        )
    if tools and not message.get("tool_calls") and (written := calls_in(str(message.get("content") or ""))):
        faults.append("calls written as text")
        message["content"] = None
        message["tool_calls"] = [{"function": {"name": name, "arguments": arguments}} for name, arguments in written]
        for call in message["tool_calls"]:
            call["id"] = _new_id()
    for call in message.get("tool_calls") or []:
        faults += _mend_call(call, tools, used_ids)
    _keep_repeats(message.get("tool_calls") or [])
    return list(dict.fromkeys(faults))


def _mend_call(call: dict[str, Any], tools: Collection[str], used_ids: set[str]) -> list[str]:
    """Mend one tool call's id, name and arguments in place, and return what was wrong with it."""
    faults = []
    if not isinstance(call.get("id"), str) or not call["id"].strip() or call["id"] in used_ids:
        faults.append("repeated call ids" if call.get("id") else "no call ids")
        call["id"] = _new_id()
    used_ids.add(call["id"])
    call["type"] = "function"
    function = call["function"] = call.get("function") or {}
    name = str(function.get("name") or "").removeprefix("functions.")
    if name not in tools:  # the model may have left off the tool's prefix
        name = next((tool for tool in tools if tool.endswith(f"__{name}")), name)
    function["name"] = name
    arguments = _decoded(function.get("arguments") or {})
    if isinstance(arguments, str):
        inner = _decoded(arguments)
        if isinstance(inner, dict):
            faults.append("arguments encoded twice")
            arguments = inner
    if isinstance(arguments, dict) or not isinstance(function["arguments"], str):
        function["arguments"] = json.dumps(arguments, ensure_ascii=False)
    return faults


def _keep_repeats(calls: list[dict[str, Any]]) -> None:
    """Stop Hermes dropping a tool call that is repeated within one reply, as when a puppet dies, speaks and dies again.

    Hermes drops a call whose text it has seen in the reply, so a repeat gets a space after its JSON. A spoken line that
    is repeated straight away is a model's stutter, and is left to be dropped.
    """
    kept: list[tuple[str, str]] = []
    for call in calls:
        function = call["function"]
        written = (function["name"], function["arguments"])
        is_stutter = written in kept[-1:] and '"text"' in function["arguments"]
        if not is_stutter:
            kept.append(written)
        function["arguments"] += " " * (kept.count(written) - 1)


def _decoded(value: object) -> object:
    """The value that a string of JSON holds. Anything else is returned as it is."""
    try:
        return json.loads(value, strict=False) if isinstance(value, str) else value
    except (ValueError, RecursionError):
        return value


def _new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(_ID_LENGTH))
