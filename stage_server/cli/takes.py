"""`theater takes`: compare the takes in a table."""

from datetime import datetime
from typing import Any

from stage_server.cli.flags import logs_flag
from stage_server.cli.options import AsJson, Logs
from stage_server.cli.output import Output
from stage_server.defaults import DEFAULT_LOGS

_WIDE = 116
"""The fewest columns in which a take's id, date, title and cast fit side by side."""


def command(logs: Logs = DEFAULT_LOGS, as_json: AsJson = False) -> None:
    """Print a table of the takes in a folder."""
    from stage_server.app.list_takes import list_takes
    from stage_server.cli.tables import table
    from stage_server.pasteable import pasteable_command

    output = Output(as_json=as_json)
    rows = []
    for log, summary in list_takes(logs, output.on_progress):
        rows.append(summary.figures)
        output.record("take", **rows[-1], log=str(log.absolute()))
    if not rows:
        take, report = pasteable_command(["take", *logs_flag(logs)]), pasteable_command(["report", "sample"])
        output.tell(f"There are no takes in {logs}. Record one with '{take}', or try '{report}'.")
    elif not as_json:
        titled, narrow = len({row["title"] for row in rows}) > 1, output.width < _WIDE
        cells = [_cells(row, titled=titled, narrow=narrow) for row in rows]
        output.show(table(list(cells[0]), [list(each.values()) for each in cells]))


def _cells(row: dict[str, Any], *, titled: bool, narrow: bool) -> dict[str, str]:
    """One take's cells in the table, by heading. `row` is its report's summary, and `titled` adds the play's title.

    If `narrow`, the take's id, date, title and cast are stacked in one column.
    """
    from stage_server.durations import format_duration
    from stage_server.text import one_line, shorten

    when = datetime.fromisoformat(row["when"]) if row["when"] else None
    about = {
        "Take": one_line(row["take"]),
        "When": f"{when.astimezone():%d %b %H:%M}" if when and 1 < when.year < 9999 else "",
        **({"Play": shorten(one_line(row["title"]), 24)} if titled else {}),
        "Cast": shorten(one_line(": ".join(filter(None, [row["company"], row["cast"]]))), 26 if narrow else 32),
    }
    ended = "cut" if row["kind"] == "cut" else one_line(row["cause"] or "no curtain")
    ended = f"{shorten(ended, 16)} (retake)" if row["kind"] == "retake" else shorten(ended, 16)
    cost = f"${row['cost']:.2f}" if row["cost"] else ""
    return ({"Take": "\n  ".join(filter(None, about.values()))} if narrow else about) | {
        "Ended": ended,
        ">Runs": format_duration(row["running_time_s"]),
        ">Fidelity": "" if row["fidelity"] is None else f"{row['fidelity']:.0%}",
        ">Ad-libs": str(row["ad_libs"]),
        ">Heckles": str(row["heckles"]),
        ">Cost": "?" if row["cost"] is None else cost,
    }
