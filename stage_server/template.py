"""Fill in Mustache templates.

A template may be a stranger's, so a name in it finds a key in the values and never a Python attribute.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import mstache

from stage_server.bundled import CAST
from stage_server.text import read_text


def render(template: str, values: Mapping[str, object]) -> str:
    """Fill in a template's text with these values. Nothing is escaped."""
    return mstache.render(template, values, getter=_look_up, escape=lambda text: text)


def fill(name: str, /, **values: object) -> str:
    """Fill in the bundled template `cast/NAME.mustache`, and strip the space round the result."""
    return render(read_text(CAST / f"{name}.mustache"), values).strip()


def names_in(template: str) -> list[str]:
    """List the names that a template uses. Raises ValueError, with the line, if the text is not a template."""
    try:
        return [_as_str(name) for name in mstache.tokenize(template.encode())[2]]
    except SyntaxError as error:
        raise ValueError(str(error)) from error


def _as_str(name: str | bytes) -> str:
    return name if isinstance(name, str) else name.decode()


def _look_up(scope: Any, scopes: Sequence[Any], key: str | bytes, default: Any = None) -> Any:
    """Find a name's value in the innermost scope that has it as a key."""
    name = _as_str(key)
    if name == ".":
        return scope
    holders = (each for each in (scope, *reversed(scopes)) if isinstance(each, Mapping) and name in each)
    return next((each[name] for each in holders), default)
