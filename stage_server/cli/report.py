"""`theater report`: compare what was said in a take with its script."""

from stage_server.cli.options import AsJson, Logs, Take
from stage_server.cli.output import Output
from stage_server.defaults import DEFAULT_LOGS


def command(take: Take = "latest", logs: Logs = DEFAULT_LOGS, as_json: AsJson = False) -> None:
    """Print a take's script beside what was said, with counts of the lines delivered, dropped and made up."""
    from stage_server.app.read_take import report_take
    from stage_server.cli.report_output import report_layout

    output = Output(as_json=as_json)
    report = report_take(take, logs=logs)
    output.warn(report.take.warnings)
    output.record("report", **report.as_json(), log=str(report.take.path.absolute()))
    if not as_json:
        output.show(report_layout(report))
