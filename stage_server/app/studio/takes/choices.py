"""Turn what a user chooses on the record page into the options and the draft of a take. No provider is asked."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from stage_server.agents.casting import EVERY_ROLE, CastOptions, as_dict, role_named
from stage_server.agents.keys import OPENROUTER_KEY, find_key
from stage_server.agents.models import OPENROUTER
from stage_server.agents.user_casts import UserCasts
from stage_server.app.load_play import load_play
from stage_server.app.plan_takes import BatchOptions, what_to_play
from stage_server.app.studio.plays.shelf import PlayShelf
from stage_server.app.studio.studio import Studio
from stage_server.app.studio.takes.wording import ONLY_UNDERSTUDIES
from stage_server.bundled import DEFAULT_PLAY
from stage_server.errors import InputError
from stage_server.files import digest_of
from stage_server.log.take import Take
from stage_server.play.folder import UNDERSTUDIES, PlayFolder
from stage_server.play.model import Frozen, Play
from stage_server.progress import Reporter
from stage_server.rules.retake import Retake
from stage_server.take.options import RetakeFrom
from stage_server.take.planning import TakeDraft, draft_take

_BY_ROLE = ("model", "base_url", "provider")


class SeatChoice(Frozen):
    """Who fills one seat in place of the cast's choice: a model at OpenRouter, an understudy or the user."""

    player: Literal["model", "understudy", "me"]
    model: str = ""


class RetakeChoice(Frozen):
    """The take to play on from, and the event at which to do so. With no event, all that was played is kept."""

    take: str
    event: int | None = None
    again: bool = False
    """Whether the event is played again. If not, it is the last to be kept."""


class TakeChoices(Frozen, extra="forbid"):
    """The JSON that a page posts to describe a take. It names things by id, and has no place for an endpoint."""

    play: str | None = None
    """None means the default play. A retake's play is found from its take."""
    scenes: list[str] = []
    cast: str | None = None
    model: str | None = None
    """A model at OpenRouter for every seat. With neither this nor `cast`, the studio's own options apply."""
    seats: dict[str, SeatChoice] = {}
    retake: RetakeChoice | None = None


@dataclass(frozen=True)
class ChosenTake:
    """A take as the user has chosen it, ready for `plan_takes`."""

    name: str | None
    given: PlayFolder | None
    """The play on the shelf, whose name is `name`. Both are None for a retake of a play that is not there."""
    options: BatchOptions
    draft: TakeDraft
    retake: Retake | None

    @property
    def digest(self) -> str:
        """A hash of all that the take's cost depends on, so that none is begun on the strength of an old estimate."""
        draft = self.draft
        return digest_of(ascii((draft.play_folder.play, draft.settings, draft.casting)).encode())


def play_titles(studio: Studio) -> list[dict[str, str]]:
    """The name and title of each play on the shelf. One that cannot be read has its name for a title."""
    readable = _readable_plays(studio)
    names = PlayShelf(studio.options.plays).paths()
    return [{"name": name, "title": readable[name].title if name in readable else name} for name in names]


def choose_take(studio: Studio, choices: TakeChoices) -> ChosenTake:
    """Read the play, and any earlier take, and fill the seats. This blocks. Raises InputError."""
    name: str | None
    options = BatchOptions(logs=studio.options.logs, max_cost=studio.options.max_cost)
    if choices.retake:
        earlier = studio.library.take(choices.retake.take)
        name, given = _find_play(studio, earlier.play)
        options = options.model_copy(update={"retake": _retake_point(earlier, choices.retake)})
    else:
        name = choices.play or DEFAULT_PLAY
        given = load_play(PlayShelf(studio.options.plays).path(name))
        options = options.model_copy(update={"scenes": choices.scenes})
    try:
        play_folder, retake, scenes = what_to_play(given, options, Reporter())
    except InputError as error:
        if error.field == "retake":
            advice = "Play the line again, or choose an earlier one."
            raise InputError("The play ends there, so nothing is left to record.", advice=advice) from error
        raise
    options = options.model_copy(update={"cast": _cast_options(studio.options.cast, choices, play_folder)})
    draft = draft_take(play_folder, options.model_copy(update={"scenes": scenes}))
    return ChosenTake(name, given, options, draft, retake)


