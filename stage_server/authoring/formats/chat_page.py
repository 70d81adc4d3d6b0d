"""Read the chats that Telegram and Discord export as web pages."""

from collections.abc import Iterator

from stage_server.authoring.document import Document, Paragraph
from stage_server.authoring.formats.chat_messages import left_out, message
from stage_server.authoring.formats.xml_tree import Element, line_of, tidy, words_in

_PAGE_CLASSES = {
    "Telegram": ("message", {"from_name"}, {"text"}),
    "Discord": ("chatlog__message", {"chatlog__author", "chatlog__author-name"}, {"chatlog__content"}),
}
"""For each program's web page, the classes of a message, of its sender and of its words."""


def read_chat_page(root: Element) -> Document | None:
    """Read a parsed web page as Telegram's or Discord's export, or return None if it is neither."""
    present = {name for element in root.iter("div", "span") for name in _classes(element)}
    for whole, sender, words in _PAGE_CLASSES.values():
        if whole in present and sender & present and words & present:
            return Document("a chat", list(_page_messages(root, whole, sender, words)))
    return None


def _classes(element: Element) -> set[str]:
    return set(element.get("class", "").split())


def _page_messages(root: Element, whole: str, sender: set[str], words: set[str]) -> Iterator[Paragraph]:
    """Yield the paragraphs of a page's messages, given the classes in `_PAGE_CLASSES`. The page is emptied."""
    for element in root.iter("br", "img", "script", "style"):
        is_emoji = element.tag == "img" and "chatlog__emoji" in _classes(element)
        element.text = "\n" if element.tag == "br" else element.get("alt") if is_emoji else None
    name, done = "", set[Element]()
    for each in [element for element in root.iter("div") if whole in _classes(element)]:
        if each in done:  # it was inside another
            continue
        inside = list(each.iter("div", "span"))
        done.update(inside)
        named = next((part for part in inside if _classes(part) & sender), None)
        parent = None if named is None else named.getparent()
        if named is not None and parent is not None and "forwarded" not in _classes(parent):
            name = tidy(named.text or "") or words_in(named)  # without one, it is from whoever sent the last
            named.text = None
        for part in inside:
            if name and _classes(part) & words:
                yield from message(name, "".join(part.itertext()), line_of(part))
                part.clear(keep_tail=True)
        yield from left_out(tidy(" ".join(each.itertext())), line_of(each), "date, media or system message")
        each.clear(keep_tail=True)
    yield from left_out(tidy(" ".join(root.itertext())), "1", "the page around the chat")
