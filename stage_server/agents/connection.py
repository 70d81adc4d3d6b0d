"""All that it takes to call one model, and how it is to be asked."""

from dataclasses import dataclass, field
from pathlib import Path

from stage_server.agents.listings import Listing
from stage_server.agents.models import OPENROUTER, Model
from stage_server.agents.openrouter import Account, is_free
from stage_server.agents.pacing import NEW_ACCOUNT_CALLS
from stage_server.agents.prices import Price

_THINKING_TOKENS = 6144
"""Added to the room for a reply, for a model that thinks first. A server may refuse more room than it has."""


@dataclass(frozen=True)
class ModelConnection:
    """A model that its provider is known to serve, with the keys for it."""

    python: Path
    """Hermes's interpreter."""
    model: Model
    credentials: dict[str, str] = field(default_factory=dict, repr=False)
    listing: Listing = field(default_factory=Listing)
    account: Account | None = field(default=None, repr=False)
    """If it is at OpenRouter."""
    fallbacks: tuple["ModelConnection", ...] = ()
    """To take its place, in order, if it turns out to have been retired."""

    @property
    def price(self) -> Price | None:
        """Its listed price, if that is known."""
        return self.listing.price

    @property
    def calls_per_minute(self) -> int | None:
        """The provider's limit, if one is known before it has been met."""
        limited = self.account and (self.account.is_free_tier or is_free(self.model.slug))
        return NEW_ACCOUNT_CALLS if limited else None

    @property
    def thinks(self) -> bool:
        """Whether the model is known to think before it replies, as it will be asked."""
        chosen = self.model.reasoning
        return chosen != "none" if chosen else self.listing.reasoning.thinks

    def request_settings(self, reply_tokens: int) -> dict[str, object]:
        """How the driver is to ask this model for a reply of up to so many tokens."""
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
