"""Write a take out in Markdown, laid out as a script."""

import re
from collections.abc import Iterator
from itertools import groupby

from stage_server.analysis.report import occupants_of
from stage_server.durations import format_duration
from stage_server.log.describing import describe_act, describe_change
from stage_server.log.events import Card, Curtain, Missed, Silence
from stage_server.log.player_names import tag
from stage_server.log.state import Act, Occupant
from stage_server.log.take import Take
from stage_server.text import one_line, printable, speech_lines
from stage_server.timeline.clips import MANNERS, SceneClip
from stage_server.timeline.played import PlayedEvent, play_through


def transcript(take: Take, start: float = 0, end: float = float("inf")) -> str:
    """Write a take as a script in Markdown: all of it, or the part that is shown from `start` to `end`, in seconds."""
    whole = play_through(take)
    shown = [played for played in whole if played.entry.t <= end and played.until >= start]
    length = min(end, whole[-1].entry.end) - start
    facts = [
        take.play.author,
        f"{'Take' if take.opening.cut_from is None else 'Cut'} {take.opening.take}",
        f"Running time {format_duration(length)}",
    ]
    paragraphs = [
        f"# {_plain(take.play.title)}",
        " · ".join(_plain(fact) for fact in facts if fact),
        "\n".join(_cast(take, whole)),
    ]
    # Business that runs on is one direction, as a script would print it.
    parts = (part for played in shown for part in _paragraphs(take, played))
    for is_direction, run in groupby(parts, key=lambda part: part[0]):
        texts = [text for _, text in run]
        paragraphs += [f"*\\[{' '.join(texts)}\\]*"] if is_direction else texts
    return "\n\n".join(paragraphs) + "\n"


def _plain(text: str) -> str:
    """Put text on one line, escaped so that Markdown will leave it alone."""
    marked = re.sub(r"[\\`*_\[\]|~$#]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", r"\\\g<0>", one_line(text))
    return re.sub(r"&(?=#?\\?#?\w+;)", "&amp;", marked).replace("<", "&lt;").replace(">", "&gt;")


def _cast(take: Take, whole: list[PlayedEvent]) -> Iterator[str]:
    """The rows of the table that says who played each role."""
    yield "| Role | Plays | Played by |\n|---|---|---|"
    for name, role in take.play.roles.items():
        puppets = ", ".join(take.play.puppets[puppet].name for puppet in role.puppets)
        cells = name, puppets, ", then ".join(map(_player, occupants_of(name, whole))) or "not recorded"
        yield f"| {' | '.join(map(_plain, cells))} |"


def _player(seat: Occupant) -> str:
    """How the table of the cast names whoever had a seat, with the model's full name for a Hermes agent."""
    return f"Hermes Agent on {tag(seat)} ({seat.model})" if seat.player == "hermes" and seat.model else tag(seat)


def _paragraphs(take: Take, played: PlayedEvent) -> Iterator[tuple[bool, str]]:
    """Yield the Markdown paragraphs for one event, each as a pair: whether it is a stage direction, and its text."""
    number = f"`#{played.event.event_id}`"
    yield from ((False, f"## {_plain(clip.title)}") for clip in played.entry.clips if isinstance(clip, SceneClip))
    for change in played.changes:
        match change.happening:
            case Act(text=str(text)) as act:
                mood = f" ({act.emotion})" if act.emotion not in (None, "neutral") else ""
                name = _plain(take.play.puppets[act.puppet_id].name.upper())
                lines = [_plain(line) for line in speech_lines(printable(text))]
                manner = MANNERS.get(act.where or act.tool, mood) + (" (edited)" if played.event.is_reworded else "")
                yield False, "  \n".join([f"**{name}**{manner} {number}", *lines])
            case Act() as act if not act.is_reaction:
                deed = f"{take.play.puppets[act.puppet_id].name} {describe_act(take.play, act)}"
                yield True, f"{_plain(deed)}. {number}"
            case Card(text=text):
                rows = (row.replace("\t", ": ") for row in text.splitlines() if row.strip())
                yield False, "  \n".join(f"> {_plain(row)}" for row in rows)
            case Curtain(state="down", cause=cause):
                early = f" early ({_plain(cause)})" if cause and cause != "finished" else ""
                yield True, f"The curtain falls{early}. {number}"
            case Act() | Curtain() | Silence() | Missed():
                yield True, f"{_plain(describe_change(take.play, change) or '')} {number}"
