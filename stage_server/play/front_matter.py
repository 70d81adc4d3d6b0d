"""Read the name and description in a SKILL.md's front matter: the YAML between two lines of `---` at its top."""

from pathlib import Path

import yaml
from frontmatter.default_handlers import YAMLHandler

from stage_server.limits import FRONT_MATTER_CHARACTERS, NESTING
from stage_server.play.faults import Fault, Faults
from stage_server.play.structure import TOO_DEEP

_KEYS = ("name", "description")
_TOO_LONG = f"more than {FRONT_MATTER_CHARACTERS:,} characters, which is the limit."


def read_front_matter(text: str, path: Path, faults: Faults) -> dict[str, str]:
    """Return the `name` and `description` in the text of the SKILL.md at `path`, leaving out any that it lacks.

    Front matter that is broken is reported to `faults` as a warning. Past a limit it is an error, because Hermes will
    parse the same file with no limits.
    """

    def ignore(line: int, problem: str) -> dict[str, str]:
        faults.warn(path, line, f"the skill's name and description are ignored, because {problem}")
        return {}

    handler = YAMLHandler()
    if not handler.detect(text):
        return {}
    try:
        header, _ = handler.split(text)
    except ValueError:
        return ignore(1, "its front matter never ends. Close it with a line of ---.")
    # The blank lines that the split took are put back, so that the parser's line numbers are the file's.
    header = "\n" * text.count("\n", 0, text.index(header, 3)) + header
    try:
        if excess := _excess(header, path):
            faults.error(excess.file, excess.line, excess.message)
            return {}
        # BaseLoader builds only strings, lists and dicts, so it is safe, and a skill called 007 keeps its name.
        root = yaml.compose(header, Loader=yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        # An unclosed quote or bracket is at fault where it opens. Anything else is where the parser stopped.
        mark = error.problem_mark if "block" in (error.context or "block") else error.context_mark
        advice = "Put quotes round a value that has a colon or a bracket in it."
        return ignore(mark.line + 1 if mark else 1, f"this is not valid YAML: {error.problem}. {advice}")
    except yaml.reader.ReaderError as error:
        return ignore(header.count("\n", 0, error.position) + 1, "this line has a control character. Delete that.")
    if root is None:
        return {}
    if not isinstance(root, yaml.MappingNode):
        return ignore(root.start_mark.line + 1, "its front matter has no keys. Write it as in 'name: breathe'.")
    about = {}
    for key, value in root.value:
        if key.value in _KEYS and isinstance(value, yaml.ScalarNode):
            about[key.value] = value.value
        elif key.value in _KEYS:
            problem = f"the skill's {key.value} is ignored, because it is not text. Put quotes round it."
            faults.warn(path, key.start_mark.line + 1, problem)
    return about


def _excess(header: str, path: Path) -> Fault | None:
    """Find where YAML is too long or too deep, counting each alias as a copy of what it names. Raises YAMLError."""
    if len(header) > FRONT_MATTER_CHARACTERS:
        return Fault(path, header.count("\n", 0, FRONT_MATTER_CHARACTERS) + 1, f"the front matter has {_TOO_LONG}")
    size = 0
    sizes: dict[str | None, int] = {}  # by anchor
    opened: list[tuple[str | None, int]] = []  # each open list's or mapping's anchor, and the size before it
    for event in yaml.parse(header, Loader=yaml.BaseLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, size))
            size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = size - before
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = len(event.value) or 1
            size += sizes[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            size += sizes.get(event.anchor, 1)
        line = event.start_mark.line + 1 if event.start_mark else None
        if len(opened) > NESTING:
            return Fault(path, line, TOO_DEEP)
        if size > FRONT_MATTER_CHARACTERS:
            return Fault(path, line, f"with its aliases written out, the front matter has {_TOO_LONG}")
    return None
