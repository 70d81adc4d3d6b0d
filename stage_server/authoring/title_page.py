"""Find a plain script's title and author in the lines before its play."""

import re

from stage_server.authoring.extent import between_licences, may_be_a_title
from stage_server.authoring.markup import without_markup
from stage_server.text import shorten

_BY = re.compile(
    r"(?i)(?:(?:an? [\w -]{1,30}?|written|screenplay|story) )?by\b:? ?|(?:par|von|por|作|作者)(?:[:：] ?| )"
)


def title_and_author(lines: list[str], start: int) -> tuple[str, str, set[int]]:
    """Find the title and the author in the lines before the index `start`, and which lines say them.

    Either may be empty.
    """
    keyed = {
        found[1].lower(): (index, without_markup(found[2]))
        for index, line in enumerate(lines[:start])
        if (found := re.match(r"(?i)(title|author): *(.+)", line))
    }
    indexes = range(between_licences(lines).start, start)
    front = [
        (index, without_markup(lines[index]).strip("#*= 《》『』"))
        for index in indexes
        if re.search(r"\w", lines[index])
    ]
    by = next((at for at, (_, line) in enumerate(front[:12]) if _BY.match(line)), None)
    nothing = (-1, "")
    title = front[by - 1] if by and by > 2 else next(iter(front), nothing)
    if by == 0 or not may_be_a_title(title[1].rstrip(".")):
        title = nothing
    author = nothing
    used = set()
    if by is not None:
        used.add(front[by][0])
        name = _BY.sub("", front[by][1], count=1)
        author = (front[by][0], name) if name else next(iter(front[by + 1 :]), nothing)
    banner = re.match(r"(?i)\s*The Project Gutenberg e\w+(?: of|,) ([^,\n]+)", "\n".join(lines[:3]))
    if banner and not title[1]:
        title = (-1, banner[1])
    title = (title[0], re.sub(r"(?i)^(The )?Project Gutenberg('s)? E-?\w+ of ", "", title[1]))
    title, author = keyed.get("title", title), keyed.get("author", author)
    return capitalised(title[1]), capitalised(shorten(author[1], 70)), used | {title[0], author[0]}


def capitalised(text: str) -> str:
    """Turn text that is all in capitals into title case, and leave any other as it is."""
    if not text.isupper():
        return text
    words = text.lower().split()
    small = ("a", "an", "and", "in", "of", "on", "or", "the", "to")
    title = " ".join(
        word if at and word in small else re.sub(r"\w", lambda first: first[0].upper(), word, count=1)
        for at, word in enumerate(words)
    )
    return re.sub(r"(?<= )[IVX][ivx]+\b", lambda numeral: numeral[0].upper(), title)
