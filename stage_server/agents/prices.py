"""What a model's tokens cost."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Price:
    """A model's rates, in dollars a token. A cache rate that is None is the same as the prompt's."""

    prompt: float
    completion: float
    cache_read: float | None = None
    cache_write: float | None = None

    def of(self, fresh: float, output: float, cache_read: float = 0, cache_write: float = 0) -> float:
        """The cost in dollars of so many tokens of each kind. `fresh` tokens are input that no cache is used for."""
        read = self.prompt if self.cache_read is None else self.cache_read
        write = self.prompt if self.cache_write is None else self.cache_write
        return fresh * self.prompt + output * self.completion + cache_read * read + cache_write * write
