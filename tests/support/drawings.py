"""A drawn figure, and the backgrounds that people bring one on."""

import io
import random

from PIL import Image, ImageChops, ImageDraw

SIZE = (240, 360)


def figure(coat="#b32", outline="#211"):
    drawing = Image.new("RGBA", SIZE)
    pen = ImageDraw.Draw(drawing)
    pen.polygon([(100, 110), (140, 110), (190, 320), (50, 320)], fill=coat, outline=outline, width=3)
    pen.ellipse((75, 30, 165, 120), fill="#ec9", outline=outline, width=3)
    pen.ellipse((125, 55, 150, 80), fill="white", outline=outline, width=2)
    return drawing


def encoded(picture, kind="PNG", **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def on(background, drawing=None):
    return Image.alpha_composite(background.convert("RGBA"), drawing or figure()).convert("RGB")


def chequerboard(dark, light, side, margin=0):
    board = Image.new("RGB", SIZE, "white")
    for x in range(margin, SIZE[0] - margin):
        for y in range(margin, SIZE[1] - margin):
            board.putpixel((x, y), light if (x // side + y // side) % 2 else dark)
    return board


def lit(light, colour="#f2ead8"):
    return ImageChops.multiply(Image.new("RGB", SIZE, colour), light.resize(SIZE).convert("RGB"))


SLOPE = Image.linear_gradient("L").point(lambda level: 255 - level // 2)
VIGNETTE = Image.radial_gradient("L").point(lambda level: 255 - level // 3)


def scenery():
    patches = Image.frombytes("RGB", (12, 18), random.Random(1).randbytes(12 * 18 * 3))
    return patches.resize(SIZE, Image.Resampling.NEAREST)
