"""How the command line spells the options that messages mention."""

from pathlib import Path

from stage_server.defaults import DEFAULT_LOGS

_FLAGS = {
    "notes": "--note",
    "open_seats": "--open-seat",
    "retake": "--from",
    "role": "ROLE",
    "scenes": "--scene",
    "understudies": "--understudy",
    "variants": "--variant",
    "companies": "--company",
}
"""The command line's spelling of each option whose flag is not just its Python name with hyphens."""


def as_flag(field: str, example: str) -> str:
    """Spell an option as it is typed on the command line, such as `--model NAME`."""
    flag = _FLAGS.get(field) or f"--{field.replace('_', '-')}"
    return f"{flag} {example}" if example else flag


def logs_flag(logs: Path) -> list[str]:
    """The words that a suggested command needs in order to use this folder of takes: none, if it is the default."""
    return [] if logs == DEFAULT_LOGS else ["--logs", str(logs)]
