"""Take a puppet or a prop off a painted chequerboard or off unevenly lit paper, or find that this cannot be done.

One flat colour is left for `web/js/art/background.js`, which can take an SVG off it too. The harder backgrounds are
removed here, so that `theater check` knows without a browser whether one will stay.
"""

from dataclasses import dataclass
from itertools import groupby
from statistics import median

from PIL import Image, ImageChops, ImageFilter, ImageStat

from stage_server.play.masks import Patch, at_most, edge_of, grown, mask_of, patches_in, share_of, shrunk

WORKING_SIDE = 1200
"""The longest side that a puppet or a prop is worked on at, here and in `web/js/art/cutouts.js`."""
_ROUGH_SIDE = 300
"""The longest side at which paper is looked for. Grain and noise have gone at that size, and lines have not."""
_SMALLEST_SIDE = 48
_ALIKE = 20
"""How far, in steps of 255 in any channel, a pixel may be from the background's colour and still be it."""
_SMOOTH = 9
"""How far a pixel of paper may be from its neighbours, at `_ROUGH_SIDE`. Grainy paper is allowed more."""
_FLAT_SHARE = 0.7
"""The share of the edge that must be one colour for the browser to be sure to remove it."""
_LEAST_SHARE = 0.5
"""The share of the edge that a background must cover."""
_MOST_CROSSINGS = 12
"""How often what is left may cross the picture's edge. Any more is a pattern in the background, such as ruled lines."""
_LEAST_LEFT = 0.003
_SPECK = 0.004
"""A part smaller than this share of what is left is a stray mark."""

Colour = tuple[int, ...]


class BackgroundStays(Exception):
    """Raised for a picture whose background cannot be told from its figure."""


def without_background(picture: Image.Image) -> Image.Image | None:
    """Make the background of an RGBA picture transparent. Raises BackgroundStays if that cannot be done.

    Returns None if there is nothing to do, because the background is transparent already or is one flat colour.
    """
    if min(picture.size) < _SMALLEST_SIDE or share_of(at_most(edge_of(picture.getchannel("A")), 127)) > 0.25:
        return None
    colours = picture.convert("RGB")
    background = _chequerboard_in(colours) or _paper_part(colours)
    if background is None:
        return None
    # The outermost pixels are part background, and would leave a fringe.
    alpha = _figure(background).filter(ImageFilter.BoxBlur(1)).point(lambda value: max(0, 2 * value - 255))
    cut = picture.copy()
    cut.putalpha(ImageChops.darker(alpha, picture.getchannel("A")))
    return cut


def _figure(background: Image.Image) -> Image.Image:
    """The mask of what is not background, less stray marks and whatever pokes in from the edge, such as a table.

    Raises BackgroundStays if that is next to nothing, or is not clear of the background.
    """
    size = background.size
    parts = patches_in(ImageChops.invert(background))
    least = _SPECK * sum(part.area for part in parts)
    parts = [part for part in parts if part.area >= least]
    largest = max(parts, key=lambda part: part.area / (1 + 20 * part.edge_length(size) / sum(size)), default=None)
    figure = mask_of((part for part in parts if part is largest or not part.edge_length(size)), size)
    if share_of(figure) < _LEAST_LEFT or not _is_clear(figure, _LEAST_SHARE):
        raise BackgroundStays
    return figure


def _is_clear(figure: Image.Image, share: float) -> bool:
    """Whether a mask leaves this share of the picture's edge free, and crosses it only a few times."""
    edge = edge_of(figure)
    return share_of(edge) <= 1 - share and len(patches_in(edge)) <= _MOST_CROSSINGS


def _near(picture: Image.Image, colour: Colour, distance: float) -> Image.Image:
    """The mask of the pixels that are within a distance of a colour."""
    return at_most(ImageChops.difference(picture, Image.new("RGB", picture.size, colour)), distance)


def _median_colour(picture: Image.Image, mask: Image.Image) -> Colour:
    return tuple(ImageStat.Stat(picture, mask).median)


@dataclass(frozen=True)
class _Chequerboard:
    """A chequerboard's two colours, and the side of its squares in pixels."""

    dark: Colour
    light: Colour
    side: float

    @property
    def contrast(self) -> int:
        """How far apart the two colours are."""
        return max(abs(one - other) for one, other in zip(self.dark, self.light, strict=True))


def _chequerboard_in(picture: Image.Image) -> Image.Image | None:
    """The mask of a chequerboard that fills a picture, or does so but for a plain margin. None if there is none."""
    if board := _find_chequerboard(picture):
        return _chequered_part(picture, board)
    corner = tuple(picture.crop((0, 0, 1, 1)).tobytes())
    # Compression blurs the margin's edge, so a little more than the margin is cropped.
    framed = ImageChops.invert(_near(picture, corner, _ALIKE / 2)).getbbox()
    if framed is None or min(framed[2] - framed[0], framed[3] - framed[1]) < _SMALLEST_SIDE:
        return None
    box = (framed[0] + 8, framed[1] + 8, framed[2] - 8, framed[3] - 8)
    inner = picture.crop(box)
    board = _find_chequerboard(inner)
    if board is None or board.side > min(inner.size) / 10:  # with so few squares it may be a prop, such as a flag
        return None
    background = Image.new("L", picture.size, 255)
    background.paste(_chequered_part(inner, board), box)
    return background


