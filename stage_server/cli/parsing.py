"""Parse the flags whose values have a syntax of their own, such as `ROLE=VALUE`, into the typed options for `app/`."""

import re

from stage_server.agents.casting import EVERY_ROLE, CastOptions
from stage_server.editing.notation import split_at_sign
from stage_server.errors import InputError, unknown
from stage_server.take.options import RetakeFrom
from stage_server.training.audition.variants import VariantOptions

_VARIANT_PARTS = ("model", "soul", "skills")


def cast_options(
    cast: str | None,
    models: list[str] | None,
    base_urls: list[str] | None,
    providers: list[str] | None,
    understudies: list[str] | None = None,
    open_seats: list[str] | None = None,
) -> CastOptions:
    """Parse the flags that say who fills each seat into `CastOptions`.

    A model, a base URL or a provider is written `[ROLE=]VALUE`, and a seat for a guest `ROLE[=LABEL]`.
    """
    return CastOptions(
        cast=cast,
        model=_by_role(models),
        base_url=_by_role(base_urls),
        provider=_by_role(providers),
        understudies=understudies or [],
        open_seats=dict(named_values(open_seats)),
    )


def scene_names(given: list[str] | None) -> list[str]:
    """Read `--scene`, which may be repeated or may list names with commas."""
    return [name for names in given or [] for name in names.split(",")]


def named_values(given: list[str] | None) -> list[tuple[str, str]]:
    """Split each `NAME[=VALUE]`. A value that is left out is empty."""
    return [(name, value) for name, _, value in (entry.partition("=") for entry in given or [])]


def notes_by_name(given: list[str] | None) -> dict[str, str]:
    """Parse each `--note ROLE=TEXT` into text by role. Several notes for one role are joined with line breaks."""
    notes: dict[str, str] = {}
    for name, text in named_values(given):
        if not text.strip():
            raise InputError(f"write it as ROLE=TEXT. There is no text after {name[:60]!r}.", field="notes")
        notes[name] = f"{notes[name]}\n{text}" if name in notes else text
    return notes


def retake_point(text: str | None) -> RetakeFrom | None:
    """Parse `--from TAKE[@EVENT]`: the take that a retake continues, and the last event to keep. None if not given."""
    if text is None:
        return None
    take, event = split_at_sign(text)
    if event is not None and not re.fullmatch("[0-9]{1,18}", event):
        raise InputError(f"write it as TAKE@EVENT, with an event's id, and not '{event[:40]}'.", field="retake")
    return RetakeFrom(take=take, event_id=None if event is None else int(event))


def variant_options(text: str) -> VariantOptions:
    """Parse one set-up of an actor to audition, `NAME=model:SLUG,soul:FILE,skills:DIR`. Only the name is required."""
    name, _, spec = (part.strip() for part in text.partition("="))
    if ":" in name or not name:
        example = "NAME=model:SLUG,soul:FILE,skills:DIR"
        raise InputError(f"--variant {text[:60]!r}: start with a short name, as in {example}.")
    parts: dict[str, str] = {}
    for part in filter(None, re.split(r",(?=\s*\w+:)", spec.rstrip(","))):
        kind, _, value = (piece.strip() for piece in part.partition(":"))
        if kind not in _VARIANT_PARTS:
            raise InputError(f"--variant {name}: {unknown('part', kind, _VARIANT_PARTS)} Write each as in model:SLUG.")
        if kind in parts or not value:
            raise InputError(f"--variant {name}: give {kind} one value.")
        parts[kind] = value
    return VariantOptions(name=name, **parts)


def _by_role(given: list[str] | None) -> dict[str, str] | None:
    """Parse values written `[ROLE=]VALUE` into a dict by role, with `*` for no role. None if there are no values.

    An `=` inside a URL is not mistaken for the one that follows a role.
    """
    values = {}
    for entry in given or []:
        scoped = re.fullmatch(r"([\w-]+)=(.*)", entry)
        role, value = scoped.groups() if scoped else (EVERY_ROLE, entry)
        values[role] = value
    return values or None
