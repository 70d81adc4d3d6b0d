"""Take the marks of emphasis and of stage directions off the words of a script that is being imported."""

import re


def without_markup(text: str) -> str:
    """Remove the stars and underscores of emphasis, and regularise dashes, ellipses and spaces."""
    text = re.sub(r"(?<![*\w])\*+(?=\w)|(?<=\S)\*+(?![*\w])", "", text.replace("_", ""))
    return " ".join(re.sub(r"\s*--+\s*", "\u2014", re.sub(r"\. \. \.( \.)?", "...", text)).split())


def without_brackets(text: str) -> str:
    """Strip a direction of its brackets and markup."""
    return " ".join(re.sub(r"[\[\]()（）［］【】〔〕]", "", without_markup(text)).split())
