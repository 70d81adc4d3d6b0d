"""The JavaScript's folders import one way, from the pages down."""

import json
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

from tests.support.theater import ROOT

JS = ROOT / "web" / "js"

# A module may import from its own folder, and from the rows below its own.
LAYERS = [
    ["main.js", "packed.js", "film/", "lobby/", "reports/", "seat/", "studio/"],  # the pages
    ["cutting/"],  # the cutting room, round a player
    ["studio_bar/"],  # what the studio adds to each page
    ["player/"],  # playing one take
    ["page/"],  # what any page may need: elements, requests, storage, posters
    ["painter.js"],  # a display list, written to the DOM
    ["drawing.js"],  # shapes and lettering, as bitmaps
    ["stage/", "sound/"],  # the picture and the sound, as functions of time
    ["art/"],  # pictures, cut into paper
    ["timeline.js"],  # clips, by track
    ["maths.js", "shared.js"],
]
ROW_OF = {part: row for row, parts in enumerate(LAYERS) for part in parts}


def part_of(module):
    folder, slash, _ = module.partition("/")
    return folder + slash


@pytest.fixture(scope="module")
def imports(tmp_path_factory):
    """For every file, the modules that it imports, whether for their code or only for their types."""
    files = {path.as_uri(): path.relative_to(JS).as_posix() for path in JS.rglob("*.js")}
    everything = tmp_path_factory.mktemp("layers") / "everything.js"
    everything.write_text("".join(f'import "{url}";\n' for url in files))
    deno = Path(sys.executable).with_name("deno")
    info = subprocess.check_output(
        [deno, "info", "--json", "--config", ROOT / "deno.json", everything],
        env={"DENO_NO_UPDATE_CHECK": "1", "DENO_DIR": everything.parent},
    )
    graph = {
        files[module["specifier"]]: {
            files[dependency[use]["specifier"]]
            for dependency in module.get("dependencies", [])
            for use in ("code", "type")
            if use in dependency
        }
        for module in json.loads(info)["modules"]
        if module["specifier"] in files
    }
    assert set(graph) == set(files.values())
    return graph


def test_every_folder_and_top_level_module_has_a_layer(imports):
    assert {part_of(module) for module in imports} == set(ROW_OF)


def test_a_module_imports_only_from_its_own_folder_and_the_layers_below(imports):
    wrong = [
        f"{module} imports {other}"
        for module, others in imports.items()
        for other in others
        if part_of(other) != part_of(module) and ROW_OF[part_of(other)] <= ROW_OF[part_of(module)]
    ]
    assert wrong == []


def test_no_modules_import_one_another_in_a_circle(imports):
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail(f"These import one another: {error.args[1]}")


def test_an_import_of_types_alone_is_seen(imports):
    assert 'from "theater/stage/display.js";' not in (JS / "painter.js").read_text()
    assert "stage/display.js" in imports["painter.js"]
