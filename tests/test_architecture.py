"""What the docs say of the project is so."""

import re

import pytest
import typer

from stage_server.cli.main import app
from stage_server.log.events import NOTICES
from stage_server.log.verbs import VERBS
from tests.support.theater import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def doc(name):
    return (ROOT / "docs" / name).read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_paths_and_links_in_a_page_exist(page):
    text = page.read_text()
    paths = re.findall(r"`((?:stage_server|web|cast|tests|scripts|benchmarks|requirements)/[\w./-]*)", text)
    links = re.findall(r"\]\((?!http)([^)#]+)", text)
    assert [path for path in paths if not (ROOT / path).exists()] == []
    assert [link for link in links if not (page.parent / link).exists()] == []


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
