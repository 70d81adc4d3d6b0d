"""Mend an SVG that a browser would refuse as a picture, and find what in it a browser will not draw.

An SVG that is drawn as a picture can fetch nothing, so whatever it links to is left out.
"""

import re
from xml.parsers import expat

from stage_server.play.picture_limits import NotAPicture, in_utf8
from stage_server.text import shorten

_SVG = "http://www.w3.org/2000/svg"
_XLINK = "http://www.w3.org/1999/xlink"
_SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text", "image", "use", "foreignObject")
_NOT_DRAWN_IN_PLACE = ("defs", "symbol", "clipPath", "mask", "pattern", "marker", "metadata")
_OUTSIDE_URL = re.compile(r"""(?i)(?:url\(\s*+["']?+|@import\s*+["'])\s*+(?!#|data:)([^"'()]++)""")
_ROOT_OR_COMMENT = re.compile(rb"(?s)<!--.*?-->|(<svg)(?=[\s>/])")
_EMBED_IT = "Embed the picture in the SVG, or save the whole as a PNG."


def repaired_svg(data: bytes) -> tuple[bytes, list[str]]:
    """Return an SVG with any missing `xmlns` added, and a warning for each kind of thing that it links to in vain.

    It must have passed `check_picture`. Raises NotAPicture if it cannot be mended, or would draw nothing.
    """
    survey = _Survey(data)
    if not survey.draws and survey.pictures:
        raise NotAPicture(
            f"this only links to the picture {survey.pictures[0]!r}, which an SVG cannot fetch", _EMBED_IT
        )
    if not survey.draws:
        raise NotAPicture("this draws nothing", "Save it again, with the drawing visible.")
    warnings = [
        f"links to the picture {url!r}, which an SVG cannot fetch, so that part is left out. {_EMBED_IT}"
        for url in survey.pictures[:1]
    ]
    warnings += [
        f"links to the font or style {url!r}, which an SVG cannot fetch, so it may look different. "
        "Embed that, turn the text into paths, or save the whole as a PNG."
        for url in survey.styles[:1]
    ]
    if survey.undeclared:
        root = next((found for found in _ROOT_OR_COMMENT.finditer(data) if found[1]), None)
        if root is None:
            raise NotAPicture("this lacks an xmlns", f'Add xmlns="{_SVG}" to its <svg>.')
        added = "".join(f' {name}="{address}"' for name, address in survey.undeclared.items())
        data = data[: root.end()] + added.encode() + data[root.end() :]
    return data, warnings


def only_picture_in(data: bytes) -> re.Match[bytes] | None:
    """Find the `data:` URL, as group 1, of an embedded picture that is all that an SVG draws. None if there is more."""
    if re.findall(rf"<({'|'.join(_SHAPES)})[\s/>]".encode(), data) != [b"image"]:
        return None
    return re.search(rb"""href=["'](data:image/[^"']*+)""", data)


class _Survey:
    """What one reading of an SVG finds."""

    def __init__(self, data: bytes) -> None:
        self.draws = False
        """Whether anything in it may be visible. A style sheet is given the benefit of the doubt."""
        self.pictures: list[str] = []
        """The address of each outside picture that it links to."""
        self.styles: list[str] = []
        """The address of each outside font or style sheet that it links to."""
        self.undeclared: dict[str, str] = {}
        """Each `xmlns` attribute that its root needs and lacks, with a value for it."""
        self._open: list[tuple[str, dict[str, str]]] = []
        """Each element that has not ended, with the properties and the `xmlns` attributes that its children inherit."""
        self._has_style_sheet = b"<style" in data or b"<animate" in data or b"<set" in data
        parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda _: self._open.pop()
        parser.CharacterDataHandler = self._text
        parser.Parse(in_utf8(data), True)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        declarations = (each.partition(":") for each in attributes.get("style", "").split(";"))
        own = attributes | {key.strip(): value.strip() for key, _, value in declarations}
        inherited = self._open[-1][1] if self._open else {}
        passed_on: dict[str, str] = {key: own[key] for key in ("fill", "stroke", "visibility", "filter") if key in own}
        if declared := {key: value for key, value in attributes.items() if key.startswith("xmlns")}:
            passed_on |= dict(list(declared.items())[:100])
        is_unseen = own.get("display") == "none" or own.get("opacity") in ("0", "0.0")
        if tag in _NOT_DRAWN_IN_PLACE or (is_unseen and not self._has_style_sheet):
            passed_on["display"] = "none"
        state = inherited | passed_on if passed_on else inherited
        self._check_namespaces(name, attributes, state)
        self._open.append((tag, state))
        link = next((value.strip() for key, value in attributes.items() if key.endswith("href")), "")
        is_outside = tag in ("image", "use", "feImage") and link and not link.lower().startswith(("#", "data:"))
        if is_outside and not is_unseen:
            self.pictures.append(shorten(link, 60))
        elif tag in _SHAPES and self._is_visible(tag, state) and (link or tag not in ("image", "use")):
            self.draws = True

    def _is_visible(self, tag: str, state: dict[str, str]) -> bool:
        """Whether a shape with these properties may leave a mark."""
        if state.get("display") == "none":
            return False
        if self._has_style_sheet or tag in ("text", "use") or "filter" in state:
            return True
        is_painted = state.get("fill") not in ("none", "transparent") or state.get("stroke", "none") != "none"
        return state.get("visibility") != "hidden" and (is_painted or tag in ("image", "foreignObject"))

    def _check_namespaces(self, name: str, attributes: dict[str, str], state: dict[str, str]) -> None:
        """Note each `xmlns` that an element needs and lacks. Raises NotAPicture if the root has a wrong one."""
        if not self._open and name == "svg":
            if "xmlns" not in state:
                self.undeclared["xmlns"] = _SVG
            elif state["xmlns"] != _SVG:
                raise NotAPicture("this has the wrong xmlns", f'Write xmlns="{_SVG}" in its <svg>.')
        for prefix in (each.partition(":")[0] for each in (name, *attributes) if ":" in each):
            if prefix not in ("xml", "xmlns") and f"xmlns:{prefix}" not in state:
                self.undeclared[f"xmlns:{prefix}"] = {"xlink": _XLINK, "svg": _SVG}.get(prefix, f"urn:{prefix}")

    def _text(self, text: str) -> None:
        if self._open[-1][0] == "style":
            self.styles += [shorten(url, 60) for url in _OUTSIDE_URL.findall(text)]
