"""Every file in a folder of pictures is used, or is named with what to do."""

import base64
import gzip
import io
import unicodedata
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageStat

from stage_server.app.export_take import export_take
from stage_server.export.art_set import ArtSet
from stage_server.export.footage import Footage
from stage_server.export.page import pictures_in
from stage_server.log.reader import read_log
from stage_server.play.art import find_picture
from stage_server.play.folder import read_play_folder
from stage_server.play.picture_files import read_picture
from tests.support.drawings import SIZE, SLOPE, VIGNETTE, chequerboard, encoded, figure, lit, on, scenery
from tests.support.oversized import image, png, svg

TAKE = Path(__file__).parents[1] / "golden" / "take-1.jsonl"
HEIC = b"\0\0\0\x1cftypheic\0\0\0\0mif1heicmiaf"
DOT = '<circle cx="50" cy="50" r="40"/>'


def put(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def shown(path, **options):
    return Image.open(io.BytesIO(read_picture(path, **options).data)).convert("RGBA")


def wrong_pixels(cut, drawing):
    """How many pixels are kept or lost wrongly, not counting those just beside the figure's outline."""
    wrong = ImageChops.difference(cut.getchannel("A"), drawing.getchannel("A")).filter(ImageFilter.MinFilter(5))
    return sum(wrong.histogram()[128:])


@pytest.mark.parametrize(
    ("dark", "light", "side", "margin"),
    [
        ((102,) * 3, (153,) * 3, 16, 0),
        ((204,) * 3, (255,) * 3, 7.3, 0),
        ((60,) * 3, (80,) * 3, 40, 0),
        ((255, 150, 200), (150, 220, 255), 24, 0),
        ((120,) * 3, (180,) * 3, 10, 15),
    ],
)
@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_chequerboard_is_removed(tmp_path, dark, light, side, margin, kind):
    put(tmp_path, {"a": encoded(on(chequerboard(dark, light, side, margin)), kind, quality=60)})
    assert wrong_pixels(shown(tmp_path / "a", is_figure=True), figure()) < 20


def test_a_picture_that_is_wrapped_in_an_svg_loses_its_background(tmp_path):
    put(tmp_path, {"a.svg": svg(image(encoded(on(lit(SLOPE)))))})
    embedded = read_picture(tmp_path / "a.svg", is_figure=True).data.partition(b"base64,")[2].partition(b'"')[0]
    assert wrong_pixels(Image.open(io.BytesIO(base64.b64decode(embedded))), figure()) < 20


def test_a_coat_of_the_chequerboard_s_own_grey_is_kept(tmp_path):
    drawing = figure("#999", None)
    put(tmp_path, {"a": encoded(on(chequerboard((102,) * 3, (153,) * 3, 8), drawing))})
    assert wrong_pixels(shown(tmp_path / "a", is_figure=True), drawing) < 100


@pytest.mark.parametrize("light", [SLOPE, VIGNETTE], ids=["slope", "vignette"])
@pytest.mark.parametrize("table", [None, "#753"])
def test_unevenly_lit_paper_is_removed_from_a_figure_and_not_from_a_backdrop(tmp_path, light, table):
    photograph = on(lit(light.point(lambda level: 128 + level // 2) if table else light))
    if table:
        ImageDraw.Draw(photograph).rectangle((0, 0, SIZE[0] - 1, SIZE[1] - 1), outline=table, width=14)
    path = put(tmp_path, {"a.jpg": encoded(photograph, "JPEG")}) / "a.jpg"
    assert wrong_pixels(shown(path, is_figure=True), figure()) < 20
    assert read_picture(path).data == path.read_bytes()


@pytest.mark.parametrize("picture", [figure(), on(Image.new("RGB", SIZE, "#eee"))], ids=["transparent", "flat"])
def test_a_picture_that_needs_no_help_reaches_the_browser_untouched(tmp_path, picture):
    found = read_picture(put(tmp_path, {"a.png": encoded(picture)}) / "a.png", is_figure=True)
    assert (found.data, found.warnings) == (encoded(picture), ())


def test_a_background_that_stays_is_warned_of_by_the_play_and_by_the_export(duo, tmp_path):
    put(duo / "art", {"ann.png": encoded(on(scenery())), "kitchen.png": encoded(scenery())})
    (warning,) = read_play_folder(duo).warnings
    assert "ann.png has a background that could not be removed" in warning
    found = export_take(TAKE, tmp_path / "take.html", art=duo / "art").warnings
    assert sum("the picture for 'ann', has a background that could not be removed" in each for each in found) == 1


def test_an_export_is_given_the_figure_without_its_background(tmp_path):
    take = read_log(TAKE)
    art_set = ArtSet.of(take, put(tmp_path, {"ann.bmp": encoded(on(lit(SLOPE)), "BMP")}))
    _, data = pictures_in([Footage.of(take, art_set)])["puppet/ann"]
    assert wrong_pixels(Image.open(io.BytesIO(data)), figure()) < 20


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "TIFF", "AVIF"])
@pytest.mark.parametrize(("orientation", "turn"), [(6, "ROTATE_90"), (8, "ROTATE_270"), (3, "ROTATE_180")])
def test_a_picture_is_turned_upright(tmp_path, kind, orientation, turn):
    (exif := Image.Exif())[0x0112] = orientation
    upright = on(Image.new("RGB", SIZE, "white")).reduce(4)
    put(tmp_path, {"a": encoded(upright.transpose(Image.Transpose[turn]), kind, exif=exif)})
    found = shown(tmp_path / "a").convert("RGB")
    assert found.size == upright.size
    assert max(ImageStat.Stat(ImageChops.difference(found, upright)).mean) < 8


def test_a_scan_with_16_bits_keeps_its_greys(tmp_path):
    put(tmp_path, {"a.tif": encoded(Image.new("I;16", (9, 9), 257 * 100), "TIFF")})
    assert shown(tmp_path / "a.tif").getpixel((4, 4)) == (100, 100, 100, 255)


SMALL = on(Image.new("RGB", SIZE, "white")).reduce(8)
USED = {
    "ann.jfif": (encoded(SMALL, "JPEG"), ".jpg"),
    "ANN.GIF": (encoded(SMALL, "GIF"), ".png"),
    "Ann.png.JPG": (encoded(SMALL, "BMP"), ".png"),
    "ann.png": (encoded(SMALL, "AVIF"), ".png"),
    "ann.jpg": (svg(DOT), ".svg"),
    "ann.svg": (encoded(SMALL, "WEBP"), ".webp"),
    "ann.svgz": (gzip.compress(svg(DOT), mtime=0), ".svg"),
    "ann": (encoded(SMALL), ".png"),
    "people/ann .tga": (encoded(SMALL, "TGA"), ".png"),
}


@pytest.mark.parametrize("name", USED)
def test_a_picture_is_used_for_what_it_is_and_litter_is_ignored(duo, tmp_path, name):
    data, suffix = USED[name]
    put(duo / "art", {name: data} | dict.fromkeys([".DS_Store", "Thumbs.db", "._ann.png", "__MACOSX/ann.png"], b"x"))
    play_folder = read_play_folder(duo)
    play_folder.pictures.store(tmp_path)
    assert (play_folder.warnings, find_picture(play_folder.play.puppets["ann"].art, tmp_path).suffix) == ([], suffix)


NAMED = {
    "ann.heic": (HEIC, "it is a HEIC photograph, which cannot be drawn. Save the picture as a PNG or a JPEG."),
    "ann.jpg": (HEIC, "is really a HEIC photograph"),
    "ann.pdf": (b"%PDF-1.7\n", "it is a PDF"),
    "ann.webp": (b"<!DOCTYPE html><html>", "is really a web page"),
    "ann.tiff": (encoded(SMALL, "TIFF")[:200], "it is damaged"),
    "old/ann.png": (png(13_000, 12_000), "it is 13,000 by 12,000 pixels"),
    "ann.svgz": (gzip.compress(bytes(21 * 2**20), 1, mtime=0), "it unpacks to more than 20 MB"),
    "ann.png": (encoded(Image.new("RGBA", (9, 9))), "is wholly transparent"),
    "ann.svg": (svg('<image href="../f.png"/>'), "only links to the picture '../f.png'"),
    "Ann.svg": (svg(f'<defs>{DOT}</defs><g style="display: none">{DOT}</g><path fill="none"/>'), "draws nothing"),
    "ANN.svg": (b"", "is empty"),
    "ann.SVG": (svg(DOT).replace(b"http:", b"https:"), "has the wrong xmlns"),
    "notes.txt": (b"To do", "it is not a picture"),
    "anne.png": (encoded(SMALL), "Did you mean 'ann'?"),
}


@pytest.mark.parametrize("name", NAMED)
def test_a_file_that_cannot_be_used_is_named_once_and_a_made_puppet_stands_in(duo, name):
    data, complaint = NAMED[name]
    play_folder = read_play_folder(put(duo / "art", {name: data}).parent)
    (warning,) = play_folder.warnings
    assert name in warning and complaint in warning
    assert play_folder.play.puppets["ann"].art is None


def test_an_svg_gets_the_namespaces_that_it_lacks_and_its_links_are_warned_of(tmp_path):
    body = '<style>@import url("https://example.invalid/f.css");</style><image xlink:href="f.png"/>'
    picture = read_picture(put(tmp_path, {"a": f"<!-- <svg> --><svg>{body}{DOT}</svg>".encode()}) / "a")
    root = b'<!-- <svg> --><svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink">'
    assert picture.data.startswith(root)
    linked, font = picture.warnings
    assert "'f.png'" in linked and "f.css" in font


def test_of_several_files_for_a_part_one_that_can_be_drawn_is_used_and_the_rest_are_named(duo):
    put(
        duo / "art", {"ann.jpg": b"?", "ann.png": encoded(SMALL), "ann.gif": encoded(SMALL, "GIF"), "bob.svg": svg(DOT)}
    )
    (duo / "play.toml").write_text("puppets.bob.art = 'stock:lion'")
    play_folder = read_play_folder(duo)
    assert play_folder.pictures.file(play_folder.play.puppets["ann"].art).name == "ann.png"
    jpg, bob, gif = play_folder.warnings
    assert all("is not used: ann.png is the picture for 'ann'" in each for each in (jpg, gif))
    assert "bob.svg is not used: play.toml gives 'bob' another picture" in bob


@pytest.mark.parametrize("name", ["Renée Roy.png", unicodedata.normalize("NFD", "RENÉE_ROY.png"), "ReneeRoy.png"])
def test_capitals_spaces_and_accents_in_a_name_do_not_matter(duo, name):
    (duo / "script.fountain").write_text("@RENÉE ROY\nHello.\n\nBOB\nHello.\n", "utf-8")
    (duo / "play.toml").write_text(f"puppets.bob.art = '{unicodedata.normalize('NFC', name).lower()}'", "utf-8")
    play_folder = read_play_folder(put(duo / "art", {name: encoded(SMALL)}).parent)
    assert play_folder.warnings == []
    assert all(puppet.art for puppet in play_folder.play.puppets.values())


def test_an_export_uses_or_names_every_file_in_its_folder_of_art(tmp_path):
    files = {"new/Ann.gif": encoded(SMALL, "GIF"), "new/ann.tif": encoded(SMALL, "TIFF"), "cup.heic": HEIC}
    art_set = ArtSet.of(read_log(TAKE), put(tmp_path, files | {"notes.txt": b"x", "Thumbs.db": b"x"}))
    assert art_set.files["puppet/ann"].name == "Ann.gif"
    heic, twin, notes = (warning for warning in art_set.warnings if str(tmp_path) in warning)
    assert "HEIC" in heic and "ann.tif is not used" in twin and "notes.txt: nothing in the play" in notes
