"""Mend a stored or broken-off conversation, so that it can be carried on."""

from typing import Any

Message = dict[str, Any]


def ready_for_user(history: list[Message]) -> list[Message]:
    """A copy of the conversation that a user message may follow: unanswered tool calls are removed, and gaps filled.

    An assistant's "(Waiting.)" is put wherever a user would follow a tool or another user, since Mistral refuses a user
    straight after a tool. Hermes does not store those fillers, so a restored conversation can lack them anywhere.
    """
    answered = {message.get("tool_call_id") for message in history}
    mended: list[Message] = []
    for message in [*history, {"role": "user"}]:
        calls = [call for call in message.get("tool_calls") or [] if call.get("id") in answered]
        if message.get("tool_calls") and not calls:  # cut off before any of its calls returned
            continue
        if message["role"] == "user" and mended and mended[-1]["role"] != "assistant":
            mended.append({"role": "assistant", "content": "(Waiting.)"})
        mended.append(message | {"tool_calls": calls} if calls else message)
    return mended[:-1]
