"""Tell the user that a command founds a company, since a mistyped name would otherwise found one unnoticed."""

from collections.abc import Iterable
from pathlib import Path

from stage_server.errors import nearest
from stage_server.progress import Reporter
from stage_server.training.company import Company


def announce_new_companies(companies: Iterable[Company], logs: Path, reporter: Reporter) -> None:
    """Report each of a command's companies that does not exist yet, and so is about to be founded.

    It is a warning if another company under `logs`, which the command does not name, has a similar name.
    """
    named = {company.name: company for company in companies}
    others = [company.name for company in Company.all_in(logs) if company.name not in named]
    for name, company in named.items():
        if company.exists:
            continue
        news = f"Founding a new company, {name}, whose actors have learnt nothing yet."
        if suggestion := nearest(name, others):
            reporter.warn([news + suggestion])
        else:
            reporter.info(news)
