"""What the tests of cuts share."""

from stage_server.bundled import SAMPLE
from stage_server.editing.cut import make_cut
from stage_server.editing.notation import read_excerpts, read_pieces
from tests.support.theater import events_in

HAS_PANEL = "() => document.querySelector('.cut-panel') !== null"


def cut_of(texts, sources, drops=(), seconds=None):
    pieces = [piece for text in texts for piece in read_pieces(text)]
    return make_cut("film", pieces, sources, [each for text in drops for each in read_excerpts(text)], seconds)


def held(log):
    """The ids that a cut's events had in their takes."""
    return [event["origin"]["event_id"] for event in events_in(log) if "origin" in event]


def save_like_the_sample(log):
    """Write a take that plays as the sample does, and that was recorded under another id than its file's."""
    log.parent.mkdir(exist_ok=True)
    log.write_text(SAMPLE.read_text().replace("-bac9", "-0000", 1))


def press(page, name):
    """Click a button of the cut's panel. To search the whole page is to work out the names of some 1,500 buttons."""
    page.locator(".cut-panel").get_by_role("button", name=name).click()
