"""Take the marks of emphasis and of stage directions off the words of a script that is being imported."""

import re


def without_stars(text: str) -> str:
    """Remove the stars of emphasis, whose two ends may be on different lines. Those in "2*3" and "f***" stay."""
    text, opened = re.subn(r"(?<!\S)\*+(?=[^\s*])|(?<![*\w])\*+(?=\w)", "", text)
    return re.sub(r"(?<=[^\s*])\*+(?![*\w])" if opened else r"(?<=[^\s*])\*{1,2}(?![*\w])", "", text)


def without_markup(text: str) -> str:
    """Remove the stars and underscores of emphasis, and regularise dashes, ellipses and spaces."""
    text = without_stars(text.replace("_", ""))
    return " ".join(re.sub(r"\s*--+\s*", "\u2014", re.sub(r"\. \. \.( \.)?", "...", text)).split())


def without_brackets(text: str) -> str:
    """Strip a direction of its brackets and markup."""
    return " ".join(re.sub(r"[\[\]()（）［］【】〔〕]", "", without_markup(text)).split())


def without_leading(marks: str, text: str) -> str:
    """Strip the punctuation that parts words from a name or a direction, but not that of a number: " .5" or " -5"."""
    stripped = text.lstrip(marks)
    is_of_a_number = stripped[:1].isdigit() and text.removesuffix(stripped).endswith((" .", " -"))
    return text[-len(stripped) - 1 :] if is_of_a_number else stripped