def require_means(studio: Studio, chosen: ChosenTake) -> None:
    """Raise InputError if the take has models, and the studio lacks the key or the money for them."""
    providers = {model.provider for model in chosen.draft.casting.models.values()}
    if providers and studio.budget.left <= 0:
        raise InputError(ONLY_UNDERSTUDIES)
    if OPENROUTER in providers and not find_key(OPENROUTER_KEY):
        raise InputError("These models need an OpenRouter key. Paste one below, or choose the understudies.")


def cast_names(play_folder: PlayFolder) -> list[str]:
    """The named casts that could play this play: its own, the user's, and the understudies."""
    with_models = [name for name, cast in play_folder.casts.items() if cast]
    return list(dict.fromkeys([*with_models, *UserCasts().casts, UNDERSTUDIES]))


def _readable_plays(studio: Studio) -> dict[str, PlayFolder]:
    plays = {}
    for name, path in PlayShelf(studio.options.plays).paths().items():
        with suppress(InputError, OSError):
            plays[name] = load_play(path)
    return plays


def _find_play(studio: Studio, performed: Play) -> tuple[str, PlayFolder] | tuple[None, None]:
    """The play on the shelf that a take was made from, under the title that it had then.

    It has the take's roles and scenes, and either its title or most of its lines. One with the title wins over one that
    has been renamed, and then one with the very same lines over an edited copy.
    """
    lines, alike = _lines_of(performed), []
    for name, each in _readable_plays(studio).items():
        play, is_renamed = each.play.model_copy(update={"title": performed.title}), each.title != performed.title
        if play.same_as(performed) and (not is_renamed or len(lines & _lines_of(play)) > len(lines) / 2):
            alike.append(((is_renamed, play.beats != performed.beats), name, replace(each, play=play)))
    return min(alike, key=lambda found: found[0])[1:] if alike else (None, None)


def _lines_of(play: Play) -> set[str]:
    return {line for beat in play.beats for line in beat.lines}


def _retake_point(earlier: Take, choice: RetakeChoice) -> RetakeFrom:
    ids, event = [each.event_id for each in earlier.events], choice.event
    if event is not None:
        if ids.count(event) != 1:
            raise InputError("That line is no longer in the take. Open the take, and choose the line again.")
        event = ids[max(ids.index(event) - 1, 0)] if choice.again else event
    return RetakeFrom(take=str(earlier.path.absolute()), event_id=event)


def _cast_options(default: CastOptions, choices: TakeChoices, play_folder: PlayFolder) -> CastOptions:
    """The chosen cast, or else the studio's own, with the user's choices for single seats laid over it."""
    if choices.cast is not None and choices.cast not in cast_names(play_folder):
        raise InputError(f"This play has no cast called “{choices.cast[:60]}”. Choose another.")
    if choices.model is not None:
        base = CastOptions(cast=UNDERSTUDIES, model=_named(choices.model, "every seat"))
    else:
        base = default if choices.cast is None else CastOptions(cast=choices.cast)
    by_role = {field: _for_this_play(as_dict(getattr(base, field)), play_folder) for field in _BY_ROLE}
    understudies, open_seats = [], {}
    for name, seat in choices.seats.items():
        role = role_named(name, play_folder, "seats")
        for values in by_role.values():
            values.pop(role, None)
        if seat.player == "model":
            by_role["model"][role], by_role["provider"][role] = _named(seat.model, role), OPENROUTER
        elif seat.player == "understudy":
            understudies.append(role)
        else:
            open_seats[role] = ""
    cast = base.cast if base.cast in cast_names(play_folder) else None
    if cast is None and not by_role["model"]:  # an endpoint with no model left to serve would be refused
        by_role = {}
    return CastOptions(cast=cast, **by_role, understudies=understudies, open_seats=open_seats)


def _for_this_play(values: dict[str, str], play_folder: PlayFolder) -> dict[str, str]:
    """Leave out the roles that this play lacks, since the studio's own options serve all its plays."""
    kept = {}
    for name, value in values.items():
        with suppress(InputError):
            kept[name if name == EVERY_ROLE else role_named(name, play_folder, "model")] = value
    return kept


def _named(model: str, whom: str) -> str:
    if not model.strip():
        raise InputError(f"Type the name of a model for {whom}, such as moonshotai/kimi-k2.5.")
    return model.strip()
