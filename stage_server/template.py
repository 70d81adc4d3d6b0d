"""Fill in Mustache templates.

A template may be a stranger's, so a name in it finds a key in the values and never a Python attribute.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import mstache

from stage_server.bundled import CAST
from stage_server.text_files import read_text

_VARIABLE, _SECTION = (False, True, False), (True, False, True)
"""The three booleans that start an mstache token: for `{{name}}`, and for `{{#name}}` or `{{^name}}`."""


def render(template: str, values: Mapping[str, object]) -> str:
    """Fill in a template's text with these values. Nothing is escaped."""
    return mstache.render(template, values, getter=_look_up, escape=lambda text: text)


def fill(name: str, /, **values: object) -> str:
    """Fill in the bundled template `cast/NAME.mustache`, and strip the space round the result."""
    return render(read_text(CAST / f"{name}.mustache"), values).strip()


def names_in(template: str) -> list[str]:
    """List the names that a template uses. Raises ValueError, with the line, if the text is not a template."""
    return list(dict.fromkeys(_as_str(token[3]) for token in _tokens(template) if token[:3] in (_VARIABLE, _SECTION)))


def variables_in(template: str) -> Counter[str]:
    """Count how many times a template asks for each name's value to be filled in. Raises ValueError as `names_in`."""
    return Counter(_as_str(token[3]) for token in _tokens(template) if token[:3] == _VARIABLE)


def _tokens(template: str) -> Any:
    """Split a template into mstache's tokens. Raises ValueError if it is not a template."""
    try:
        compiled: Any = mstache.tokenize(template.encode())
    except SyntaxError as error:
        raise ValueError(str(error)) from error
    # mstache 0.3, which Macs have, returns the tokens alone. 0.4 puts a number before them.
    return compiled[1] if isinstance(compiled[0], int) else compiled


def _as_str(name: str | bytes) -> str:
    return name if isinstance(name, str) else name.decode()


def _look_up(scope: Any, scopes: Sequence[Any], key: str | bytes, default: Any = None) -> Any:
    """Find a name's value in the innermost scope that has it as a key."""
    name = _as_str(key)
    if name == ".":
        return scope
    holders = (each for each in (scope, *reversed(scopes)) if isinstance(each, Mapping) and name in each)
    return next((each[name] for each in holders), default)
