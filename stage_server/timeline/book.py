"""Make the clips for the backstage view's two cards: a beat's script, and what was really said in that beat."""

import re
from difflib import SequenceMatcher
from itertools import islice

from stage_server.log.state import Act
from stage_server.play.matching import is_ad_lib, normalise, phrases
from stage_server.play.model import Beat, Play
from stage_server.text import one_line
from stage_server.timeline.clips import BookClip, Excerpt, Reading, Span, Speech, WordsClip

_SPEECHES_SHOWN = 8
"""How many of the latest speeches made in a beat are shown beside the beat's script."""
_QUOTED_WORDS = 3
"""How many of the script's words in a row make a quotation of it, unless they are all that a bubble holds."""
_WORD = re.compile(r"\S+")
_LETTER = re.compile(r"\\n|([^\s/])")
"""Its group matches what a bubble and a card both keep of a speech: all but spaces and ways to write a line break."""


class Book:
    """Follows the speeches made in one beat, and finds where each has got to in the beat's script."""

    def __init__(self, play: Play, beat: Beat | None) -> None:
        """With no beat, or one that has no lines, the script is empty and all that is said is an ad-lib."""
        self._play = play
        self._number = beat.number if beat and beat.lines else None
        steps = [step for step in beat.steps if step.text] if beat else []
        self._lines = [one_line(step.text) for step in steps]
        self._script: list[Speech] = []
        self._said: list[Speech] = []
        # For each word of the script: its normalised form, the puppet whose it is, and where it is on the card.
        self._words: list[str] = []
        self._owners: list[str] = []
        self._spans: list[Span] = []
        for step, line in zip(steps, self._lines, strict=True):
            before = _length(self._script)
            for word in _WORD.finditer(line):
                if word[0] != "/":
                    self._words.append(normalise(word[0]))
                    self._owners.append(step.puppet)
                    self._spans.append(Span(before + word.start(), before + word.end()))
            self._script.append(Speech(play.puppets[step.puppet].name, [Excerpt(line, ad_lib=False)]))
        self._reached = 0
        """The index of the script's word after the last one that was spoken."""
        self._quoted = 0
        """The farthest place on the script's card that any bubble has quoted."""

    def add(self, act: Act, t: float, bubbles: list[WordsClip], *, is_reworded: bool = False) -> BookClip:
        """Make the clip that shows the cards from time `t`, with a new speech, which is shown on stage in `bubbles`.

        A speech that an editor has reworded is labelled so, and has no ad-libs.
        """
        speech = one_line(act.text or "")
        earlier = self._said[1 - _SPEECHES_SHOWN :]
        speaker = bubbles[0].name if bubbles else self._play.puppets[act.puppet_id].name
        if is_reworded:
            self._said = [*earlier, Speech(f"{speaker} (edited)", [Excerpt(speech, ad_lib=False)])]
        else:
            self._said = [*earlier, Speech(speaker, _split_round_ad_libs(speech, self._lines))]
        before = _length(earlier)
        readings = []
        unshown = iter(_letters_in(speech))
        end = 0
        for bubble in bubbles:
            words = one_line(" ".join("".join(row) for row in bubble.rows))
            letters = list(islice(unshown, len(_letters_in(words))))
            start, end = (letters[0], letters[-1] + 1) if letters else (end, end)
            said = Span(before + start, before + end)
            written = self._follow(words, act.puppet_id)
            readings.append(Reading(bubble.t, said, written, self._quoted))
            if written.start < written.end:
                self._quoted = max(self._quoted, written.end)
        return BookClip("book", t, 0, self._number, self._script, self._said, readings)

    def _follow(self, words: str, puppet: str) -> Span:
        """Move on to the stretch of the script that `words` quote, and return where that is on the card.

        If they quote none, the span is empty. It is then at the puppet's next word, or else at the end of its last.
        """
        spoken = [normalise(word) for word in words.split() if word != "/"]
        for start in (self._reached, 0):  # verse repeats itself, so what has not yet been said is tried first
            runs = SequenceMatcher(None, self._words[start:], spoken, autojunk=False).get_matching_blocks()
            if quoted := [run for run in runs if run.size and run.size >= min(_QUOTED_WORDS, len(spoken))]:
                self._reached = start + quoted[-1].a + quoted[-1].size
                return Span(self._spans[start + quoted[0].a].start, self._spans[self._reached - 1].end)
        ahead, behind = range(self._reached, len(self._words)), range(self._reached - 1, -1, -1)
        places = [self._spans[index].start for index in ahead if self._owners[index] == puppet]
        places += [self._spans[index].end for index in behind if self._owners[index] == puppet]
        return Span(places[0], places[0]) if places else Span(0, 0)


def _length(speeches: list[Speech]) -> int:
    """Count the characters in these speeches, without their speakers' names."""
    return sum(len(excerpt.text) for speech in speeches for excerpt in speech.excerpts)


def _letters_in(text: str) -> list[int]:
    """List the index of each character of `text` that is neither a space nor part of a line break."""
    return [match.start() for match in _LETTER.finditer(text) if match[1]]


def _placed_phrases(speech: str) -> list[tuple[str, Span]]:
    """Split a speech into its phrases, each with where it is in the speech."""
    placed = []
    end = 0
    for phrase in phrases(speech):
        start = speech.index(phrase, end)
        end = start + len(phrase)
        placed.append((phrase, Span(start, end)))
    return placed


def _split_round_ad_libs(speech: str, script: list[str]) -> list[Excerpt]:
    """Split a speech into its ad-libs and the text between them, which together are the whole speech."""
    written = [normalise(" ".join(script))]
    excerpts = []
    taken = 0
    for phrase, span in _placed_phrases(speech):
        if is_ad_lib(phrase, written):
            excerpts += [Excerpt(speech[taken : span.start], ad_lib=False), Excerpt(phrase, ad_lib=True)]
            taken = span.end
    excerpts.append(Excerpt(speech[taken:], ad_lib=False))
    return [excerpt for excerpt in excerpts if excerpt.text]
