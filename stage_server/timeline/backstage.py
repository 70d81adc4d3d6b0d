"""Make the clips for the backstage view: each seat's state and spending, and the script beside what was said."""

from dataclasses import replace
from typing import Any

from stage_server.log.describing import describe_act, describe_change
from stage_server.log.events import Card, Cue, Curtain, Open, Pause, Restore, Seat, Spending, Status, Usage, View
from stage_server.log.fold import Change
from stage_server.log.player_names import guest_label, tag
from stage_server.log.state import Act, Occupant
from stage_server.play.matching import is_ad_lib, normalise, phrases
from stage_server.play.model import Beat, Play
from stage_server.text import one_line
from stage_server.timeline.clips import BookClip, Clip, Excerpt, SeatClip

_SPEECHES_SHOWN = 8
"""How many of the latest speeches made in a beat the backstage view shows beside the beat's script."""


class Backstage:
    """Follows a take's events, and makes the backstage view's clips.

    The `seat` tracks have each seat's state and spending, and the `book` track has the script beside what was said.
    """

    def __init__(self, play: Play) -> None:
        self._play = play
        self._seats = {role: SeatClip(f"seat/{role}", 0, 0) for role in play.roles}
        self._cued_at: dict[str, float] = {}
        self._beat: Beat | None = None
        self._said: list[list[Excerpt]] = []

    def add(self, change: Change, t: float, clock: float) -> list[Clip]:
        """Return the backstage clips for one thing that an event did, such as a cue, a speech or a model call.

        `t` is the clips' time in seconds of playback, and `clock` is the event's timestamp in Unix seconds.
        """
        before = dict(self._seats)
        clips: list[Clip] = []
        match change.happening:
            case Seat(role=role) as seat:
                self._seat(role, seat)
                self._set(role, state="waiting")
            case Restore() as snapshot:
                self._restore(snapshot, change)
            case Cue(beat=number, roles=roles):
                self._begin_beat(number)
                self._set_thinking(dict.fromkeys(roles, clock))
            case Curtain(cause=str()):
                self._set_thinking({})
            case Status(role=role, state=state, detail=detail):
                untroubled = "thinking" if role in self._cued_at else "waiting"
                why = one_line(detail) if state == "delayed" else ""
                self._set(role, state=state if state in ("delayed", "retrying", "gone") else untroubled, why=why)
            case Usage(role=role, calls=calls, cost=cost):
                self._set(role, calls=calls, cost=cost)
            case Act() as act:
                if act.role in self._cued_at:
                    self._set(act.role, state="waiting", thought=round(max(clock - self._cued_at.pop(act.role), 0), 1))
                if act.text:
                    clips.append(self._book_clip(act, t))
        return [*clips, *(replace(seat, t=t) for role, seat in self._seats.items() if seat != before[role])]

    def line(self, change: Change) -> str:
        """Describe what an event did in one line, perhaps empty, for the backstage view's list of events."""
        match change.happening:
            case Act() as act:
                return one_line(act.text or describe_act(self._play, act))
            case Open():
                return one_line(self._play.title)
            case Seat(role=role) as seat:
                return f"{role}: {tag(seat)}"
            case Cue(beat=beat, roles=roles):
                return f"beat {beat}: {', '.join(roles)}"
            case Curtain(state=state, cause=cause):
                return f"{state}: {cause}" if cause else state
            case Status(role=role, state=state, detail=detail):
                return one_line(f"{role} is {state}. {detail}")
            case Card(text=text):
                return one_line(text)
            case Pause(seconds=seconds):
                return f"{seconds:g} s"
            case View(name=name):
                return name
            case Restore():
                return "a cut" if self._beat else ""
            case Usage() as usage:
                return f"{usage.role}: {usage.calls} calls, {usage.input_tokens + usage.output_tokens:,} tokens"
        return describe_change(self._play, change) or ""

    def _restore(self, snapshot: Restore, change: Change) -> None:
        """Set each seat's occupant and spending, and the current beat, to those in a `restore` event."""
        for role in self._seats:
            occupant = snapshot.seats.get(role)
            spent = snapshot.spending.get(role, Spending())
            if occupant != change.before.seats.get(role):
                self._seat(role, occupant)
            if snapshot.beat is not None:
                self._set(role, state="waiting", why="", calls=spent.calls, cost=spent.cost)
        if snapshot.beat is not None:
            self._begin_beat(snapshot.beat)
            self._cued_at = {}

    def _begin_beat(self, number: int) -> None:
        """Make this beat the current one, and forget what was said in the previous beat."""
        self._beat = self._play.beat_numbered.get(number)
        self._said = []

    def _seat(self, role: str, occupant: Occupant | None) -> None:
        """Show a new occupant in a role's seat."""
        player = occupant.player if occupant else None
        self._set(role, tag=tag(occupant), player=player, guest_label=guest_label(occupant), thought=None)

    def _set(self, role: str, **changes: Any) -> None:
        """Change some fields of a role's seat. A role that the play does not have is ignored."""
        if role in self._seats:
            self._seats[role] = replace(self._seats[role], **changes)

    def _set_thinking(self, cued_at: dict[str, float]) -> None:
        """Show the roles in `cued_at` as thinking and the rest as waiting, except any delayed, retrying or gone.

        `cued_at` has the timestamp of each role's cue.
        """
        self._cued_at = cued_at
        for role, seat in self._seats.items():
            if seat.state in ("waiting", "thinking"):
                self._set(role, state="thinking" if role in cued_at else "waiting")

    def _book_clip(self, act: Act, t: float) -> BookClip:
        """Make the backstage clip that shows a speech beside its beat's script, with the ad-libs marked.

        A speech made out of turn is shown with no script, so all of it counts as ad-lib.
        """
        speaker = self._play.puppets[act.puppet_id].name
        speech = one_line(act.text or "")
        beat = self._beat
        if beat is None or act.role not in beat.roles or not beat.lines:
            return BookClip("book", t, 0, None, [], speaker, [_split_round_ad_libs(speech, [])])
        script = [one_line(step.text) for step in beat.steps if step.text]
        self._said = [*self._said, _split_round_ad_libs(speech, script)][-_SPEECHES_SHOWN:]
        return BookClip("book", t, 0, beat.number, script, speaker, self._said)


def _split_round_ad_libs(speech: str, script: list[str]) -> list[Excerpt]:
    """Split a speech into its ad-libs and the text between them, which together are the whole speech."""
    written = [normalise(" ".join(script))]
    excerpts = []
    taken = end = 0
    for phrase in phrases(speech):
        start = speech.index(phrase, end)
        end = start + len(phrase)
        if is_ad_lib(phrase, written):
            excerpts += [Excerpt(speech[taken:start], ad_lib=False), Excerpt(phrase, ad_lib=True)]
            taken = end
    excerpts.append(Excerpt(speech[taken:], ad_lib=False))
    return [excerpt for excerpt in excerpts if excerpt.text]
