"""Messages for the user that can mention an option, without knowing how the user's front end spells that option.

The same option is `--max-cost` on the command line and `max_cost` in Python. So a message names an option by its
field, and each front end supplies the spelling. Words that suit only a terminal, or only a page, go in its `Hint`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from string import Formatter

SpellOption = Callable[[str, str], str]
"""Takes an option's field and an example of its value, which may be empty. Returns them as the user would type them."""


def as_parameter(field: str, example: str) -> str:
    """Spell an option as a Python keyword argument: `field=example`, or just `field` if the example is empty.

    An example of the form `KEY=VALUE` is shown as a dict.
    """
    key, has_key, value = example.partition("=")
    if has_key:
        return f"{field}={{{key!r}: {value}}}"
    return f"{field}={example}" if example else field


@dataclass(frozen=True)
class Hint:
    """The last words of a message, which depend on where it is read. They are not a template."""

    terminal: str = ""
    """For the command line and for Python: a command to run, a variable to set, or a path in the cache."""
    page: str = ""
    """What the studio's pages say instead, if anything."""


NO_HINT = Hint()


@dataclass(frozen=True)
class Message:
    """A sentence or two for the user, and the options that they are about."""

    text: str
    field: str | None = None
    """The name of the option that is at fault, which is shown before the text. None if no one option is."""
    advice: str = ""
    """What to do next. `{max_cost}` stands for that option, and `{model:NAME}` for one with an example of its value.

    It is a template, so anything that the user wrote belongs in `text`.
    """
    hint: Hint = NO_HINT

    def __str__(self) -> str:
        return self.spelt()

    @property
    def advised_options(self) -> set[str]:
        """The fields of the options that the advice mentions."""
        return {field for _, field, _, _ in Formatter().parse(self.advice) if field}

    def spelt(self, spell_option: SpellOption = as_parameter, *, on_page: bool = False) -> str:
        """Join the option at fault, the text, the advice and the hint, writing options with `spell_option`."""
        advice = "".join(
            words + (spell_option(field, example or "") if field else "")
            for words, field, example, _ in Formatter().parse(self.advice)
        )
        words = " ".join(filter(None, [self.text, advice, self.hint.page if on_page else self.hint.terminal]))
        return f"{spell_option(self.field, '')}: {words}" if self.field else words
