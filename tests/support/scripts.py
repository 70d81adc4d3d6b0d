"""The page's modules, run outside a browser."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.theater import ROOT


def run_javascript(source):
    """Run a module that needs no DOM, and give what it prints, which must be JSON."""
    with TemporaryDirectory() as folder:
        module = Path(folder, "module.js")
        module.write_text(source, "utf-8")
        command = [Path(sys.executable).with_name("deno"), "run", "--config", ROOT / "deno.json", module]
        return json.loads(subprocess.check_output(command, env={"DENO_NO_UPDATE_CHECK": "1", "DENO_DIR": folder}))
