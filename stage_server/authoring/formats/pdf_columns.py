"""Bring a PDF's text to one left margin, where it is set in two columns or its facing pages differ."""

from collections import Counter
from dataclasses import replace
from math import inf
from statistics import median

from stage_server.authoring.formats.pdf_lines import Line, Page


def with_facing_pages_aligned(pages: list[Page]) -> list[Page]:
    """Move the text of the even pages under that of the odd ones, if a book's binding has set them apart."""
    odd, even = (Counter(round(line.left) for page in pages[first::2] for line in page.body) for first in (0, 1))
    near = {left: odd[left - 1] + odd[left] + odd[left + 1] for start in odd for left in (start - 1, start, start + 1)}
    matches = {
        shift: sum(min(count, near.get(left + shift, 0)) for left, count in even.items()) for shift in range(-72, 73)
    }
    shift = max(matches, key=lambda each: matches[each])
    if len(pages) < 4 or matches[shift] <= 1.3 * matches[0]:
        return pages
    return [
        replace(page, lines=[_moved(line, shift) for line in page.lines]) if at % 2 else page
        for at, page in enumerate(pages)
    ]


def in_one_column(pages: list[Page]) -> list[Page]:
    """Move each page's right column under its left one, if most pages have two. Otherwise change nothing."""
    gutters = [_gutter(page) for page in pages]
    found = [gutter for gutter in gutters if gutter]
    if len(found) < len(pages) / 2 or not found:
        return pages
    usual = median(found)
    return [_stacked(page, gutter or usual) for page, gutter in zip(pages, gutters, strict=True)]


def _gutter(page: Page) -> float | None:
    """Find the middle of a clear strip down the middle of a page, if there are lines of text on both sides of it."""
    lines = page.body[len(page.body) // 4 :]  # a title may run across the top
    reach = 0.0
    for word in sorted((word for line in lines for word in line.words), key=lambda word: word.left):
        if word.left - reach > 6 and reach < 0.55 * page.width and word.left > 0.45 * page.width:
            gutter = (reach + word.left) / 2
            sides = [[line.between(*side).text for line in lines] for side in ((-inf, gutter), (gutter, inf))]
            return gutter if all(sum(len(text) > 24 for text in side) > 5 for side in sides) else None
        reach = max(reach, word.right)
    return None


def _stacked(page: Page, gutter: float) -> Page:
    body = page.body
    across = [at for at, line in enumerate(body) if any(word.left < gutter < word.right for word in line.words)]
    start = across[-1] + 1 if across else 0
    left = [half for line in body[start:] if (half := line.between(-inf, gutter)).words]
    right = [half for line in body[start:] if (half := line.between(gutter, inf)).words]
    if not (left and right):
        return page
    shift = min(line.left for line in left) - min(line.left for line in right)
    others = [line for line in page.lines if line.kind == "left out"]
    return replace(page, lines=body[:start] + left + [_moved(line, shift) for line in right] + others)


def _moved(line: Line, shift: float) -> Line:
    return replace(line, words=[word._replace(left=word.left + shift, right=word.right + shift) for word in line.words])
