"""Find what belongs to a PDF's pages and not to its play: numbers, running heads, revision stars and continuations."""

from collections import Counter, defaultdict

import regex

from stage_server.authoring.formats.pdf_columns import in_one_column, with_facing_pages_aligned
from stage_server.authoring.formats.pdf_lines import Line, Page
from stage_server.authoring.headings import heading_in

_PAGE_NUMBER = regex.compile(
    r"[-\u2013\u2014(\[ ]*(?:(?i:page|p\.|seite|página|pagina|стр\.) ?)?"
    r"(?:(?:[IVX\d]+-){0,2}\d{1,4}[A-Z]?|[ivx]{1,5})(?: ?(?:/|of|de|von|sur) ?\d+)?[-\u2013\u2014.)\] ]*"
)
_BROWSER_MARGIN = regex.compile(r"(?:file|https?)://.* \d+/\d+|\d+[/.]\d+[/.]\d+, \d+:\d\d\b.*")
_CONTINUED = regex.compile(r"(?:\w*\d\w*\.? )?(?:\(CONTINUED\)|CONTINUED:?)(?: ?\(\d+\))?(?: \w*\d\w*\.?){0,2}")
_NUMBER = regex.compile(r"[A-Z]{0,2}\d{1,4}(?:[A-Z]{1,2}|[.-]\d+)?\.?")
_DEEPEST = 3
"""The most lines in a running head or foot."""


def mark_page_matter(pages: list[Page]) -> list[Line]:
    """List the lines of all pages in reading order, with what belongs only to the page marked as left out."""
    for line in (line for page in pages for line in page.lines if _CONTINUED.fullmatch(line.text.rstrip(" *"))):
        line.leave_out("continuation")
    everywhere = Counter(_pattern(line) for page in pages for line in page.lines)
    for edge in (0, -1) * _DEEPEST:
        _mark_edge(pages, edge, everywhere)
    pages = with_facing_pages_aligned(in_one_column(pages))
    starts = sorted(
        next((word for word in line.words if not _NUMBER.fullmatch(word.text)), line.words[-1]).left
        for page in pages
        for line in page.body
    )
    margin = starts[len(starts) // 20] if starts else 0
    return [part for page in pages for line in page.lines for part in _without_marks(line, margin, page.width)]


def _pattern(line: Line) -> str:
    """A line's text without the numbers that change from page to page. A heading keeps them."""
    return line.text if heading_in(line.text) else regex.sub(r"\d+[A-Z]?|[\s.*]", "", line.text)


def _mark_edge(pages: list[Page], edge: int, everywhere: Counter[str]) -> None:
    """Leave out each page's first line, if `edge` is 0, or its last, if it is a number or a running head.

    A running head stands apart from the text, at a height where most pages repeat words that are seldom elsewhere.
    """
    by_height: dict[int, list[tuple[Line, bool]]] = defaultdict(list)
    for page in pages:
        body = page.body
        if not body or 0.2 < body[edge].top / max(page.height, 1) < 0.75:
            continue
        line, inner = body[edge], body[1 if edge == 0 else -2] if len(body) > 1 else None
        is_apart = inner is None or abs(inner.top - line.top) > 1.6 * line.size
        if is_apart and _PAGE_NUMBER.fullmatch(line.text):
            line.leave_out("page number")
        elif _BROWSER_MARGIN.fullmatch(line.text):
            line.leave_out("running head or foot")
        by_height[round(line.top / 3)].append((line, is_apart))
    for found in by_height.values():
        counts = Counter(_pattern(line) for line, _ in found)
        running = {key for key, count in counts.items() if count > 1 and count >= 0.7 * (everywhere[key] - 1)}
        share = sum(counts[key] for key in running) / len(found)
        if share < 0.6 or (len(found) < len(pages) / 4 and not all(is_apart for _, is_apart in found)):
            continue
        for line, is_apart in found:
            is_running = _pattern(line) in running or (is_apart and share > 0.8 and line.page > 1)
            if is_running and line.kind != "left out":
                line.leave_out("running head or foot")


def _without_marks(line: Line, margin: float, width: float) -> list[Line]:
    """Split from a line the revision stars, and the numbers of scenes or lines, that stand in its margins."""
    if line.kind == "left out":
        return [line]
    marks = []
    while line.words and line.words[-1].left > 0.72 * width:
        last = line.words[-1]
        is_apart = len(line.words) == 1 or last.left - line.words[-2].right > line.size
        if not last.text.strip("*") and (is_apart or last.left > 0.87 * width):
            marks.append(line.part(-1).leave_out("revision mark"))
        elif _NUMBER.fullmatch(last.text) and (is_apart or last.text == line.words[0].text):
            marks.append(line.part(-1).leave_out("scene or line number"))
        else:
            break
        line = line.part(0, -1)
    if line.words and _NUMBER.fullmatch(line.words[0].text):
        is_paired = any(mark.text == line.words[0].text for mark in marks)
        if is_paired or line.words[0].right < margin - line.size / 2:
            marks.append(line.part(0, 1).leave_out("scene or line number"))
            line = line.part(1)
    return [line, *marks] if line.words else marks
