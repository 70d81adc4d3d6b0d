"""Start the scenes of a script that is being imported, and name them after their headings."""

import regex

from stage_server.authoring.headings import NumberedHeading
from stage_server.authoring.items import DraftDirection, DraftItem, DraftScene, DraftSpeech
from stage_server.authoring.markup import without_brackets


class SceneStarter:
    """Adds a scene to a list of items at each heading. Headings with no speech between them make one scene."""

    def __init__(self, items: list[DraftItem]) -> None:
        self._items = items
        self._act = self._scene = 0

    def start(self, heading: NumberedHeading | str) -> None:
        """Start a scene at a numbered heading, or at one that is only words, such as "INT. LIFT - DAY"."""
        items = self._items
        last = next((at for at in reversed(range(len(items))) if not isinstance(items[at], DraftDirection)), None)
        has_begun = last is not None and isinstance(items[last], DraftSpeech)
        if isinstance(heading, str):
            items.append(DraftScene(heading))
            return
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
            items.append(DraftDirection(without_brackets(heading.rest)))
