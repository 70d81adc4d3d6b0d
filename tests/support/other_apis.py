"""Anthropic's Messages API, OpenAI's Responses API and Google's own, as far as one actor needs them.

Each request is put into the form of a chat completion's for the stand-in's acting, and the answer is put back.
"""

import json

from tests.support.acting import text_of

GEMINI_BASE = "/generativelanguage.googleapis.com/v1beta"
"""Hermes speaks Google's own API to any address that has that name in it."""
GEMINI_PATH = f"{GEMINI_BASE}/models/gemini-3-flash-preview:generateContent"


def from_messages(request):
    messages = [{"role": "system", "content": text_of({"content": request["system"]})}]
    for message in request["messages"]:
        parts = message["content"] if isinstance(message["content"], list) else []
        results = [part for part in parts if part["type"] == "tool_result"]
        calls = [{"id": part["id"]} for part in parts if part["type"] == "tool_use"]
        messages += [
            {"role": "tool", "tool_call_id": part["tool_use_id"], "content": part["content"]} for part in results
        ]
        if calls:
            messages.append({"role": "assistant", "tool_calls": calls})
        elif not results:
            messages.append(message)
    return request | {"messages": messages}


def as_message(request, message, usage):
    assert not request.get("stream")
    blocks = [
        {"type": "tool_use", "id": call["id"], "name": function["name"], "input": json.loads(function["arguments"])}
        for call in message["tool_calls"]
        if (function := call["function"])
    ]
    counts = {"input_tokens": usage["prompt_tokens"], "output_tokens": usage["completion_tokens"]}
    frame = {"id": "msg_1", "type": "message", "role": "assistant", "model": request["model"]}
    return json.dumps(frame | {"content": blocks, "stop_reason": "tool_use", "usage": counts}), "application/json"


def from_responses(request):
    messages = [{"role": "system", "content": request["instructions"]}]
    for item in request["input"]:
        if item.get("type") == "function_call":
            messages.append({"role": "assistant", "tool_calls": [{"id": item["call_id"]}]})
        elif item.get("type") == "function_call_output":
            messages.append({"role": "tool", "tool_call_id": item["call_id"], "content": item["output"]})
        else:
            messages.append(item)
    return {key: value for key, value in request.items() if key != "input"} | {"messages": messages}


def as_response_stream(request, message, usage):
    assert request["stream"]
    events = _response_events(request, message, usage)
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events), "text/event-stream"


def _response_events(request, message, usage):
    items = [
        {"type": "function_call", "id": f"fc_{call['id']}", "call_id": call["id"], "status": "completed"}
        | call["function"]
        for call in message["tool_calls"]
    ]
    response = {"id": "resp_1", "object": "response", "model": request["model"], "output": []}
    counts = {"input_tokens": usage["prompt_tokens"], "output_tokens": usage["completion_tokens"]}
    yield {"type": "response.created", "response": response | {"status": "in_progress"}}
    for index, item in enumerate(items):
        yield {"type": "response.output_item.added", "output_index": index, "item": item}
        yield {"type": "response.output_item.done", "output_index": index, "item": item}
    yield {
        "type": "response.completed",
        "response": response | {"status": "completed", "output": items, "usage": counts},
    }


def from_gemini(request):
    messages = [{"role": "system", "content": request["systemInstruction"]["parts"][0]["text"]}]
    for part in (content["parts"][0] for content in request["contents"]):
        if "functionCall" in part:
            messages.append({"role": "assistant", "tool_calls": [{"id": "1"}]})
        elif "functionResponse" in part:
            (answer,) = part["functionResponse"]["response"].values()
            messages.append({"role": "tool", "tool_call_id": "1", "content": answer})
        else:
            messages.append({"role": "user", "content": part["text"]})
    return {"model": "gemini-3-flash-preview", "messages": messages}


def as_gemini(_request, message, usage):
    functions = [call["function"] for call in message["tool_calls"]]
    parts = [{"functionCall": {"name": each["name"], "args": json.loads(each["arguments"])}} for each in functions]
    counts = {"promptTokenCount": usage["prompt_tokens"], "candidatesTokenCount": usage["completion_tokens"]}
    candidate = {"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}
    return json.dumps({"candidates": [candidate], "usageMetadata": counts}), "application/json"
