"""How large things from outside may be. Each is far above what users bring. `docs/guarantees.md` states them."""

MB = 1024 * 1024

LINE_CHARACTERS = 4000
CARD_CHARACTERS = 400
HELD_SECONDS = 600
"""A card or a pause."""
REQUEST_BYTES = 256 * 1024
LOG_BYTES = 32 * MB
PICTURE_BYTES = 20 * MB
TEXT_FILE_BYTES = 2 * MB
"""A script, a play.toml or a `.env`."""
SOUL_CHARACTERS = 20_000
"""Hermes may cut a longer one short."""
CONTEXT_CHARACTERS = 100_000
"""A council's `--context`, which every call carries."""
ARCHIVE_BYTES = 20 * MB
"""A company's, packed or unpacked."""
ARCHIVE_FILES = 2000
DEFAULT_MAX_COST = 5.0
"""Dollars that one command may spend, unless the user says otherwise."""
MODELS = 12
"""In one take. Each is a process."""
