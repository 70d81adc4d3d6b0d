"""The exported page, opened from disk."""

import random

from PIL import Image

from stage_server.export.page import PAGE_BYTES
from tests.support.command import run
from tests.support.showcase import AWKWARD, showcase
from tests.web.phones import SIDEWAYS, UPRIGHT, assert_fits


def test_it_plays_from_disk_with_its_art_fonts_and_sound_and_markup_stays_text(watch, tmp_path):
    stage = showcase()
    stage.events[0].args["play"]["title"] = "</title><script>globalThis.hacked=1</script><!--<script>"
    (art := tmp_path / "art").mkdir()
    for name in ("hall", "thisbe"):
        Image.frombytes("RGB", (1500, 1000), random.Random(name).randbytes(4_500_000)).save(
            art / f"{name}.png", compress_level=0
        )
    page = tmp_path / "show.html"
    run("export", stage.save(tmp_path / "take.jsonl"), "-o", page, "--art", art, "--start", "10", "--view", "backstage")
    assert page.stat().st_size < PAGE_BYTES

    viewer = watch(page.as_uri(), size=(640, 360), offline=True)
    viewer.until("() => theater.playhead.t > 10.2")
    assert viewer("() => theater.art.undrawable") == []
    assert viewer("""() => [...document.fonts].map((font) => font.status)""") == ["loaded"] * 3
    assert viewer.page.locator("#company").is_visible()
    viewer.page.keyboard.press("c")
    viewer.until("() => location.hash.startsWith('#line=')")
    assert viewer.page.url.startswith(f"{page.as_uri()}#")
    viewer.page.keyboard.press("b")
    assert_fits(viewer, [SIDEWAYS[0], SIDEWAYS[-1], UPRIGHT[0]], "offer-sound")
    viewer.page.keyboard.press("m")
    viewer.until("() => theater.audio.on")
    viewer.page.keyboard.press("Home")
    assert 10 <= viewer("() => theater.playhead.t") < 14
    viewer.pause_at(viewer("() => theater.timeline.lines.find(({ line }) => line.includes('onerror')).t + 0.5"))
    assert " ".join(viewer.page.locator("#caption span").text_content().split()) == AWKWARD["markup"]
    assert viewer("() => globalThis.hacked") is None
    assert viewer.page.title().startswith("</title><script>")
