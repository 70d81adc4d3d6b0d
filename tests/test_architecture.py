"""What the docs say of the project is so."""

import ast
import re

import pytest
import typer

from stage_server.cli.main import app
from stage_server.stage.events import NOTICES
from stage_server.stage.verbs import VERBS
from tests.support.theater import ROOT

BENEATH = {
    "play": [],
    "stage": ["play"],
    "server": ["play", "stage"],
    "cutting": ["play", "stage"],
    "film": ["play", "stage"],
    "agents": ["play", "stage", "server"],
    "company": ["play", "stage", "server", "cutting", "agents"],
    "app": ["play", "stage", "server", "cutting", "film", "agents", "company"],
    "cli": ["play", "stage", "server", "cutting", "film", "agents", "company", "app"],
}
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def doc(name):
    return (ROOT / "docs" / name).read_text()


@pytest.mark.parametrize("layer", BENEATH)
def test_a_layer_imports_only_those_beneath_it(layer):
    above = tuple(f"stage_server.{name}." for name in BENEATH if name not in [layer, *BENEATH[layer]])
    modules = list((ROOT / "stage_server" / layer).rglob("*.py"))
    assert modules
    assert [(path.name, name) for path in modules for name in imports(path) if name.startswith(above)] == []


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
