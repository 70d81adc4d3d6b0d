"""Check the player's layout at the sizes of real phones."""

from pathlib import Path

PROBES = Path(__file__).with_name("probes.js").read_text("utf-8")
SIDEWAYS = [(568, 320), (667, 375), (740, 360), (844, 390), (932, 430)]
UPRIGHT = [(320, 568), (390, 844), (430, 932)]
SETTLED = "() => new Promise((settled) => requestAnimationFrame(() => requestAnimationFrame(() => settled(true))))"


def assert_fits(viewer, sizes, *shown):
    """At each size the scrub bar is long, nothing covers words or a control, and the `shown` ids are on screen."""
    before = viewer.page.viewport_size
    probes = viewer.page.evaluate_handle(PROBES)
    for width, height in sizes:
        viewer.page.set_viewport_size({"width": width, "height": height})
        viewer.until(SETTLED)
        found = probes.evaluate("(probes) => probes.layoutFaults()")
        assert found["faults"] == [], (width, height, found["faults"])
        assert found["bar"] >= min(width / 2, 280), (width, height)
        assert found["bubbles"] > 0
        assert set(shown) <= set(found["controls"])
    viewer.page.set_viewport_size(before)
    viewer.until(SETTLED)
