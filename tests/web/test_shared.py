"""The module that Python writes for the page."""

import re

from scripts.write_shared_js import COMMAND, CONSTANTS, TARGET, UNIONS, shared_js


def test_the_shared_module_is_up_to_date():
    assert TARGET.read_text("utf-8") == shared_js(), f"web/js/shared.js is stale. Run: {COMMAND}"


def test_the_page_imports_every_constant_and_union_that_is_written_for_it():
    sources = "".join(path.read_text("utf-8") for path in TARGET.parent.rglob("*.js"))
    imported = " ".join(re.findall(r'import \{([^}]*)\} from "theater/shared.js"', sources))
    written = {name for name, *_ in CONSTANTS} | set(UNIONS)
    assert written - set(re.findall(r"\w+", imported)) == set()
