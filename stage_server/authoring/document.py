"""What a script's file holds, in one form for every format: its paragraphs, each with whatever the file says it is."""

from dataclasses import dataclass, field
from typing import Literal

from stage_server.messages import Message

Kind = Literal["title", "author", "heading", "speaker", "speech", "parenthetical", "direction", "left out", "plain"]
"""What a paragraph is.

A `heading` starts an act or a scene. A `speaker` is a name, perhaps with "(V.O.)" or "(CONT'D)" after it, and the
`speech` and `parenthetical` paragraphs that follow are that speaker's. A `direction` stands between speeches, or in the
middle of one if more `speech` follows it. A `plain` paragraph is one line of which the file says nothing.
"""


@dataclass(frozen=True)
class Paragraph:
    """One paragraph of a script's file."""

    kind: Kind
    text: str
    """Its words, with no markup. In a `speech`, a line feed is a break in the verse."""
    place: str
    """Where it is in the file, to follow the file's name and a colon: "12" for a line, or as in "page 3"."""
    note: str = ""
    """What it is, if it is `left out`, as in "page number". Otherwise why its kind is in doubt, if it is."""


@dataclass(frozen=True)
class Document:
    """A script's file, opened.

    If no paragraph is a `speaker`, the speakers are looked for in the `plain` ones, as in a text file. So those should
    keep their indents and have empty ones for blank lines, and directions in italics should be put in square brackets.
    """

    format: str
    """The file's format, in words for the user, such as "Final Draft"."""
    paragraphs: list[Paragraph]
    """All the text in the file, in order. What is no part of the play is here too, as `left out`."""
    encoding: str = ""
    """The encoding that it was read in, if its format leaves that open."""
    warnings: list[Message] = field(default_factory=list)
