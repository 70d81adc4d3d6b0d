from urllib.parse import urlsplit

from tests.support.guest import Guest
from tests.support.theater import events_in
from tests.support.viewer import likeness
from tests.web.phones import SIDEWAYS, UPRIGHT, assert_fits

# Keeps hold of the page's sockets, so that the test can cut one.
SOCKETS = """globalThis.sockets = [];
globalThis.WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(this); } };"""
SMALL = 640, 360
SEEN = "() => theater.timeline.rows.map((row) => row.id)"


def as_shown(viewer, end):
    """What the page has painted at 24 times before `end`, and its pixels at three of them."""
    painted, pictures = [], []
    for step in range(1, 25):
        viewer.pause_at(end * step / 25)
        painted.append(viewer.painted())
        if step % 8 == 0:
            pictures.append(viewer.picture())
    return painted, pictures


def test_a_viewer_who_joins_late_or_reconnects_misses_nothing_and_sees_what_the_replay_shows(theater, watch):
    running = theater(
        "take", "--json", "--port", "0", "--scene", "wall", "--open-seat", "flute=Ada", env={"BROWSER": "true"}
    )
    stage = running.record()
    flute = Guest(stage, "flute")

    def play(cues):
        while cues and not (answer := flute("observe")).startswith("Curtain:"):
            if "Your cue" in answer:
                cues -= 1
                flute("say", text="Enter Thisbe. O wall, and so on, and so forth, until it is somebody else's turn.")

    play(2)
    assert "Your cue" in flute("observe")
    live = watch(stage["url"], size=SMALL, prepare=lambda page: page.add_init_script(SOCKETS))
    so_far = len(events_in(stage["log"]))
    assert live(SEEN) == list(range(1, so_far + 1))
    assert live("() => theater.playhead.t") < 5

    live.pause_at(0)
    assert_fits(live, [SIDEWAYS[0], SIDEWAYS[-1], UPRIGHT[0]], "offer-now", "offer-sound")
    live.page.get_by_role("button", name="Jump to now").click()
    live.until("() => theater.playhead.waiting && theater.playhead.t === theater.timeline.end")
    waiting = live.painted()
    assert "thought/flute/0/" in " ".join(key for key, *_ in waiting)
    live.until("() => Math.abs(theater.playhead.drift) > 0.3")
    assert live.painted() != waiting

    live("() => sockets.at(-1).close(4000)")
    flute("say", text="My love thou art, my love I think.")
    play(100)
    assert running.record()["cause"] == "finished"
    live.until("() => theater.complete")
    assert live("() => sockets.length") > 1
    assert live(SEEN) == [event["event_id"] for event in events_in(stage["log"])]

    end = live("() => theater.timeline.end")
    painted, pictures = as_shown(live, end)
    # On the same port, the page finds the puppets that it has cut out already, and that is most of this test's work.
    running.close()
    url = theater("replay", stage["log"], "--headless", "--json", "--port", urlsplit(stage["url"]).port).record()["url"]
    replay = live
    replay.page.goto(url)
    replay.until("() => document.body.classList.contains('ready') && theater.complete")
    assert replay("() => theater.timeline.end") == end
    replay_painted, replay_pictures = as_shown(replay, end)
    assert replay_painted == painted
    assert min(map(likeness, pictures, replay_pictures)) >= 35  # at a third of the size, so every layer is resampled
    replay.pause_at(replay("() => theater.timeline.lines.find((line) => line.agent === 'flute').t + 1"))
    assert replay.page.locator('[data-key="bubble/name"]').text_content() == "Thisbe · Ada (guest)"
