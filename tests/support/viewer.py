"""The page, in a real browser."""

import io
import math

from PIL import Image, ImageChops, ImageStat

PAINTED = """() => [...document.getElementById("stage").children].map((e) =>
  [e.dataset.key, e.style.transform, e.style.opacity, e.style.width, e.innerHTML])"""
PAUSE_AT = """async ([t, isDrawn]) => {
  theater.playhead.playing = false;
  theater.playhead.seek(t);
  if (isDrawn) {
    await theater.art.prepare(); // so that a test can draw any moment at once
    await theater.art.sharp(() => theater.frame());
  }
  theater.draw();
}"""
READY = "() => document.body.classList.contains('ready') && Boolean(globalThis.theater?.audio)"
UNHURRIED = """{ const soon = requestAnimationFrame;
  globalThis.requestAnimationFrame = (draw) => setTimeout(() => soon(draw), 100); }"""
"""With no GPU, a page that draws sixty frames a second takes both cores from the other tests."""


class Viewer:
    def __init__(self, browser, url, size=(960, 540), prepare=None, drawn=True, until=None, **options):
        self.context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        self.context.set_default_timeout(120_000)  # with no GPU, and other tests running, a page can be very slow
        self.page = self.context.new_page()
        self.faults, self.is_drawn = [], drawn
        origin = "/".join(url.split("/")[:3])
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on(
            "request",
            lambda request: request.url.startswith((origin, "blob:", "data:")) or self.faults.append(request.url),
        )
        self.page.add_init_script(UNHURRIED)
        if prepare:
            prepare(self.page)
        if not drawn:  # a test that needs only the timeline need not wait for the puppets to be cut out
            self.page.route("**/art/stock*", lambda route: route.abort())
        self.page.goto(url)
        ready = READY if drawn else "() => 'theater' in globalThis"
        self.until(until or ready)

    def __call__(self, expression, argument=None):
        return self.page.evaluate(expression, argument)

    def until(self, condition):
        # Playwright's own wait evaluates a string in the page, which the page's policy forbids.
        for _ in range(2400):
            if self(condition):
                return
            self.page.wait_for_timeout(50)
        raise AssertionError(f"never true: {condition}")

    def pause_at(self, t):
        self(PAUSE_AT, [t, self.is_drawn])

    def painted(self):
        return self(PAINTED)

    def picture(self):
        """The stage alone."""
        png = self.page.locator("#frame").screenshot(style="#controls, #offers, #notice { display: none !important }")
        return Image.open(io.BytesIO(png)).convert("RGB")

    def close(self):
        self.context.close()
        assert self.faults == [], self.faults


def likeness(one, other):
    """Peak signal to noise, in decibels: 40 and above cannot be told apart.

    Equal DOMs need not give equal pixels, because the browser may keep a layer at the scale it was first drawn at.
    """
    return 20 * math.log10(255 / max(*ImageStat.Stat(ImageChops.difference(one, other)).rms, 1e-3))
