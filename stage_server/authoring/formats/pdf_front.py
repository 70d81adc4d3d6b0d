"""Find where the play begins in a PDF whose lines have their kinds, and its title and author before that."""

from collections import Counter

from stage_server.authoring.document import Paragraph
from stage_server.authoring.formats.pdf_lines import Line, body_of
from stage_server.authoring.headings import heading_in
from stage_server.authoring.line_kinds import CAST_LIST, split_label
from stage_server.authoring.speaking_order import first_return
from stage_server.authoring.title_page import title_and_author
from stage_server.text import identifier


def mark_front_matter(lines: list[Line]) -> list[Paragraph]:
    """Leave out the lines before the play, and return its title and author if they are among them."""
    body = body_of(lines)
    front = body[: _start_of_play(body)]
    fade_in = next((line for line in lines if line.note == "transition"), None)
    if fade_in:
        front = [line for line in front if (line.page, line.top) < (fade_in.page, fade_in.top)]
    texts = [line.text for line in front]
    if len(front) > 1 and front[0].size == front[1].size > 1.3 * body[-1].size and not front[1].opens_page:
        texts[:2] = [" ".join(texts[:2])] if len(texts[0]) > 15 and texts[1][:2].lower() != "by" else texts[:2]
    title, author, _ = title_and_author(texts, len(texts))
    for line in front:
        line.leave_out("title page" if line.page == 1 else "before the play")
    return [Paragraph("title", title, "page 1"), Paragraph("author", author, "page 1")]


def _start_of_play(body: list[Line]) -> int:
    """Find the index of the first line after any title page and cast list."""
    speakers = {at: identifier(split_label(line.text)[0]) for at, line in enumerate(body) if line.kind == "speaker"}
    if not speakers:
        return 0
    counts = Counter(speakers.values())
    third = list(speakers)[:3][-1]
    listed = max((at for at in range(third) if CAST_LIST.match(body[at].text)), default=None)
    later = {at: key for at, key in speakers.items() if at > (listed or -1)}  # the title may be a speaker's name
    again = first_return(later, max(speakers))
    headings = [at for at in range(again) if body[at].kind == "heading" and not _is_title(body[at], body[again])]
    if listed is not None:
        act = next((at for at in range(listed, len(body)) if body[at].kind == "heading" and at > listed), listed)
        cast = [key for at, key in speakers.items() if listed < at < act]
        if len(cast) > 8 and len(set(cast)) > 0.8 * len(cast):  # a long list may have namesakes
            return act
        overleaf = (at for at in range(listed, again + 1) if body[at].page > body[listed].page)
        return next((at for at in headings if at > listed), next(overleaf, listed))
    first = next((at for at, key in speakers.items() if counts[key] > 1), min(speakers))
    # The heading of an act that is pages before the first speech is in a table of contents.
    opening = [at for at in headings if body[at].page >= body[first].page - 1 or not heading_in(body[at].text)]
    anchor = min([first, *opening])
    start = next(at for at, line in enumerate(body) if line.page == body[anchor].page)
    while start and _is_full_of_play([line for line in body[:start] if line.page == body[start - 1].page]):
        start = next(at for at, line in enumerate(body) if line.page == body[start - 1].page)
    if start:
        return start
    return next((at for at in range(anchor) if _is_play(body, at)), anchor)


def _is_title(heading: Line, ordinary: Line) -> bool:
    """Whether a line on the first page was taken for a heading only because its type is large."""
    return heading.page == 1 and heading.size > 1.15 * ordinary.size and not heading_in(heading.text)


def _is_full_of_play(page: list[Line]) -> bool:
    """Whether a page before the first heading has speeches, as a prologue does."""
    return sum(line.kind == "speaker" for line in page) > 1 and len(page) > 20


def _is_play(body: list[Line], at: int) -> bool:
    """Whether a line on the first page is part of the play, and not of a title that is set above it."""
    line = body[at]
    if line.kind == "speaker":
        return (
            at > 0 and not body[at + 1].is_spaced and not body[at + 1].text.lower().startswith(("by", "written", "a "))
        )
    is_sentence = line.text.endswith((".", "。", "!", "?", ":")) or len(line.words) > 8
    return line.kind == "direction" and (is_sentence or line.text[0] in "([（")
