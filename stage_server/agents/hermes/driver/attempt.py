"""Make one attempt at a model call, and report what it cost or why it failed."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, NoReturn

from .channel import Channel
from .context import tokens_in
from .installed import one_request_only
from .reply import mend
from .request import Request

_LIMIT_HEADERS = ("retry-after", "x-ratelimit-limit", "x-ratelimit-reset")


class _FailedReply:
    """A placeholder for a reply that held an error.

    Hermes ignores what middleware raises once a reply has come, and would act on that reply. So the placeholder raises
    later, as soon as Hermes looks at it.
    """

    def __getattr__(self, name: str) -> NoReturn:
        _have_hermes_ask_again(None)


def attempt(send: Callable[[Request], Any], request: Request, agent: Any, channel: Channel, used_ids: set[str]) -> Any:
    """Send one request to the model, report its cost or its failure, and return the reply with its format repaired.

    After a failure Hermes is made to try again, which needs another permit. `used_ids` holds the ids of the job's tool
    calls so far, so that a repeated id can be replaced.
    """
    try:
        with one_request_only(agent):
            reply = send(request)
    except Exception as wrapper:
        error = getattr(wrapper, "original", wrapper)  # as Hermes's middleware hands it on
        fault = _fault_from_exception(error)
        channel.report("attempt", fault=fault)
        if fault["status"] in (400, 413, 422):  # Hermes knows how to put some of these right
            raise
        _have_hermes_ask_again(wrapper)
    mended: list[str] = []
    written = reply
    # A namespace is Hermes's own translation of another API's reply, such as Gemini's.
    if agent.api_mode == "chat_completions" and not isinstance(reply, SimpleNamespace):
        body = reply.model_dump(warnings=False) if hasattr(reply, "model_dump") else {}
        if problem := _fault_in_body(body):
            channel.report("attempt", fault=problem, usage=_usage(reply, agent))
            return _FailedReply()
        mended = _mend(reply, body, request, used_ids)
        written = body["choices"][0]["message"]
    tokens = tokens_in(str(written))
    channel.report("attempt", usage=_usage(reply, agent), tokens=tokens, mended=mended, truncated=_is_truncated(reply))
    return reply


def _is_truncated(reply: Any) -> bool:
    """Whether a model's reply was cut off at its length limit, in the chat, Anthropic or Responses API's format."""
    choice = next(iter(getattr(reply, "choices", None) or []), None)
    endings = (
        getattr(choice, "finish_reason", None),
        getattr(reply, "stop_reason", None),
        getattr(reply, "status", None),
    )
    return any(ending in ("length", "max_tokens", "incomplete") for ending in endings)


def _mend(reply: Any, body: dict[str, Any], request: Request, used_ids: set[str]) -> list[str]:
    """Repair the text and tool calls of a chat completion in place, and return a name for each fault that was found.

    `body` is the same reply as a dictionary.
    """
    from openai.types.chat import ChatCompletionMessage

    message = body["choices"][0]["message"]
    faults = mend(message, [tool["function"]["name"] for tool in request.get("tools") or []], used_ids)
    reply.choices[0].message = ChatCompletionMessage.construct(**message)
    return faults


def _usage(reply: Any, agent: Any) -> dict[str, Any] | None:
    """A reply's counts of tokens, with the provider's charge in dollars and Hermes's guess at that charge.

    None if the reply states no usage.
    """
    from agent.usage_pricing import estimate_usage_cost, normalize_usage

    stated = getattr(reply, "usage", None)
    if not stated:
        return None
    tokens = normalize_usage(stated, provider=agent.provider, api_mode=agent.api_mode)
    cost = getattr(stated, "cost", None)
    guess = None
    if isinstance(cost, int | float) and getattr(stated, "is_byok", False):  # then `cost` is only OpenRouter's fee
        cost += (getattr(stated, "cost_details", None) or {}).get("upstream_inference_cost") or 0
    if agent.provider not in ("openrouter", "custom"):
        guess = estimate_usage_cost(agent.model, tokens, provider=agent.provider).amount_usd
    return {
        "fresh": tokens.input_tokens,
        "cache_read": tokens.cache_read_tokens,
        "cache_write": tokens.cache_write_tokens,
        "output": tokens.output_tokens,
        "cost": cost if isinstance(cost, int | float) and cost >= 0 else None,
        "guessed_cost": None if guess is None else float(guess),
    }


def _fault_from_exception(error: Exception) -> dict[str, Any]:
    """Describe the exception from a failed model call as a dictionary to report: status, error and rate-limit headers.

    Its `began` is true if the call was sent and never answered, since such a call may still be charged for.
    """
    import httpx

    status, response = getattr(error, "status_code", None), getattr(error, "response", None)
    headers = {name: response.headers[name] for name in _LIMIT_HEADERS if response and name in response.headers}
    unsent = isinstance(error.__cause__, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError)
    return {
        "status": status,
        "error": getattr(error, "body", None) or str(error.__cause__ or "") or str(error) or type(error).__name__,
        "headers": headers,
        "began": status is None and not unsent,
    }


def _fault_in_body(body: dict[str, Any]) -> dict[str, Any] | None:
    """Describe the failure hidden in a reply whose HTTP status was 200, or return None if the reply is sound.

    A reply has failed if its body holds an error, or is not a chat completion.
    """
    choices = body.get("choices") or [{}]
    choice = choices[0] if isinstance(choices, list) and isinstance(choices[0], dict) else {}
    error = body.get("error") or choice.get("error")
    began = isinstance(choice.get("message"), dict)
    if began and not error and choice.get("finish_reason") != "error":
        return None
    status = error.get("code") if isinstance(error, dict) else None
    return {
        "status": status if isinstance(status, int) else None,
        "error": error or ("The reply broke off." if began else "The answer is not a chat completion."),
        "began": began,
    }


def _have_hermes_ask_again(cause: Exception | None) -> NoReturn:
    """Raise a made-up 429, which makes Hermes try the call again at once.

    Middleware may send a request only once, so another attempt must come from Hermes. Hermes takes a 402 as final and
    keeps its own time for other errors, but after a 429 it waits just as long as it is told. The real wait is made by
    the theater's process, which holds back the next permit.
    """
    import httpx
    from openai import RateLimitError

    request = httpx.Request("POST", "http://supervisor.invalid")
    response = httpx.Response(429, headers={"Retry-After": "0.01"}, request=request)
    raise RateLimitError("Rate limit: ask for another permit.", response=response, body=None) from cause
