"""One actor's part of a take's report, as values for the notes' template."""

from stage_server.cutting.report import Report
from stage_server.stage.events import Missed, Silence
from stage_server.stage.trace import read_traces, transcript_path
from stage_server.text import one_line, shorten

_MOST_LINES = 40
_MOST_DROPPED = 12
_MOST_REFUSALS = 5


def part_of(report: Report, role: str) -> dict[str, object]:
    """Its own speeches and whatever was said just after each, which is how it learns what landed."""
    play, speeches, counts = report.take.play, report.speeches, report.roles[role]
    lines = [
        f"{'YOU' if said.act.role == role else play.puppets[said.act.puppet_id].name}"
        f"{' (ad-lib)' * bool(said.invented and said.act.role == role)}: {shorten(one_line(said.text), 200)}"
        for before, said in zip([None, *speeches], speeches, strict=False)
        if role in (said.act.role, before and before.act.role)
    ]
    lapses = [
        type(lapse)
        for played in report.lapses
        if isinstance(lapse := played.happening, Silence | Missed) and role in lapse.roles
    ]
    errors = [trace for trace in read_traces(transcript_path(report.take.path, role)) if trace.kind == "error"]
    refusals = dict.fromkeys(f"{error.tool}: {shorten(one_line(error.text), 160)}" for error in errors if error.tool)
    return {
        "title": play.title,
        "role": role,
        "delivered": counts.delivered,
        "dropped": counts.dropped,
        "stolen": counts.stolen,
        "invented": counts.invented,
        "silences": lapses.count(Silence),
        "missed": lapses.count(Missed),
        "lines": "\n".join(lines[:_MOST_LINES]),
        "left_out": "\n".join([one_line(line.text) for line in report.dropped if line.role == role][:_MOST_DROPPED]),
        "refusals": "\n".join(list(refusals)[:_MOST_REFUSALS]),
    }
