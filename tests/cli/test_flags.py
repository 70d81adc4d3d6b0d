"""Only the command line knows the flags, and it knows one for every option that a message can mention."""

import ast
import re
import subprocess
import sys
from string import Formatter

import typer

from stage_server.cli.flags import as_flag
from stage_server.cli.main import app
from stage_server.messages import Message
from tests.support.theater import ROOT

PARAMETERS = [each for command in typer.main.get_command(app).commands.values() for each in command.params]
FLAGS = {name for each in PARAMETERS for name in each.opts if name.startswith("--")}
NODES = [
    (path, node)
    for path in (ROOT / "stage_server").rglob("*.py")
    if "cli" not in path.relative_to(ROOT).parts
    for node in ast.walk(ast.parse(path.read_text("utf-8")))
]
DOCSTRINGS = {node.value for _, node in NODES if isinstance(node, ast.Expr)}
STRINGS = [
    (path, node.value)
    for path, node in NODES
    if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in DOCSTRINGS
]
PYTHON_ONLY = {"pieces", "beats", "events", "puppet", "edit"}


def test_no_message_below_the_command_line_names_a_flag():
    """A whole command that is offered for pasting is no such message."""
    named = [
        (path.name, text)
        for path, text in STRINGS
        if FLAGS & set(re.findall(r"--[a-z-]+", text)) and not re.search(r"\btheater [a-z]+ ", text)
    ]
    commands = ("notation.py", "commands.py", "browser.py")  # they write a `cut`, an `export`, and Chromium's own
    assert [each for each in named if each[0] not in commands] == []


def test_every_field_that_a_message_names_has_a_flag():
    keywords = [node for _, node in NODES if isinstance(node, ast.keyword) and isinstance(node.value, ast.Constant)]
    fields = {each.value.value for each in keywords if each.arg == "field"}
    for advice in (each.value.value for each in keywords if each.arg == "advice"):
        fields |= {field for _, field, _, _ in Formatter().parse(advice) if field}
    assert len(fields) > 15
    assert [field for field in fields - PYTHON_ONLY if as_flag(field, "") not in FLAGS] == []


def test_one_message_is_spelt_for_each_front_end_and_the_user_s_braces_stay_text():
    message = Message("there is no scene '{x}'.", field="scenes", advice="Try {model:ann=NAME}, or raise {max_cost}.")
    assert message.spelt(as_flag) == "--scene: there is no scene '{x}'. Try --model ann=NAME, or raise --max-cost."
    assert message.spelt() == "scenes: there is no scene '{x}'. Try model={'ann': NAME}, or raise max_cost."


def test_help_loads_none_of_the_heavy_libraries():
    listing = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    program = f"{listing}; from stage_server.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "--help"], capture_output=True, text=True, check=True)
    loaded = set(done.stdout.splitlines()[-1].split())
    assert "typer" in loaded
    assert loaded & {"mcp", "pydantic", "starlette", "uvicorn", "numpy", "PIL", "rapidfuzz"} == set()
