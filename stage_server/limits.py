"""Limits on untrusted input, such as files, requests and actors' speeches, and on what one command may use.

Each is far above what users bring. `docs/reference/guarantees.md` states them.
"""

MB = 1024 * 1024

LINE_CHARACTERS = 4000
"""The most text that an actor may speak in one call."""
CARD_CHARACTERS = 400
"""The most text on a title card."""
TITLE_CHARACTERS = 120
"""The most text in a title that lies over the picture."""
NAME_CHARACTERS = 200
"""The longest name that a take may be given in the studio."""
HELD_SECONDS = 600
"""The longest that a title card or a pause in a cut may last."""
REQUEST_BYTES = 256 * 1024
"""The largest request that the server accepts."""
LOG_BYTES = 32 * MB
NESTING = 100
"""How deep the lists and tables in JSON, TOML or YAML may be nested."""
NUMBER_DIGITS = 100
"""The most digits in a number in JSON or TOML. Sums of such numbers still fit in a float."""
JSON_CONTAINERS = 1_000_000
"""The most lists and objects in a log or a company's record."""
TOML_ITEMS = 20_000
"""The most keys and values in a TOML file, as counted by its brackets, dots, commas and equals signs."""
TOML_FAULTS = 50
"""The most faults that are listed for one play.toml."""
NOTES_ON_A_LINE = 100
"""The most `[[notes]]` and `/* comments */` that may start on one line of a script."""
FRONT_MATTER_CHARACTERS = 20_000
"""The longest YAML at the top of a SKILL.md, whether or not its aliases are written out."""
FILLED_PROMPT_CHARACTERS = 10_000_000
"""The most text that a play's own prompt template may ask to have filled in."""
ART_FILES = 1000
"""The most files that are looked at in a folder of pictures and its subfolders."""
PICTURE_BYTES = 20 * MB
PICTURE_PIXELS = 65_000_000
"""The most pixels in a picture, or in all those inside one SVG. A 64-megapixel phone's photograph is just within it."""
PICTURE_SIDE = 25_000
"""The most pixels along one side of a picture."""
SVG_ELEMENTS = 200_000
"""The most elements in an SVG, counting each copy that a `<use>`, a mask or a pattern makes."""
SVG_NESTING = 200
"""How deep an SVG's elements, or its references from one element to another, may be nested."""
TEXT_FILE_BYTES = 2 * MB
"""The largest script, play.toml or `.env`."""
DOCUMENT_BYTES = 50 * MB
"""The largest PDF, Word file or the like that a script may be imported from. Its text is limited as a script's is."""
MARKUP_BYTES = 20 * MB
"""The most XML, HTML or JSON in a script's file. In a Word or zip file, it is all that is unpacked."""
MARKUP_TAGS = 1_000_000
"""The most tags in a script's XML or HTML, as counted by its `<` signs."""
XML_NESTING = 200
"""How deep the elements of a script's XML may be nested."""
HTML_NESTING = 2000
"""How deep a web page's elements may be nested. Old pages leave hundreds of tags open."""
ENTITY_CHARACTERS = 200
"""The most text that an entity in a script's XML may stand for."""
ZIP_FILES = 20_000
"""The most files in a Word file or a chat's zip."""
MAIL_PARTS = 2000
"""The most parts, such as pictures, in a web page that is saved as one file."""
PDF_PAGES = 2000
"""The most pages in a PDF that a script is imported from."""
PDF_SECONDS = 120
"""The longest that taking the text out of a PDF may last."""
PDF_MEMORY_BYTES = 1024 * MB
"""The most memory that taking the text out of a PDF may use, where the system can enforce that."""
SOUL_CHARACTERS = 20_000
"""The longest soul. Hermes may cut a longer one short."""
IDEA_CHARACTERS = 4000
"""The longest idea that a playwright is given."""
CONTEXT_CHARACTERS = 100_000
"""The longest text file of background that a council's critics may be given. Every model call includes it."""
ARCHIVE_BYTES = 20 * MB
"""The largest zip archive of a company, whether measured compressed or uncompressed."""
ARCHIVE_FILES = 2000
"""The most files in a company's archive."""
LOOP_SECONDS = 60
"""The longest loop that the studio exports."""
WAITING_EXPORTS = 10
"""The most exports that the studio may have running or waiting."""
DEFAULT_MAX_COST = 5.0
"""The dollars that one command may spend, unless the user says otherwise."""
MAX_MODELS = 12
"""The most seats that models may play in one take. Each is a process."""
