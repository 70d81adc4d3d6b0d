"""Hermes Puppet Theater: AI agents put on a paper puppet show.

The public Python API is the names in `__init__.pyi`, which `docs/reference/python.md` describes. Every module is
private. Each name is imported when it is first used, so that `theater --help` answers at once.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
