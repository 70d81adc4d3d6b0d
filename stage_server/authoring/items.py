"""A script that is being imported, as its scenes, directions and speeches, with what was left out or is in doubt."""

from dataclasses import dataclass, field

from stage_server.authoring.document import Paragraph


@dataclass(frozen=True)
class DraftScene:
    """The start of a scene in a script that is being imported."""

    title: str


@dataclass(frozen=True)
class DraftDirection:
    """A stage direction in a script that is being imported, without its brackets."""

    text: str


@dataclass
class DraftSpeech:
    """A speech in a script that is being imported: the speaker's name (`label`), and the words and directions in it."""

    label: str
    source: Paragraph
    """The paragraph of the original file that names the speaker."""
    parts: list[str | DraftDirection] = field(default_factory=list)
    """The spoken lines, and the directions among them, in order."""
    extension: str = ""
    """What a screenplay puts after the name to say where the voice is, such as "V.O."."""

    @property
    def has_words(self) -> bool:
        """Whether anything in it is spoken."""
        return any(isinstance(part, str) for part in self.parts)

    def as_items(self) -> list["DraftItem"]:
        """This speech or, if it has no words, a direction that says what its speaker does."""
        if self.has_words:
            return [self]
        done = " ".join(part.text for part in self.parts if isinstance(part, DraftDirection))
        return [DraftDirection(f"{self.label}: {done}" if done else self.label)]


DraftItem = DraftScene | DraftDirection | DraftSpeech


@dataclass
class Reading:
    """How a document was understood."""

    layout: str
    """How the document marks its speakers, in words for the user."""
    items: list[DraftItem] = field(default_factory=list)
    title: str = ""
    author: str = ""
    left_out: list[Paragraph] = field(default_factory=list)
    """The paragraphs that are no part of the play. The `note` of each says what it is."""
    doubts: list[Paragraph] = field(default_factory=list)
    """The paragraphs that may have been misread. The `note` of each says how."""

    @property
    def speeches(self) -> list[DraftSpeech]:
        """The items that are speeches."""
        return [item for item in self.items if isinstance(item, DraftSpeech)]
