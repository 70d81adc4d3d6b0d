"""Gather the scenes, directions and speeches of a script that is being imported, as its reader finds them."""

from collections.abc import Iterable
from dataclasses import replace

import regex

from stage_server.authoring.document import Paragraph
from stage_server.authoring.headings import NumberedHeading, heading_in
from stage_server.authoring.items import DraftDirection, DraftItem, DraftScene, DraftSpeech
from stage_server.authoring.markup import without_brackets, without_emphasis_across


class ItemList:
    """A script's items, which grow as it is read. Call `end_speech` after the last."""

    def __init__(self) -> None:
        self.items: list[DraftItem] = []
        self.speech: DraftSpeech | None = None
        """The speech that is being read, if any."""
        self.waiting: list[DraftDirection] = []
        """Directions that go inside that speech if more of its words follow, and after it if not."""
        self.doubts: list[Paragraph] = []
        """The names under which nothing was taken for a speech."""
        self._act = self._scene = 0

    def start_speech(self, speech: DraftSpeech) -> None:
        """Begin a speech, which ends the one before it."""
        self.end_speech()
        self.speech = speech
        self.items.append(speech)

    def add_to_speech(self, parts: Iterable[str | DraftDirection]) -> None:
        """Add spoken lines, and any directions among them, to the speech that is being read."""
        assert self.speech
        self.speech.parts += [*self.waiting, *parts]
        self.waiting = []

    def add_direction(self, text: str) -> None:
        """Add a direction that has a paragraph to itself."""
        (self.waiting if self.speech else self.items).append(DraftDirection(without_brackets(text)))

    def end_speech(self) -> None:
        """Finish the speech that is being read. If it has no spoken words, it becomes a direction."""
        if self.speech:
            parts = self.speech.parts
            lines = iter(without_emphasis_across([part for part in parts if isinstance(part, str)]))
            self.speech.parts = [next(lines) if isinstance(part, str) else part for part in parts]
            if not parts:
                self.doubts.append(replace(self.speech.source, note="has no words, and is taken for a direction"))
            self.items[-1:] = self.speech.as_items()
        self.items += self.waiting
        self.speech, self.waiting = None, []

    def start_scene(self, title: str) -> None:
        """Begin a scene at a heading, which is numbered, or is only words such as "INT. LIFT - DAY"."""
        self.end_speech()
        if heading := heading_in(title):
            self._start_numbered_scene(heading)
        else:
            self.items.append(DraftScene(title))

    def _start_numbered_scene(self, heading: NumberedHeading) -> None:
        """Begin a scene that is named by its numbers. Headings with no speech between them make one scene."""
        items = self.items
        last = next((at for at in reversed(range(len(items))) if not isinstance(items[at], DraftDirection)), None)
        has_begun = last is not None and isinstance(items[last], DraftSpeech)
        if heading.act is not None:
            self._act, self._scene = heading.act or self._act + 1, 0
        if heading.scene or (heading.scene == 0 and has_begun):
            self._scene = heading.scene or max(self._scene, not self._act) + 1
        numbers = {"ACT": self._act, "SCENE": self._scene or not self._act}
        scene = DraftScene(" ".join(f"{kind} {number:d}" for kind, number in numbers.items() if number))
        if has_begun:
            items.append(scene)
        elif last is None:
            items.insert(0, scene)
        elif heading.act or heading.scene:
            items[last] = scene
        if regex.search(r"\w", heading.rest):
            self.add_direction(heading.rest)
