"""Time a cut's titles, which lie over the picture and take no time of their own."""

from stage_server.log.events import Happening, Title
from stage_server.text import printable
from stage_server.timeline.clips import Clip, TitleClip


class Titles:
    """Holds each title back until something is shown for it to lie over. Titles that would overlap take turns."""

    def __init__(self) -> None:
        self._waiting: list[Title] = []
        self._free_at = 0.0

    def add(self, happening: Happening | None, shown: list[Clip]) -> list[TitleClip]:
        """Return the titles that begin with this event, given the clips that show it."""
        if isinstance(happening, Title):
            self._waiting.append(happening)
        starts = [clip.t for clip in shown if clip.track != "splice"]
        clips = []
        while starts and self._waiting:
            title = self._waiting.pop(0)
            clips.append(TitleClip("title", max(min(starts), self._free_at), title.seconds, printable(title.text)))
            self._free_at = round(clips[-1].t + title.seconds, 3)
        return clips
