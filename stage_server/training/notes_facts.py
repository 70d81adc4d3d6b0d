"""One actor's part of a take's report, as values for the notes' template."""

from stage_server.analysis.report import Report
from stage_server.log.actor_transcript import read_traces, transcript_path
from stage_server.log.events import Missed, Silence, Status
from stage_server.text import one_line, shorten

_MOST_LINES = 40
_MOST_DROPPED = 12
_MOST_REFUSALS = 5


def part_of(report: Report, role: str) -> dict[str, object]:
    """Its own speeches and whatever was said just after each, which is how it learns what landed."""
    play, speeches = report.take.play, report.speeches
    own = [said for said in speeches if said.played.act_by_model(role)]
    lines = [
        f"{'YOU' + ' (ad-lib)' * bool(said.invented) if said in own else play.puppets[said.act.puppet_id].name}: "
        f"{shorten(one_line(said.text), 200)}"
        for before, said in zip([None, *speeches], speeches, strict=False)
        if said in own or before in own
    ]
    gone = (status for played in report.played_events if isinstance(status := played.happening, Status))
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
        "delivered": sum(len(said.delivered) for said in own),
        "dropped": report.roles[role].dropped,
        "stolen": sum(len(said.stolen) for said in own),
        "invented": sum(len(said.invented) for said in own),
        "replaced": next((status.detail for status in gone if (status.role, status.state) == (role, "gone")), ""),
        "silences": lapses.count(Silence),
        "missed": lapses.count(Missed),
        "lines": "\n".join(lines[:_MOST_LINES]),
        "left_out": "\n".join([one_line(line.text) for line in report.dropped if line.role == role][:_MOST_DROPPED]),
        "refusals": "\n".join(list(refusals)[:_MOST_REFUSALS]),
    }
