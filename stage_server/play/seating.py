"""Who plays whom: the manifest's roles, and seats for the speakers that it leaves out."""

from collections import Counter
from collections.abc import Callable

from rapidfuzz import fuzz, process

from stage_server.errors import nearest
from stage_server.limits import MODELS
from stage_server.play.faults import Faults
from stage_server.play.labels import is_everyone, joint_parts
from stage_server.play.manifest import Manifest
from stage_server.play.model import COURT, Role, Wake
from stage_server.play.script import Script, Words
from stage_server.text import identifier

_NEAR = 10
"""Speakers within this many speeches of each other are probably on stage together."""


def seat(
    manifest: Manifest, script: Script, faults: Faults, blame: Callable[[tuple[str, ...], str], None]
) -> dict[str, Role]:
    """`blame` reports a fault at a key of the manifest."""
    puppets: dict[str, list[str]] = {}
    owners: dict[str, str] = {}
    for name, table in manifest.roles.items():
        for puppet in table.puppets or [name]:
            if name == "stage":
                blame(("roles", name), "the log keeps the name 'stage' for itself. Give this role another.")
            elif puppet != identifier(puppet):
                blame(("roles", name, "puppets"), f"write the puppet '{puppet}' as '{identifier(puppet)}'.")
            elif puppet in owners:
                blame(("roles", name, "puppets"), f"the puppet '{puppet}' already belongs to {owners[puppet]}.")
            else:
                puppets.setdefault(owners.setdefault(puppet, name), []).append(puppet)
    speeches = list({words.speech: words for words in script.passages if isinstance(words, Words)}.values())
    turns = [identifier(words.speaker) for words in speeches]
    counts, listed = Counter(turns), set(owners)
    first = dict(reversed(list(zip(turns, speeches, strict=True))))
    alone = {turn for turn in counts if not is_everyone(turn)} | listed
    left = [turn for turn in counts if turn not in listed and not (alone and is_everyone(turn))]
    left = [turn for turn in left if not joint_parts(first[turn].speaker, alone)]
    for turn in [turn for turn in left if not 0 < len(turn) <= 58]:
        faults.stop(script.path, first[turn].speech, f"{first[turn].speaker[:60]!r} cannot be a name. Use a few words.")
        left.remove(turn)
    _doubt(manifest, script, faults, {turn: first[turn] for turn in left}, counts, listed)

    leads = sorted(left, key=lambda turn: -counts[turn])[: max(MODELS - len(puppets), not set(puppets) - {COURT})]
    for turn in (turn for turn in left if turn in leads):
        puppets[f"{turn}-role" if turn in (COURT, "stage", "default", *puppets) else turn] = [turn]
    for turn in sorted((turn for turn in left if turn not in leads), key=lambda turn: -counts[turn]):
        places = [at for at, other in enumerate(turns) if other == turn]
        beside = Counter(other for at in places for other in turns[max(at - _NEAR, 0) : at + _NEAR + 1])
        players = (own for role, own in puppets.items() if role != COURT)
        min(players, key=lambda own: (sum(beside[p] for p in own), len(own), sum(counts[p] for p in own))).append(turn)

    def wakes(role: str) -> list[Wake]:
        given = manifest.roles[role].wakes_on if role in manifest.roles else None
        return ["speech"] if given is None and role == COURT else given or []

    return {role: Role(puppets=own, wakes_on=wakes(role)) for role, own in puppets.items()}


def _doubt(
    manifest: Manifest, script: Script, faults: Faults, left: dict[str, Words], counts: Counter[str], listed: set[str]
) -> None:
    """A speaker whom no role lists is a slip, if the manifest lists the rest or another is spelt almost alike."""
    mentioned = {*manifest.puppets, *(prop.held_by for prop in manifest.props.values())}
    mentioned |= {role for cast in manifest.casts.values() for role in cast}
    complete = len(listed & set(counts)) > len(left)
    for turn, words in left.items():
        others = [*listed, *(other for other in counts if counts[other] > 2 * counts[turn] and counts[turn] < 3)]
        if turn not in mentioned and (complete or process.extractOne(turn, others, scorer=fuzz.ratio, score_cutoff=85)):
            fix = "If it is someone new, list it under a role's puppets in play.toml."
            faults.warn(script.path, words.speech, f"no role plays {words.speaker}.{nearest(turn, others)} {fix}")
