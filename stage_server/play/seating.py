"""Decide which role plays each speaker in the script: as play.toml says, or automatically where it is silent."""

from collections import Counter
from collections.abc import Callable

from rapidfuzz import fuzz, process

from stage_server.errors import nearest
from stage_server.limits import MAX_MODELS
from stage_server.messages import Hint
from stage_server.play.faults import Fault, Faults
from stage_server.play.labels import is_everyone, joint_parts
from stage_server.play.manifest import Manifest
from stage_server.play.model import COURT, Role, Wake
from stage_server.play.script import Script, SpokenLine
from stage_server.text import identifier

_NEARBY_SPEECHES = 10
"""Speakers within this many speeches of each other are probably on stage together."""

ReportKey = Callable[[tuple[str, ...], str], None]
"""Reports a fault at a key of play.toml. It takes the key's path and the message."""


def assign_roles(manifest: Manifest, script: Script, faults: Faults, report_key: ReportKey) -> dict[str, Role]:
    """Return the play's roles by id, so that every speaker in the script is a puppet of one of them.

    A speaker whom play.toml does not list gets a new role while there are seats, those with the most speeches first.
    The rest become extra puppets of other roles.
    """
    puppets = _listed_puppets(manifest, report_key)
    listed = {puppet for own in puppets.values() for puppet in own}
    speeches = script.speeches()
    speakers = [identifier(speech.speaker) for speech in speeches]
    counts = Counter(speakers)
    unlisted = _unlisted_speakers(script, speeches, listed, faults)
    _warn_of_slips(manifest, script, faults, unlisted, counts, listed)

    has_actor = bool(set(puppets) - {COURT})
    free_seats = max(MAX_MODELS - len(puppets), 0 if has_actor else 1)
    largest_first = sorted(unlisted, key=lambda speaker: -counts[speaker])
    leads = largest_first[:free_seats]
    for speaker in unlisted:
        if speaker in leads:
            reserved = speaker in (COURT, "stage", "default", *puppets)
            puppets[f"{speaker}-role" if reserved else speaker] = [speaker]
    for speaker in largest_first[free_seats:]:
        puppets[_role_to_double(speaker, puppets, speakers, counts)].append(speaker)
    return {role: Role(puppets=own, wakes_on=_wakes_on(manifest, role)) for role, own in puppets.items()}


def _listed_puppets(manifest: Manifest, report_key: ReportKey) -> dict[str, list[str]]:
    """Return the puppets that play.toml gives each role. Any with a bad or repeated name is reported and left out."""
    puppets: dict[str, list[str]] = {}
    owners: dict[str, str] = {}
    for name, table in manifest.roles.items():
        for puppet in table.puppets or [name]:
            if name == "stage":
                report_key(("roles", name), "the log keeps the name 'stage' for itself. Give this role another.")
            elif puppet != identifier(puppet):
                report_key(("roles", name, "puppets"), f"write the puppet '{puppet}' as '{identifier(puppet)}'.")
            elif puppet in owners:
                report_key(("roles", name, "puppets"), f"the puppet '{puppet}' already belongs to {owners[puppet]}.")
            else:
                owners[puppet] = name
                puppets.setdefault(name, []).append(puppet)
    return puppets


def _unlisted_speakers(
    script: Script, speeches: list[SpokenLine], listed: set[str], faults: Faults
) -> dict[str, SpokenLine]:
    """Find the speakers who are not among the puppets `listed` in play.toml, each with its first speech.

    A name for several speakers at once, such as ALL or "Ann and Bob", needs no role and is left out.
    """
    first_speeches: dict[str, SpokenLine] = {}
    for speech in speeches:
        first_speeches.setdefault(identifier(speech.speaker), speech)
    individuals = {speaker for speaker in first_speeches if not is_everyone(speaker)} | listed
    unlisted = {}
    for speaker, first in first_speeches.items():
        if speaker in listed or (individuals and is_everyone(speaker)) or joint_parts(first.speaker, individuals):
            continue
        if 0 < len(speaker) <= 58:
            unlisted[speaker] = first
        else:
            faults.error(script.path, first.speech, f"{first.speaker[:60]!r} cannot be a name. Use a few words.")
    return unlisted


def _role_to_double(speaker: str, puppets: dict[str, list[str]], speakers: list[str], counts: Counter[str]) -> str:
    """Choose the role that will also play `speaker`, for whom there is no seat left.

    It is the role whose puppets speak near this speaker least often, then with fewest puppets, then with fewest
    speeches. `speakers` is the speaker of each speech in the play, in order, and `counts` is their totals.
    """
    places = [at for at, other in enumerate(speakers) if other == speaker]
    meetings = Counter(
        other for at in places for other in speakers[max(at - _NEARBY_SPEECHES, 0) : at + _NEARBY_SPEECHES + 1]
    )

    def burden(role: str) -> tuple[int, int, int]:
        own = puppets[role]
        return sum(meetings[puppet] for puppet in own), len(own), sum(counts[puppet] for puppet in own)

    return min((role for role in puppets if role != COURT), key=burden)


def _wakes_on(manifest: Manifest, role: str) -> list[Wake]:
    """List the happenings that invite a role to interrupt: as in play.toml, or else `speech` for the court alone."""
    given = manifest.roles[role].wakes_on if role in manifest.roles else None
    if given is not None:
        return given
    return ["speech"] if role == COURT else []


def _warn_of_slips(
    manifest: Manifest,
    script: Script,
    faults: Faults,
    unlisted: dict[str, SpokenLine],
    counts: Counter[str],
    listed: set[str],
) -> None:
    """Warn of each speaker who is not in play.toml and may be a typing mistake.

    That is suspected if play.toml lists most of the speakers, or if another speaker's name is spelt almost alike.
    """
    mentioned = {*manifest.puppets, *(prop.held_by for prop in manifest.props.values())}
    mentioned |= {role for cast in manifest.casts.values() for role in cast}
    most_are_listed = len(listed & set(counts)) > len(unlisted)
    for speaker, first in unlisted.items():
        if speaker in mentioned:
            continue
        others = [*listed, *(other for other in counts if counts[other] > 2 * counts[speaker] and counts[speaker] < 3)]
        if most_are_listed or process.extractOne(speaker, others, scorer=fuzz.ratio, score_cutoff=85):
            problem = f"no role plays {first.speaker}.{nearest(speaker, others)}"
            hint = Hint("If it is someone new, list it under a role's puppets in play.toml.")
            faults.add(Fault(script.path, first.speech, problem, hint, unseated=speaker))
