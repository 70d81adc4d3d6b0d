"""Mustache templates. One may be a stranger's, so a name finds a key in the values and never a Python attribute."""

from collections.abc import Mapping, Sequence
from typing import Any

import mstache

from stage_server.bundled import CAST
from stage_server.text import read_text


def render(template: str, values: Mapping[str, object]) -> str:
    return mstache.render(template, values, getter=_look_up, escape=lambda text: text)


def fill(name: str, /, **values: object) -> str:
    """One of the bundled templates."""
    return render(read_text(CAST / f"{name}.mustache"), values).strip()


def names_in(template: str) -> list[str]:
    """Raises ValueError, with the line, if it is not a template."""
    try:
        return [_text(name) for name in mstache.tokenize(template.encode())[2]]
    except SyntaxError as error:
        raise ValueError(str(error)) from error


def _text(name: str | bytes) -> str:
    return name if isinstance(name, str) else name.decode()


def _look_up(scope: Any, scopes: Sequence[Any], key: str | bytes, default: Any = None) -> Any:
    name = _text(key)
    holders = (each for each in (scope, *reversed(scopes)) if isinstance(each, Mapping) and name in each)
    return scope if name == "." else next((each[name] for each in holders), default)
