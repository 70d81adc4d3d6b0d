"""Choose, from a row of parts, those that are worth most for their seconds and that play well together.

This knows nothing of takes. A part is kept only with the parts that it needs, and every jump in the row has a price.
"""

import heapq
from bisect import bisect_left, insort
from collections.abc import Iterable
from dataclasses import dataclass, field

_LONGEST_RUN = 14
"""The most parts in a row that are weighed together, as a joke must be with a set-up that is dull by itself."""
_DIP_SECONDS = 0.65
"""About how long the lights take to dim over a jump."""

# The price of a jump, in the units of `Part.worth`.
_SEEN_JUMP = 1.5
_UNSEEN_JUMP = 0.5


@dataclass
class Part:
    """Something that may be kept or dropped. Other parts are named by their positions in the row."""

    seconds: float
    worth: float
    looks: tuple[object, object]
    """How the stage looks before the part and after it. A jump between looks that are the same cannot be seen."""
    needs: list[int] = field(default_factory=list)
    leans_on: dict[int, float] = field(default_factory=dict)
    """How much of its worth the part loses without each of these."""


class Selection:
    """The parts that are kept so far. They are added in batches, and the last batch can be taken back."""

    def __init__(self, parts: list[Part]) -> None:
        self._parts = parts
        self.kept: set[int] = set()
        self._in_order: list[int] = []
        self._batches: list[tuple[frozenset[int], float]] = []
        self._taken_back: set[frozenset[int]] = set()
        self._leant_on_by: list[dict[int, float]] = [{} for _ in parts]
        self._needed_by: list[list[int]] = [[] for _ in parts]
        for index, part in enumerate(parts):
            for other, loss in part.leans_on.items():
                self._leant_on_by[other][index] = loss
            for other in part.needs:
                self._needed_by[other].append(index)

    def batch_for(self, wanted: Iterable[int]) -> frozenset[int]:
        """These parts and all that they need, less those that are kept already."""
        batch: set[int] = set()
        waiting = list(wanted)
        while waiting:
            if (index := waiting.pop()) not in batch and index not in self.kept:
                batch.add(index)
                waiting += self._parts[index].needs
        return frozenset(batch)

    def seconds(self, batch: frozenset[int]) -> float:
        """Estimate how many seconds a batch would add."""
        return self._weigh(batch)[1]

    def best_of(self, choice: Iterable[int], room: float) -> frozenset[int]:
        """Of these parts, find the batch of the one that gains most a second. It is empty if none fits in `room`."""
        weighed = {batch: self._weigh(batch) for batch in (self.batch_for([index]) for index in choice)}
        rates = {batch: gain / max(seconds, 1) for batch, (gain, seconds) in weighed.items() if seconds <= room}
        return max(rates, key=rates.__getitem__, default=frozenset())

    def add(self, batch: frozenset[int]) -> None:
        """Keep a batch of parts."""
        self._batches.append((batch, self.seconds(batch)))
        self.kept |= batch
        for index in batch:
            insort(self._in_order, index)

    def take_back(self) -> float:
        """Drop the last batch, which `fill` will not choose again, and return about how many seconds that saves."""
        batch, seconds = self._batches.pop()
        self._taken_back.add(batch)
        self.kept -= batch
        self._in_order = sorted(self.kept)
        return seconds

    def fill(self, room: float, *, at_a_loss: bool) -> int:
        """Add the batches that are worth most for their time, up to about `room` seconds, and return how many.

        A batch that costs more in jumps and lost set-ups than it is worth is added only `at_a_loss`.
        """
        queue: list[tuple[float, int]] = []
        queued: dict[int, float] = {}

        def offer(start: int) -> frozenset[int] | None:
            """Queue the best batch that starts at this part, if one fits, and return it."""
            queued.pop(start, None)
            rate, batch = self._best_from(start, room)
            if not batch or (rate <= 0 and not at_a_loss):
                return None
            queued[start] = rate
            heapq.heappush(queue, (-rate, start))
            return batch

        for start in range(len(self._parts)):
            offer(start)
        added = 0
        while queue:
            negative_rate, start = heapq.heappop(queue)
            if queued.get(start) != -negative_rate:
                continue
            batch = offer(start)
            if batch and queued[start] >= -negative_rate:  # otherwise it has fallen in worth, and waits its turn again
                room -= self.seconds(batch)
                self.add(batch)
                added += 1
                for start in self._affected_by(batch):
                    offer(start)
        return added

    def _affected_by(self, batch: frozenset[int]) -> list[int]:
        """The starts of the runs that may have risen in worth now that a batch is kept."""
        linked = {
            other
            for index in batch
            for other in (index + 1, *self._needed_by[index], *self._leant_on_by[index], *self._parts[index].leans_on)
        }
        starts = {start for index in linked for start in range(max(index - _LONGEST_RUN - 1, 0), index + 1)}
        return sorted(start for start in starts - self.kept if start < len(self._parts))

    def _best_from(self, start: int, room: float) -> tuple[float, frozenset[int]]:
        """Find the run from `start` that gains most a second and fits, and return that rate and the run's batch."""
        best: tuple[float, frozenset[int]] = (0, frozenset())
        batch: frozenset[int] = frozenset()
        for index in range(start, min(start + _LONGEST_RUN, len(self._parts))):
            if index in self.kept:
                break
            if index in batch:
                continue
            batch |= self.batch_for([index])
            gain, seconds = self._weigh(batch)
            if seconds > room + 2 * _DIP_SECONDS:  # a longer run could save no more than its dips
                break
            rate = gain / max(seconds, 1)
            if seconds <= room and batch not in self._taken_back and (not best[1] or rate > best[0]):
                best = rate, batch
        return best

    def _weigh(self, batch: frozenset[int]) -> tuple[float, float]:
        """Work out the worth and the seconds that a batch would add, counting the jumps that it makes and mends."""
        gain = seconds = 0.0
        previous = -1
        for index in sorted(batch):
            part = self._parts[index]
            gain += part.worth
            seconds += part.seconds
            for other, loss in part.leans_on.items():
                if other not in self.kept and other not in batch:
                    gain -= loss
            for other, loss in self._leant_on_by[index].items():
                if other in self.kept:
                    gain += loss
            at = bisect_left(self._in_order, index)
            before = max(previous, self._in_order[at - 1] if at else -1)
            after = self._in_order[at] if at < len(self._in_order) else len(self._parts)
            for sign, first, second in ((1, before, index), (1, index, after), (-1, before, after)):
                if second - first > 1:
                    is_seen = self._is_seen(first, second)
                    gain -= sign * (_SEEN_JUMP if is_seen else _UNSEEN_JUMP)
                    seconds += sign * is_seen * _DIP_SECONDS
            previous = index
        return gain, seconds

    def _is_seen(self, first: int, second: int) -> bool:
        """Whether a jump from one part to another shows. One from the row's start, or to its end, does not."""
        return first >= 0 and second < len(self._parts) and self._parts[first].looks[1] != self._parts[second].looks[0]
