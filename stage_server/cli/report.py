"""`theater report`."""

from stage_server.cli.options import DEFAULT_LOGS, AsJson, Logs, Take
from stage_server.cli.output import Output


def command(take: Take = "latest", logs: Logs = DEFAULT_LOGS, as_json: AsJson = False) -> None:
    from stage_server.analysis.report import Report
    from stage_server.cli.report_sheet import report_sheet
    from stage_server.log.finding import find_take
    from stage_server.log.reader import read_log

    output = Output(as_json=as_json)
    recorded = read_log(find_take(take, logs))
    output.warn(recorded.warnings)
    report = Report(recorded)
    output.record("report", **report.record(), log=str(recorded.path.absolute()))
    if not as_json:
        output.show(report_sheet(report))
