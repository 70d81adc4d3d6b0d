"""What `theater report` prints. Lines are marked with `-`, `+` or `!` as well as colour, so marks survive a pipe."""

from collections.abc import Iterator
from itertools import groupby

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from stage_server.analysis.report import FEW_HECKLES, Report
from stage_server.analysis.script_match import Said
from stage_server.cli.tables import table
from stage_server.durations import format_duration
from stage_server.log.describing import describe_change
from stage_server.log.events import Silence
from stage_server.play import matching
from stage_server.text import one_line
from stage_server.timeline.clips import MANNERS
from stage_server.timeline.played import PlayedEvent

_KEY = Text.assemble(("- dropped", "red"), "   ", ("+ invented", "green"), "   ", ("! stolen", "magenta"))


def report_layout(report: Report) -> RenderableType:
    """Lay out a report: the script beside what was said, and then the counts for each role and scene."""
    record = report.as_json()
    facts = [record["take"], record["cause"] or "no curtain", f"runs {format_duration(report.running_time_s)}"]
    tallies = ", ".join(f"{name} {record[name]}" for name in ("collisions", "silences", "prompts", "missed"))
    reactions = ", ".join(f"{kind} {count}" for kind, count in report.reactions.items())
    roles = [
        [
            role,
            ", then ".join(counts.players),
            *map(str, (counts.delivered, counts.dropped, counts.stolen, counts.invented)),
        ]
        for role, counts in report.roles.items()
    ]
    scenes = [
        [
            one_line(scene.name),
            format_duration(scene.running_time_s),
            str(scene.heckles),
            f"under {FEW_HECKLES} heckles" if scene.few_heckles else "",
        ]
        for scene in report.scenes
    ]
    return Group(
        Text(one_line(" · ".join([record["title"], *facts])), "bold"),
        _KEY,
        *_scenes(report),
        "",
        table(["Role", "Played by", ">Delivered", ">Dropped", ">Stolen", ">Invented"], roles),
        "",
        table(["Scene", ">Runs", ">Heckles", ""], scenes),
        "",
        *([Text(f"The court's reactions: {reactions}.")] if reactions else []),
        Text(f"{tallies.capitalize()}. These count lines. Whether it is funny is for you to say."),
    )


def _scenes(report: Report) -> Iterator[RenderableType]:
    """A heading and a table for each scene, with a row for each beat."""
    spoken = {said.place: said for said in report.speeches}
    notes = {id(played): _lapse(played) for played in report.lapses}
    notes |= {id(played): _reaction(report, played) for played in report.played_events if played.reaction}
    for scene, run in groupby(_beats(report), key=lambda beat: beat[0]):
        sheet = Table(box=box.HORIZONTALS, show_lines=True, expand=True, pad_edge=False)
        sheet.add_column("Beat", justify="right")
        sheet.add_column("The script", ratio=2, overflow="fold")
        sheet.add_column("What was said", ratio=3, overflow="fold")
        for _, number, places in run:
            happened = [
                _said(report, spoken[place]) if place in spoken else notes[id(report.played_events[place])]
                for place in places
                if place in spoken or id(report.played_events[place]) in notes
            ]
            if happened or report.reading.script.get(number or 0):
                sheet.add_row(str(number or ""), _written(report, number), Group(*happened))
        if sheet.rows:
            yield Text(f"\nScene: {one_line(scene)}", "bold")
            yield sheet


def _beats(report: Report) -> Iterator[tuple[str, int | None, list[int]]]:
    """Yield the rows of the report: a beat's scene, its number, and the indexes of its events in the log.

    The number is None for events that belong to no beat. In a log that has no `cue` events, a beat that was skipped
    gets an empty row, so that its lines show as dropped.
    """
    read = {said.place: said for said in report.speeches}
    cued, play, last = any(played.beat for played in report.played_events), report.take.play, 0
    beat_at: dict[int, int | None] = {}
    reached = None
    for place, played in enumerate(report.played_events):
        reached = read[place].beat if place in read else reached
        if cued or place in read or played.reaction:
            beat_at[place] = played.beat if cued else reached
    for number, run in groupby(beat_at, beat_at.get):
        passed = [] if cued else [beat for beat in report.beats if last < beat.number < (number or 0)]
        yield from ((beat.scene, beat.number, []) for beat in passed)
        beat, last = play.beat_numbered.get(number or 0), max(last, number or 0)
        yield beat.scene if beat else play.scenes[0].name, number, list(run)


def _written(report: Report, number: int | None) -> Text:
    """The report's cell for a beat's scripted lines. A line that was dropped is red, and marked `-`."""
    text, dropped = Text(), set(report.dropped)
    for puppet, run in groupby(report.reading.script.get(number or 0, []), key=lambda line: line.puppet):
        text.append(f"{one_line(report.take.play.puppets[puppet].name).upper()}\n", "bold")
        for line in run:
            if line in dropped:
                text.append(f"- {one_line(line.text)}\n", "red")
            else:
                text.append(f"{one_line(line.text)}\n", "" if line in report.reading.delivered else "dim")
    text.rstrip()
    return text


def _said(report: Report, said: Said) -> Text:
    """The report's text for one speech: its event id, speaker, timing and words.

    An ad-lib is marked `+`, and a line that was stolen from another role's part is marked `!`.
    """
    name = one_line(report.take.play.puppets[said.act.puppet_id].name).upper()
    name += MANNERS.get(said.act.where or said.act.tool, "")
    text = Text.assemble((f"#{said.played.event.event_id} ", "cyan"), (name, "bold"))
    text.append(f"  {format_duration(said.played.entry.t)}, {said.seconds:.1f} s", "dim")
    if said.stepped_on is not None:
        text.append(f"  steps on #{said.stepped_on}", "yellow")
    for phrase in matching.phrases(said.text) or [said.text]:
        taken = any(matching.contains(matching.normalise(phrase), line.plain) for line in said.stolen)
        if taken:
            text.append(f"\n! {one_line(phrase)}", "magenta")
        elif phrase in said.invented:
            text.append(f"\n+ {one_line(phrase)}", "green")
        else:
            text.append(f"\n{one_line(phrase)}")
    return text


def _reaction(report: Report, played: PlayedEvent) -> Text:
    """The report's line for a reaction, such as "The court laughs."."""
    words = describe_change(report.take.play, played.changes[-1]) or ""
    return Text.assemble((f"#{played.event.event_id} ", "cyan"), (words, "italic"))


def _lapse(played: PlayedEvent) -> Text:
    """The report's line for an unanswered cue: "Silence" if the stage waited again, or "Missed" if it moved on."""
    what = "Missed."
    if isinstance(played.happening, Silence):
        what = "Silence, and a prompt." if played.happening.whisper else "Silence."
    return Text.assemble((f"#{played.event.event_id} ", "cyan"), (what, "yellow"))
