"""Limits on untrusted input, such as files, requests and actors' speeches, and on what one command may use.

Each is far above what users bring. `docs/reference/guarantees.md` states them.
"""

MB = 1024 * 1024

LINE_CHARACTERS = 4000
"""The most text that an actor may speak in one call."""
CARD_CHARACTERS = 400
"""The most text on a title card."""
HELD_SECONDS = 600
"""The longest that a title card or a pause in a cut may last."""
REQUEST_BYTES = 256 * 1024
"""The largest request that the server accepts."""
LOG_BYTES = 32 * MB
PICTURE_BYTES = 20 * MB
TEXT_FILE_BYTES = 2 * MB
"""The largest script, play.toml or `.env`."""
SOUL_CHARACTERS = 20_000
"""The longest soul. Hermes may cut a longer one short."""
CONTEXT_CHARACTERS = 100_000
"""The longest text file of background that a council's critics may be given. Every model call includes it."""
ARCHIVE_BYTES = 20 * MB
"""The largest zip archive of a company, whether measured compressed or uncompressed."""
ARCHIVE_FILES = 2000
"""The most files in a company's archive."""
DEFAULT_MAX_COST = 5.0
"""The dollars that one command may spend, unless the user says otherwise."""
MAX_MODELS = 12
"""The most seats that models may play in one take. Each is a process."""
