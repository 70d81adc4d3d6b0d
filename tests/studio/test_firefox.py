"""A smoke test of the studio in Firefox. Every other test of a page uses Chromium."""

from tests.support.firefox import running_firefox

PAGES = {
    "plays": ".starting",
    "play?name=pyramus": ".sheet",
    "record": ".record select",
    "export?take=sample": "button.main",
}
"""Each of the studio's own pages, and something that it shows only once it has been drawn."""


def test_the_studio_opens_plays_the_sample_and_draws_each_page(studio, stand_in, tmp_path):
    running = studio()
    with running_firefox(tmp_path / "firefox", proxy=stand_in.origin) as firefox:
        firefox.open(running.url)
        firefox.wait_for('[data-take="sample"] .poster')
        firefox.wait_for(".first-steps")

        firefox.open(f"{running.base}?take=sample")
        firefox.wait_for("body.ready")
        firefox("theater.playhead.seek(200)")
        firefox.until("theater.playhead.t > 200.5")
        firefox.wait_for('#stage [data-key^="pyramus/"]')
        assert len(firefox.picture().reduce(8).getcolors(2**24)) > 2000

        firefox.wait_for("#read")
        firefox("document.getElementById('read').click()")
        firefox.wait_for(".transcript li[data-id]")
        firefox.wait_for(".cut-panel")

        for page, drawn in PAGES.items():
            firefox.open(running.base + page)
            firefox.wait_for(f"#desk {drawn}")
