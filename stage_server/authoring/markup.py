"""Take the marks of emphasis and of stage directions off the words of a script that is being imported."""

import re

_LETTER = r"[^\W_\u3040-\u30ff\u3400-\u9fff]"
"""The pattern of a letter or a digit, unless it is Chinese or Japanese, in which no space shows where a word ends."""
# Between a pair, a mark of its kind can only be inside a word. So a text full of unpaired ones is quick to read.
_STARRED = re.compile(
    rf"(?<![*/]|{_LETTER})(?P<stars>\*{{1,3}}+)(?!\s)"
    rf"(?P<words>(?:[^*]|(?<={_LETTER})\*++(?={_LETTER}))++)(?<!\s)(?P=stars)(?!{_LETTER})"
)
_UNDERSCORED = re.compile(
    rf"(?<![_^<>]|{_LETTER})(?!(?<=-)_-)__?+(?!\s)"
    rf"(?P<words>(?:[^_]|(?<={_LETTER})_(?={_LETTER}))++)(?<!\s)__?(?!_|{_LETTER})"
)
"""Matches words between underscores, though not between those of two faces such as ^_^ or -_-."""
_PARTLY_UNDERSCORED = re.compile(r"(?<!\w)(?:_[^\W_]+_[^\W_]+|[^\W_]+_[^\W_]+\.?_)(?!\w)")
"""Matches a word of which only the start or the end is stressed, such as any_thing_ or 500_l._"""
_AFTER_A_DASH = "(?:and|but|or|so|if|the|an?|that|as|to|well|what)"
"""A word that shows the hyphens before it to be a typist's dash, and not a flag such as --help."""
_DASH = re.compile(rf"(?P<text>://\S+| --(?!{_AFTER_A_DASH}\b)[a-z][\w-]*|<--++| ?(?<!-)--++>)|(?:(?<!\s)\s++)?--++\s*")
"""Matches hyphens that are typed for a dash. Its group matches any in an address, a flag or an arrow."""
SPOKEN_BRACKET = r"\([\d .,+-]*+(?<!\.\.\.)\)|(?<=[A-Za-z0-9])\([a-z](?:[-+*/]\w)?\)|(?:(?<=[:;])|(?<=[:;]-))\(\s"
"""The pattern of a round bracket that opens no direction, as in "(555) 0123", "401(k)" or a sad face."""
BRACKETS_IN_A_WORD = re.compile(rf"(?:(?<={_LETTER}|\[)|(?=\[[^\[\]\s]*+\][a-z]))\[[^\[\]]*+\]")
"""Matches square brackets that may be part of a word and no direction, as in "list[0]", "[T]he" or "[[page]]"."""
LOOSE_UNDERSCORE = r"(?<!\w)__?(?!_)|(?<!_)__?(?!\w)"
"""The pattern of what could be one end of an emphasis. That is not so inside a word, or of a blank such as ____."""
_LOOSE_MARKS = (re.compile(LOOSE_UNDERSCORE), re.compile(rf"(?<!\*|{_LETTER})\*++|(?<!\*)\*++(?!{_LETTER})"))


def without_emphasis(text: str) -> str:
    """Remove the stars and underscores of emphasis. They come in pairs, whose two ends may be on different lines.

    Any others are text, and stay: "2*3", "f***", "terms apply*", "my_file" and "Mr. D____".
    """
    text = _PARTLY_UNDERSCORED.sub(lambda word: word[0].replace("_", ""), text)
    for pair in (_STARRED, _STARRED, _UNDERSCORED):  # italics may be inside bold
        text = pair.sub(r"\g<words>", text)
    return text


def without_emphasis_across(lines: list[str]) -> list[str]:
    """Remove emphasis from the pieces of one speech, where a pair of marks may open in one and close in another."""
    return without_emphasis("\0".join(line.replace("\0", "") for line in lines)).split("\0") if lines else []


def without_halves_of_emphasis(pieces: list[str], paragraph: str) -> list[str]:
    """Remove from pieces of a paragraph any marks whose partners went with its speaker's name or a direction.

    That is so of every mark that is left, if the paragraph as a whole has none of that kind without a partner.
    """
    unpaired = without_emphasis(paragraph)
    for marks in _LOOSE_MARKS:
        if not marks.search(unpaired):
            pieces = [marks.sub("", piece) for piece in pieces]
    return pieces


def regularised(line: str) -> str:
    """Write a line's dashes, ellipses and spaces in one way."""
    line = _DASH.sub(lambda found: found["text"] or "\u2014", re.sub(r"\. \. \.( \.)?", "...", line))
    return " ".join(line.split())


def without_markup(text: str) -> str:
    """Regularise a title or a direction, and remove its emphasis, even if only one end of that is in this text."""
    return regularised(re.sub(rf"{LOOSE_UNDERSCORE}|^\*+|\*+(?=\.?$)", "", without_emphasis(text).strip()))


def without_brackets(text: str) -> str:
    """Strip a direction of its brackets and markup."""
    return without_markup(re.sub(r"[\[\]()（）［］【】〔〕]", "", text))


def without_leading(marks: str, text: str) -> str:
    """Strip the punctuation that parts words from a name or a direction.

    Any that belongs to the words stays: an ellipsis, or that of " .5", " -5" or " :)".
    """
    stripped = text.lstrip(marks)
    opening = text.removesuffix(stripped)
    own = re.search(r"\. ?\. ?\. ?$|(?<= )(?:\.|[:;]-?)$" + ("|(?<= )-$" if stripped[:1].isdigit() else ""), opening)
    return (own[0] if own else "") + stripped
