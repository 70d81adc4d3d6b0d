"""`theater takes`."""

from datetime import datetime
from typing import Any

from stage_server.cli.options import USUAL_LOGS, AsJson, Logs
from stage_server.cli.output import Output


def command(logs: Logs = USUAL_LOGS, as_json: AsJson = False) -> None:
    from stage_server.cli.tables import table
    from stage_server.cutting.report import Report
    from stage_server.errors import InputError
    from stage_server.stage.log import read_take, takes_in

    output, rows = Output(as_json=as_json), []
    for path in takes_in(logs):
        try:
            rows.append(Report(read_take(path)).summary())
        except InputError as error:
            output.warn([str(error)])
        else:
            output.record("take", **rows[-1], log=str(path.absolute()))
    if not rows:
        output.tell(f"There are no takes in {logs}. Record one with 'theater take', or try 'theater report sample'.")
    elif not as_json:
        titled = len({row["title"] for row in rows}) > 1
        headings = [
            "Take",
            "When",
            *["Play"] * titled,
            "Cast",
            "Ended",
            ">Runs",
            ">Fidelity",
            ">Ad-libs",
            ">Heckles",
            ">Cost",
        ]
        output.show(table(headings, [_cells(row, titled=titled) for row in rows]))


def _cells(row: dict[str, Any], *, titled: bool) -> list[str]:
    from stage_server.text import clock, shorten

    when = datetime.fromisoformat(row["when"]) if row["when"] else None
    ended = "cut" if row["kind"] == "cut" else row["cause"] or "no curtain"
    return [
        row["take"],
        f"{when.astimezone():%d %b %H:%M}" if when and 1 < when.year < 9999 else "",
        *[shorten(row["title"], 24)] * titled,
        shorten(row["cast"], 32),
        shorten(ended, 16) + " (retake)" * (row["kind"] == "retake"),
        clock(row["running_time_s"]),
        "" if row["fidelity"] is None else f"{row['fidelity']:.0%}",
        str(row["ad_libs"]),
        str(row["heckles"]),
        "?" if row["cost"] is None else f"${row['cost']:.2f}" if row["cost"] else "",
    ]
