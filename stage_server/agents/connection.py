"""Everything that is needed to call one model: its keys, its limits and the settings for a request."""

from dataclasses import dataclass, field
from pathlib import Path

from stage_server.agents.listings import Listing
from stage_server.agents.models import OPENROUTER, Model
from stage_server.agents.openrouter import Account, is_free
from stage_server.agents.pacing import NEW_ACCOUNT_CALLS
from stage_server.agents.prices import Price

_THINKING_TOKENS = 6144
"""The extra tokens allowed in a reply from a model that thinks first.

Other models do not get them, since a server may refuse a request for a longer reply than it can give.
"""


@dataclass(frozen=True)
class ModelConnection:
    """All that is needed to call one checked model: its keys, its price and limits, and the models to fall back on."""

    python: Path
    """The Python interpreter that Hermes runs under."""
    model: Model
    credentials: dict[str, str] = field(default_factory=dict, repr=False)
    """The environment variables that give Hermes the provider's key, and perhaps its address."""
    listing: Listing = field(default_factory=Listing)
    account: Account | None = field(default=None, repr=False)
    """The API key's limits and the list of models, as OpenRouter gives them. None if the model is served elsewhere."""
    fallbacks: tuple["ModelConnection", ...] = ()
    """The models that take this one's place, in order, if it turns out to have been retired."""

    @property
    def price(self) -> Price | None:
        """The model's listed price, if that is known."""
        return self.listing.price

    @property
    def calls_per_minute(self) -> int | None:
        """The rate limit to start with: OpenRouter's for a free model or a free account, or else None (unknown)."""
        limited = self.account and (self.account.is_free_tier or is_free(self.model.slug))
        return NEW_ACCOUNT_CALLS if limited else None

    @property
    def thinks(self) -> bool:
        """Whether the model is known to think before it replies, with the settings that it will be sent."""
        chosen = self.model.reasoning
        return chosen != "none" if chosen else self.listing.reasoning.thinks

    def request_settings(self, reply_tokens: int) -> dict[str, object]:
        """The settings with which the driver asks this model for a reply of up to `reply_tokens`."""
        model = self.model
        setting = {"effort": model.reasoning} if model.reasoning else self.listing.reasoning.setting
        room = reply_tokens + (_THINKING_TOKENS if self.thinks else 0)
        return {
            "slug": model.slug,
            "provider": model.provider,
            "reasoning": setting,
            "effort": model.reasoning,
            "max_tokens": min(room, self.listing.longest_reply or room),
            "marks_cache": model.provider == OPENROUTER and model.slug.lstrip("~").startswith("anthropic/"),
        }
