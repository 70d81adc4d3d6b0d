"""Check a play's own template for its actors' prompt."""

from collections import Counter
from pathlib import Path

from stage_server.errors import unknown
from stage_server.limits import FILLED_PROMPT_CHARACTERS
from stage_server.play.faults import Faults
from stage_server.play.model import Play
from stage_server.template import names_in, variables_in

_SECTIONS = ("court", "prompted", "hermes", "resumed", "skills")
_NAMES = ("title", "role", "puppets", "company", "prefix", "script", "note", *_SECTIONS)
"""The names that a play's own prompt template may use."""


def check_template(template: str, path: Path, play: Play, faults: Faults) -> None:
    """Report an error if a template is empty, is not Mustache, uses an unknown name, or is huge once filled in."""
    if not template:
        faults.error(path, None, "this is empty. Delete it, to have the usual prompt.")
    try:
        names = names_in(template)
    except ValueError as error:
        faults.error(path, None, f"this is not a Mustache template: {error}.")
        return
    for name in names:
        if name not in (*_NAMES, "."):
            faults.error(path, _line_of_name(template, name), unknown("name", name, _NAMES))
    filled = _filled_lengths(template, play)
    if filled.total() > FILLED_PROMPT_CHARACTERS:
        name = filled.most_common(1)[0][0]
        problem = f"filled in, this has more than {FILLED_PROMPT_CHARACTERS:,} characters, which is the limit."
        faults.error(path, _line_of_name(template, name), f"{problem} Use {{{{{name}}}}} less often.")


def _line_of_name(template: str, name: str) -> int | None:
    """The number of the first line of a template on which a tag has this name."""
    lines = enumerate(template.split("\n"), 1)
    return next((number for number, text in lines if name in text.partition("{{")[2]), None)


def _filled_lengths(template: str, play: Play) -> Counter[str]:
    """Estimate how many characters a prompt template will have filled in for each name whose length the play sets."""
    names = sum(len(puppet.name) for puppet in play.puppets.values())
    script = sum(len(step.text) + len(play.puppets[step.puppet].name) for beat in play.beats for step in beat.steps)
    lengths = {"title": len(play.title), "puppets": names, "company": names, "script": script}
    lengths["."] = sum(lengths.values())  # outside any section, this is all the values
    return Counter({name: uses * lengths.get(name, 0) for name, uses in variables_in(template).items()})
