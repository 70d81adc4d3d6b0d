"""Pick out of a take's report the facts about one actor that go in the prompt for its notes."""

from stage_server.analysis.report import Report
from stage_server.analysis.script_match import Said
from stage_server.log.actor_transcript import read_traces, transcript_path
from stage_server.log.events import Missed, Silence
from stage_server.text import one_line, shorten
from stage_server.training.lost_seats import lost_seats

_MOST_LINES = 40
_MOST_DROPPED = 12
_MOST_REFUSALS = 5


def facts_for_notes(report: Report, role: str) -> dict[str, object]:
    """Gather what the template `company/notes` tells one actor: its counts, its lines and what went wrong."""
    own = [said for said in report.speeches if said.played.act_by_model(role)]
    lapses = [played.happening for played in report.lapses]
    left_out = [one_line(line.text) for line in report.dropped if line.role == role]
    return {
        "title": report.take.play.title,
        "role": role,
        "delivered": sum(len(said.delivered) for said in own),
        "dropped": report.roles[role].dropped,
        "stolen": sum(len(said.stolen) for said in own),
        "invented": sum(len(said.invented) for said in own),
        "replaced": lost_seats(report.played_events).get(role, ""),
        "silences": sum(isinstance(lapse, Silence) and role in lapse.roles for lapse in lapses),
        "missed": sum(isinstance(lapse, Missed) and role in lapse.roles for lapse in lapses),
        "lines": "\n".join(_lines_and_replies(report, own)[:_MOST_LINES]),
        "left_out": "\n".join(left_out[:_MOST_DROPPED]),
        "refusals": "\n".join(_refusals(report, role)[:_MOST_REFUSALS]),
    }


def _lines_and_replies(report: Report, own: list[Said]) -> list[str]:
    """List the actor's `own` speeches and the speech just after each, as "SPEAKER: words".

    The replies are how the actor learns which of its lines had an effect.
    """
    lines = []
    for previous, said in zip([None, *report.speeches], report.speeches, strict=False):
        if said in own:
            speaker = "YOU (ad-lib)" if said.invented else "YOU"
        elif previous in own:
            speaker = report.take.play.puppets[said.act.puppet_id].name
        else:
            continue
        lines.append(f"{speaker}: {shorten(one_line(said.text), 200)}")
    return lines


def _refusals(report: Report, role: str) -> list[str]:
    """The errors that the actor's tool calls got in the take, each written "tool: error", without duplicates."""
    traces = read_traces(transcript_path(report.take.path, role))
    errors = [trace for trace in traces if trace.kind == "error" and trace.tool]
    return list(dict.fromkeys(f"{error.tool}: {shorten(one_line(error.text), 160)}" for error in errors))
