"""Pictures that only a browser can judge, and those that the server mends on their way to it."""

from PIL import Image

from tests.support.drawings import SLOPE, lit, on

CUT = """async (text) => {
  const { readCutout, svgBlob } = await import("theater/art/cutouts.js");
  const picture = text ? svgBlob(`<svg xmlns="http://www.w3.org/2000/svg" ${text}</svg>`)
    : await (await fetch(`art/${theater.timeline.play.puppets.ann.art}`)).blob();
  return readCutout(picture, { width: 400, height: 400, finish: "cut" }, 1, "png")
    .then(({ cutout }) => cutout.width / cutout.height, (error) => error.message);
}"""


def test_a_picture_is_trimmed_to_its_drawing_and_one_with_none_is_refused(duo, take, theater, watch):
    (duo / "art").mkdir()
    wide = Image.new("RGB", (480, 360))
    wide.paste(lit(SLOPE), (0, 0))
    wide.paste(on(lit(SLOPE)), (240, 0))
    wide.save(duo / "art" / "ann.png")
    viewer = watch(theater("replay", take(duo).curtain()["log"], "--headless", "--json", "--port", "0").record()["url"])
    dot = '<ellipse cx="700" cy="900" rx="100" ry="200"/>'
    assert 0.45 < viewer.page.evaluate(CUT, "") < 0.52
    assert 0.48 < viewer.page.evaluate(CUT, f">{dot}") < 0.52
    for body in (dot, f'<g data-piece="body">{dot}</g>'):
        assert viewer.page.evaluate(CUT, f'viewBox="0 0 50 50">{body}') == "The picture draws nothing."
