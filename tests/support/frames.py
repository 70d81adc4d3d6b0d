"""A way to draw a take's frames, and the moments at which those are compared with the browser's."""

from contextlib import contextmanager

from stage_server.export.film_reader import FilmReader
from stage_server.export.filmed_page import open_filmed_page
from stage_server.export.page import film_page
from stage_server.timeline.clips import BodyClip, CurtainClip, PropClip, ReactionClip, WordsClip


@contextmanager
def open_film_reader(browser, footage, size):
    with open_filmed_page(browser, film_page(footage), size) as page:
        yield FilmReader(page)


def times_to_compare(footage):
    """Lists of times, by what is going on: each bubble at some point of its life, and each movement halfway."""
    times = {"placard": [1.0, footage.end - 0.1]}
    for index, words in enumerate(footage.clips(WordsClip)):
        moments = {
            "opening": 0.05,
            "typing": words.times[-1] / 2,
            "typed": words.dur - 0.1,
            "closing": words.dur + 0.06,
        }
        name, since = list(moments.items())[index % 4]
        times.setdefault(name, []).append(words.t + since)
    for clip in (clip for kind in (BodyClip, PropClip, CurtainClip, ReactionClip) for clip in footage.clips(kind)):
        if clip.dur:
            times.setdefault(getattr(clip, "kind", type(clip).__name__), []).append(clip.t + clip.dur * 0.47)
    return times
