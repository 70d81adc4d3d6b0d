"""What the docs say of the project is so."""

import re

import pytest
import typer

from stage_server.cli.main import app
from stage_server.log.events import NOTICES
from stage_server.log.verbs import VERBS
from tests.support.theater import ROOT

REFERENCE = ROOT / "docs" / "reference"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def doc(name):
    return (REFERENCE / name).read_text()


def links_in(page):
    """Each link within the project, as the file that it leads to and its anchor, which may be empty."""
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text())
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in links]


def anchors_in(page):
    """The anchors that GitHub makes from a page's headings. A comment in a block of code is not a heading."""
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_paths_links_and_anchors_in_a_page_exist(page):
    paths = re.findall(r"`((?:stage_server|web|cast|tests|scripts|benchmarks|requirements)/[\w./-]*)", page.read_text())
    links = links_in(page)
    assert [path for path in paths if not (ROOT / path).exists()] == []
    assert [file for file, _ in links if not file.exists()] == []
    assert [(file, anchor) for file, anchor in links if anchor and anchor not in anchors_in(file)] == []


def test_the_reference_s_index_lists_every_page():
    index = REFERENCE / "README.md"
    listed = {file for file, _ in links_in(index)}
    assert [page.name for page in REFERENCE.glob("*.md") if page != index and page.resolve() not in listed] == []


def test_every_option_is_in_the_manual():
    commands = typer.main.get_command(app).commands.values()
    options = {name for command in commands for each in command.params for name in each.opts if name.startswith("--")}
    assert options == set(re.findall(r"^\| `(--[\w-]+)", doc("commands.md"), re.MULTILINE))


def test_the_manual_has_every_verb_with_its_arguments_and_choices():
    rows = {row[0]: row[1:] for row in re.findall(r"^\| `(\w+)` \| (.*?) \|(.*)\|$", doc("stage.md"), re.MULTILINE)}
    for verb in VERBS.values():
        arguments, about = rows[verb.name]
        assert re.findall(r"`(\w+)`", arguments) == [argument.name for argument in verb.arguments if argument.listed]
        choices = [choice for argument in verb.arguments for choice in argument.choices if len(choice) > 1]
        assert [choice for choice in choices if choice not in about] == []


def test_the_manual_has_every_event_of_the_stage_s_own():
    assert [tool for tool in NOTICES if f"`{tool}`" not in doc("log.md")] == []
