"""The models that the stand-in serves, and how each is priced and reasons."""

from dataclasses import dataclass

MISTRAL = "mistralai/mistral-small-2603"
GEMINI = "google/gemini-3-flash-preview"
CLAUDE = "anthropic/claude-sonnet-4.6"
MINIMAX = "minimax/minimax-m2.7"
GPT = "openai/gpt-5.4"
KIMI = "moonshotai/kimi-k2.5"

_NO_LEVELS = {"default_enabled": True, "mandatory": False}
_ALWAYS = {"default_enabled": True, "mandatory": True}


def _levels(efforts, *, on):
    return {"supported_efforts": efforts.split()[::-1], "default_enabled": on, "mandatory": False}


@dataclass(frozen=True)
class Entry:
    """Prices are dollars for a million tokens."""

    prompt: float
    completion: float
    cache_read: float | None
    reasoning: dict
    cache_write: float | None = None

    def listing(self, slug):
        rates = {
            "prompt": self.prompt,
            "completion": self.completion,
            "input_cache_read": self.cache_read,
            "input_cache_write": self.cache_write,
        }
        return {
            "id": slug,
            "pricing": {name: f"{rate / 1e6:.12f}" for name, rate in rates.items() if rate is not None},
            "supported_parameters": ["max_tokens", "reasoning", "tools"],
            "reasoning": self.reasoning,
            "top_provider": {"max_completion_tokens": 65536},
            "expiration_date": None,
        }


# The first seven are from OpenRouter's list of December 2026. The rest are from copies of it made earlier that year.
CATALOGUE = {
    "z-ai/glm-5": Entry(0.60, 1.90, 0.119, _NO_LEVELS),
    GPT: Entry(2.50, 15, 0.25, _levels("none low medium high xhigh", on=False)),
    GEMINI: Entry(0.50, 3, 0.05, _levels("minimal low medium high", on=True)),
    MISTRAL: Entry(0.15, 0.60, 0.015, _levels("none high", on=False)),
    MINIMAX: Entry(0.60, 1.80, None, _ALWAYS),
    CLAUDE: Entry(3, 15, 0.30, _levels("none low medium high max", on=False), 3.75),
    KIMI: Entry(0.41, 2.06, 0.07, _NO_LEVELS),
    "deepseek/deepseek-v4-flash": Entry(0.09, 0.18, 0.018, _NO_LEVELS),
    "openai/gpt-5.4-mini": Entry(0.75, 4.50, 0.075, _levels("none low medium high xhigh", on=False)),
    "google/gemini-3.1-flash-lite": Entry(0.25, 1.50, 0.025, _levels("minimal low medium high", on=True)),
    "minimax/minimax-m3": Entry(0.30, 1.20, 0.06, _NO_LEVELS),
    "anthropic/claude-haiku-4.5": Entry(1, 5, 0.10, {"default_enabled": False, "mandatory": False}, 1.25),
}
