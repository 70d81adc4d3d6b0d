"""Start one of this package's programs, `main` or `lookup`, under Hermes's interpreter.

The package is loaded from its folder, and nothing is added to `sys.path`, where it might hide a module of Hermes's.
"""

import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

if __name__ == "__main__":
    spec = spec_from_file_location("theater_driver", Path(__file__).with_name("__init__.py"))
    assert spec is not None
    sys.modules[spec.name] = module_from_spec(spec)
    import_module(f"{spec.name}.{sys.argv[1]}").main()
