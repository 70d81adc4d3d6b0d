"""Make tables whose cells are never read as markup."""

from rich import box
from rich.table import Table
from rich.text import Text

from stage_server.text import printable


def table(headings: list[str], rows: list[list[str]]) -> Table:
    """Make a table. A heading that starts with `>` has its column aligned to the right."""
    made = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for heading in headings:
        made.add_column(heading.lstrip(">"), justify="right" if heading.startswith(">") else "left", overflow="fold")
    made.columns[0].no_wrap = True
    for row in rows:
        made.add_row(*(Text(printable(cell)) for cell in row))
    return made