def _find_chequerboard(picture: Image.Image) -> _Chequerboard | None:
    """Find two colours that take turns at even steps round the edge of a picture."""
    for inset in (1, 4, 9):  # one line may fall between two rows of squares, or on a thin border
        edge = edge_of(picture, inset)
        greys = edge.convert("L")
        levels = sorted(greys.tobytes())
        low, high = levels[len(levels) * 3 // 10], levels[len(levels) * 7 // 10]
        if high - low < 4:
            continue
        is_dark = at_most(greys, (low + high) / 2)
        steps = [len(list(run)) for _, run in groupby(is_dark.tobytes())]
        side = median(step for step in steps for _ in range(step))
        even = [step for step in steps if abs(step - side) <= side / 4]
        least = 0.55 if side >= 8 else 0.7  # the grain of paper takes short steps too
        if side >= 2 and len(even) >= 10 and sum(even) > least * edge.width:
            return _Chequerboard(_median_colour(edge, is_dark), _median_colour(edge, ImageChops.invert(is_dark)), side)
    return None


def _chequered_part(picture: Image.Image, board: _Chequerboard) -> Image.Image:
    """The mask of a chequerboard, wherever it reaches the edge or shows through a gap in the figure."""
    # Where squares meet, their colours blend. Compression adds ripples, which grow with the contrast.
    slack = _ALIKE + board.contrast / 10
    blends = Image.new("L", picture.size)
    for step in range(9):
        blend = tuple(round(a + (b - a) * step / 8) for a, b in zip(board.dark, board.light, strict=True))
        blends = ImageChops.lighter(blends, _near(picture, blend, slack))
    squares = [_near(picture, colour, min(slack, board.contrast * 0.45)) for colour in (board.dark, board.light)]
    if board.contrast > 3 * _ALIKE:  # a colour between these two is the figure's, unless it is where squares meet
        meeting = ImageChops.darker(*(grown(square, 4) for square in squares))
        pure = ImageChops.lighter(*(_near(picture, colour, _ALIKE * 1.5) for colour in (board.dark, board.light)))
        blends = ImageChops.darker(blends, ImageChops.lighter(meeting, pure))
    # A stretch that is wider than a square and lacks one of the colours is the figure, though it be grey or white.
    reach = round(board.side * 0.7) + 2
    inside = Image.new("L", picture.size)
    inside.paste(255, (reach, reach, max(reach, picture.width - reach), max(reach, picture.height - reach)))
    plain = [ImageChops.darker(shrunk(ImageChops.subtract(blends, square), reach), inside) for square in squares]
    blends = ImageChops.subtract(blends, grown(ImageChops.lighter(*plain), reach))

    def is_board(patch: Patch) -> bool:
        if patch.edge_length(picture.size):
            return True
        if patch.area < max(3 * board.side**2, picture.width * picture.height / 500):
            return False
        mask = mask_of([patch], picture.size)
        return all(share_of(square, mask) > 0.3 for square in squares)

    # An outline may have a square's colour, so the board is not followed along anything as thin as one.
    line = max(1, max(picture.size) // 300)
    unspotted = shrunk(grown(blends, 1), 1)
    broad = ImageChops.darker(unspotted, grown(shrunk(unspotted, line), line + 2))
    return mask_of(filter(is_board, patches_in(ImageChops.darker(blends, broad))), picture.size)


def _paper_part(picture: Image.Image) -> Image.Image | None:
    """The mask of a background whose colour changes only slowly. None if it is flat, so that the browser removes it."""
    rough = picture.copy()
    rough.thumbnail((_ROUGH_SIDE, _ROUGH_SIDE), Image.Resampling.BOX, reducing_gap=None)
    smooth = patches_in(_smooth_part(rough))
    if sheet := _sheet_on_a_table(rough, smooth):
        paper = mask_of([sheet], rough.size)
        table = ImageChops.invert(shrunk(mask_of([sheet.filled()], rough.size), 2))
        return ImageChops.lighter(
            _sharpened(paper, rough, picture), table.resize(picture.size, Image.Resampling.NEAREST)
        )
    paper = _paper_at_edge(rough, smooth)
    if _is_flat(rough, paper):
        return None
    if share_of(edge_of(paper)) < _LEAST_SHARE * 0.8 or not _has_one_tint(rough, paper):
        raise BackgroundStays
    return _sharpened(paper, rough, picture)


def _smooth_part(rough: Image.Image) -> Image.Image:
    """The mask of the pixels that are much like all their neighbours."""
    brighter = ImageChops.subtract(rough.filter(ImageFilter.MaxFilter(3)), rough)
    darker = ImageChops.subtract(rough, rough.filter(ImageFilter.MinFilter(3)))
    steps = ImageChops.lighter(brighter, darker)
    grain = max(ImageStat.Stat(edge_of(steps, 2)).median)
    return at_most(steps, min(max(_SMOOTH, 2.2 * grain), 3 * _SMOOTH))


def _sheet_on_a_table(rough: Image.Image, smooth: list[Patch]) -> Patch | None:
    """Find a large, pale, four-sided patch that has a drawing in it and something else round it."""
    large = [patch for patch in smooth if patch.area > 0.2 * rough.width * rough.height]
    for patch in large:
        whole, mask = patch.filled(), mask_of([patch], rough.size)
        colour = _median_colour(rough, mask)
        is_pale = min(colour) > 120 and max(colour) - min(colour) < 50
        is_photographed = share_of(_near(rough, colour, 2), mask) < 0.9
        is_sheet = whole.area > 0.82 * patch.box_area() and patch.edge_length(rough.size) < 0.7 * sum(rough.size)
        if is_pale and is_photographed and is_sheet and patch.area < 0.97 * whole.area:
            return patch
    return None


def _paper_at_edge(rough: Image.Image, smooth: list[Patch]) -> Image.Image:
    """The mask of the smooth patch that has most of the edge, and of others there that are the same paper in shadow."""
    outer = [patch for patch in smooth if patch.edge_length(rough.size)]
    masks = [mask_of([patch], rough.size) for patch in sorted(outer, key=lambda patch: -patch.edge_length(rough.size))]
    paper = Image.new("L", rough.size)
    colours = [_median_colour(rough, mask) for mask in masks]
    for mask, colour in zip(masks, colours, strict=True):
        light = (sum(colour) + 1) / (sum(colours[0]) + 1)
        if 0.5 < light < 2 and all(abs(a - b * light) < _ALIKE for a, b in zip(colour, colours[0], strict=True)):
            paper = ImageChops.lighter(paper, mask)
    return paper


def _is_flat(rough: Image.Image, paper: Image.Image) -> bool:
    """Whether the background is so nearly one colour, and has so much of the edge, that the browser will remove it."""
    edge, paper_edge = edge_of(rough), edge_of(paper)
    colour = _median_colour(edge, paper_edge if paper_edge.getbbox() else Image.new("L", edge.size, 255))
    if not _is_clear(ImageChops.invert(_near(rough, colour, _ALIKE * 0.75)), _FLAT_SHARE):
        return False
    is_exact = share_of(_near(edge, colour, 4), paper_edge) > 0.98  # any shading further in is the figure's own
    slack = _ALIKE * 2 if _is_vivid(colour) else _ALIKE / 2
    return is_exact or share_of(_near(rough, colour, slack), paper) > 0.995 or not paper_edge.getbbox()


def _has_one_tint(rough: Image.Image, paper: Image.Image) -> bool:
    """Whether a background differs only in how it is lit. Scenery does not, and may blur into the figure."""
    tints = rough.convert("YCbCr").split()[1:]
    spread = max(ImageStat.Stat(tint, paper).stddev[0] for tint in tints)
    return spread < _ALIKE * (1 if _is_vivid(_median_colour(rough, paper)) else 0.6)


def _is_vivid(colour: Colour) -> bool:
    """Whether a colour is as strong as a green screen's, so that no figure is likely to share it."""
    return max(colour) - min(colour) > 140


def _sharpened(paper: Image.Image, rough: Image.Image, picture: Image.Image) -> Image.Image:
    """Enlarge a rough mask of paper to the picture's size, and carry it right up to the figure's outline.

    It goes only a little further than it was, so it cannot pour through a small gap in that outline. A green
    screen goes wherever it is.
    """
    known = rough.copy()
    known.putalpha(paper)
    colour = _median_colour(rough, paper)
    bare = Image.new("RGB", rough.size, colour)
    for radius in (24, 6, 2):  # what the paper would look like with nothing on it, from ever nearer parts of it
        spread = known.convert("RGBa").filter(ImageFilter.BoxBlur(radius)).convert("RGBA")
        bare.paste(spread.convert("RGB"), mask=ImageChops.invert(at_most(spread.getchannel("A"), 24)))
    bare = bare.resize(picture.size, Image.Resampling.BILINEAR)
    difference = ImageChops.difference(picture.filter(ImageFilter.BoxBlur(0.5)), bare)
    sure, possible = (mask.resize(picture.size, Image.Resampling.NEAREST) for mask in (paper, grown(paper, 5)))
    if _is_vivid(colour):
        return ImageChops.lighter(sure, at_most(difference, 2.5 * _ALIKE))
    found = ImageChops.lighter(sure, ImageChops.darker(at_most(difference, _ALIKE), possible))
    sure_pixels, width = sure.tobytes(), picture.width

    def has_sure_paper(patch: Patch) -> bool:
        return any(255 in sure_pixels[y * width + start : y * width + end] for y, start, end in patch.runs)

    return mask_of(filter(has_sure_paper, patches_in(found)), picture.size)
