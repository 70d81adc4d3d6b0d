"""What OpenRouter documents that it does with a request besides passing it on: refuse, think, cache and charge."""

import json
from os.path import commonprefix

from tests.support.acting import text_of

_THOUGHT_TOKENS = {"none": 0, "minimal": 30, "low": 300}
_USUAL_THOUGHT_TOKENS = 400
_SHORTEST_CACHE = 1024
_CACHE_STEP = 128


def tokens(value):
    """Four characters of JSON to a token."""
    return len(_json(value)) // 4


def objection(request, listing):
    """What the model's own provider would refuse this request for, if anything."""
    messages, options = request["messages"], listing.get("reasoning") or {}
    roles, asked = [message["role"] for message in messages], request.get("reasoning") or {}
    if "tool user" in " ".join(roles):
        return "Unexpected role 'user' after role 'tool'"
    if options.get("mandatory") and (asked.get("effort") == "none" or asked.get("enabled") is False):
        return "Reasoning is mandatory for this endpoint and cannot be disabled."
    if "effort" in asked and asked["effort"] not in (options.get("supported_efforts") or [asked["effort"]]):
        return f"Unsupported reasoning effort: {asked['effort']}"
    if _json(messages).count('"cache_control"') > 4:
        return "A maximum of 4 blocks with cache_control may be provided."
    this_turn = messages[len(roles) - roles[::-1].index("user") :]
    unsigned = any(message.get("tool_calls") and not message.get("reasoning_details") for message in this_turn)
    if request["model"].startswith("google/") and unsigned:
        return "Function call is missing a thought_signature in functionCall parts."
    ids = [call.get("id") for message in messages for call in message.get("tool_calls") or []]
    if not all(ids) or ids != [message["tool_call_id"] for message in messages if message["role"] == "tool"]:
        return "Each tool call needs an id, and one result with that id."
    return None


def thought_tokens(request, listing):
    """How long the model thinks, as it was asked."""
    options, asked = listing.get("reasoning") or {}, request.get("reasoning") or {}
    if not asked.get("enabled", bool(asked) or options.get("default_enabled")):
        return 0
    return _THOUGHT_TOKENS.get(asked.get("effort"), _USUAL_THOUGHT_TOKENS)


class Meter:
    """Counts each request's tokens, and keeps the caches. A session is routed to the provider that holds its own."""

    def __init__(self):
        self.caching = True
        self.markup = 1.0
        """What is really charged, over the listed price. The list has only the top provider's."""
        self._cached = {}

    def usage(self, request, listing, written, thought):
        blocks = _blocks(request)
        read = len("".join(text for text, _ in blocks)) // 4
        rates = {name: max(float(rate), 0) for name, rate in listing.get("pricing", {}).items()}
        cached, stored = self._use_cache(request, blocks) if self.caching and "input_cache_read" in rates else (0, 0)
        usage = {
            "prompt_tokens": read,
            "completion_tokens": written + thought,
            "total_tokens": read + written + thought,
            "prompt_tokens_details": {"cached_tokens": cached, "cache_write_tokens": stored},
            "completion_tokens_details": {"reasoning_tokens": thought},
        }
        if not rates:  # as a local server answers
            return usage
        cost = (read - cached - stored) * rates["prompt"] + (written + thought) * rates["completion"]
        cost += cached * rates.get("input_cache_read", 0) + stored * rates.get("input_cache_write", 0)
        return usage | {"cost": cost * self.markup}

    def _use_cache(self, request, blocks):
        """The tokens read from the cache, and those written to it at a price. Claude caches only up to a marker."""
        earlier = self._cached.setdefault((request["model"], request.get("session_id") or object()), [])
        prefixes = ["".join(text for text, _ in blocks[: at + 1]) for at in range(len(blocks))]
        if not request["model"].startswith("anthropic/"):
            shared = max((len(commonprefix([prefixes[-1], old])) // 4 for old in earlier[-4:]), default=0)  # noqa: RUF071
            earlier.append(prefixes[-1])
            return (shared // _CACHE_STEP * _CACHE_STEP if shared >= _SHORTEST_CACHE else 0), 0
        marked = [text for text, (_, mark) in zip(prefixes, blocks, strict=True) if mark]
        marked = [text for text in marked if len(text) // 4 >= _SHORTEST_CACHE]
        longest = len(marked[-1]) if marked else 0
        shared = max((len(text) for text in prefixes if text in earlier and len(text) <= longest), default=0)
        earlier += marked
        return shared // 4, longest // 4 - shared // 4


def _blocks(request):
    """The request as a provider reads it: pieces of text, and whether each has a cache marker."""
    blocks = [(_json(request.get("tools") or []), False)]
    for message in request["messages"]:
        content = message.get("content")
        parts = content if isinstance(content, list) else [{"text": text_of(message)}]
        blocks.append((_json({key: value for key, value in message.items() if key != "content"}), False))
        blocks += [(_json(part["text"])[1:-1], "cache_control" in part) for part in parts]
    return blocks


def _json(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
