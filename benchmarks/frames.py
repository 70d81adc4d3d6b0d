"""What a frame and a seek cost the page, in script time. Run: .venv/bin/python -m benchmarks.frames"""

import sys
import tempfile
from itertools import cycle
from pathlib import Path
from statistics import mean, median, quantiles

from playwright.sync_api import Browser, sync_playwright

from stage_server.export.browser import FLAGS, working_browser
from stage_server.log.events import Event
from stage_server.progress import Reporter
from tests.support.rehearsal import Rehearsal
from tests.support.theater import Theater
from tests.support.viewer import Viewer

FRAME_TARGET_MS = 4
SEEK_TARGET = 2
ROUNDS = 7

# The clock is coarse, so it times batches: of one second's frames at thirty a second, or of thirty seeks.
TIME_BATCHES = """async ([starts, step, backstage]) => {
  theater.backstage.open = backstage;
  const times = [];
  for (const start of starts) {
    await new Promise(requestAnimationFrame);
    const began = performance.now();
    for (let i = 0; i < 30; i++) {
      theater.playhead.seek((start + i * step) % theater.timeline.end);
      theater.draw();
    }
    times.push((performance.now() - began) / 30);
  }
  return times;
}"""


def log_of(length: int, play: list[Event], path: Path) -> Path:
    """The play's first 200 events, with all but the opening repeated until there are this many."""
    opening = next(index for index, event in enumerate(play) if event.tool == "scene")
    events = [*play[:opening], *(event for event, _ in zip(cycle(play[opening:200]), range(length - opening)))]
    path.write_text("".join(f"{event.line()}\n" for event in events), "utf-8")
    return path


def view(browser: Browser, log: Path, running: list[Theater]) -> Viewer:
    running.append(Theater(log.parent, "replay", log, "--headless", "--json", "--port", "0"))
    viewer = Viewer(browser, running[-1].record()["url"], size=(1920, 1080))
    viewer.until("() => theater.complete")
    viewer("() => theater.art.prepare()")
    viewer.pause_at(0)
    return viewer


def measure(browser: Browser, folder: Path, running: list[Theater]) -> bool:
    stage = Rehearsal().play_until()
    whole = view(browser, stage.save(folder / "whole.jsonl"), running)
    seconds = list(range(0, int(whole("() => theater.timeline.end")), 3))
    worst = 0.0
    for name, backstage in (("stage", False), ("backstage", True)):
        frames = whole(TIME_BATCHES, [seconds, 1 / 30, backstage])
        worst = max(worst, quantiles(frames, n=20)[-1])
        print(f"One frame, {name}: mean {mean(frames):.2f} ms, 95th percentile {quantiles(frames, n=20)[-1]:.2f} ms")
    whole.close()

    viewers = {
        length: view(browser, log_of(length, stage.events, folder / f"{length}.jsonl"), running)
        for length in (200, 5000)
    }
    seeks: dict[int, list[float]] = {length: [] for length in viewers}
    for start in range(ROUNDS):  # in turn, so that both meet the same machine
        for length, viewer in viewers.items():
            stride = viewer("() => theater.timeline.end") * 0.381966
            seeks[length] += viewer(TIME_BATCHES, [[start, start + 17, start + 41], stride, True])
    short, long = median(seeks[200]), median(seeks[5000])
    print(f"One seek: {short:.2f} ms in 200 events, {long:.2f} ms in 5,000. Ratio {long / short:.2f}")
    return worst < FRAME_TARGET_MS and long / short <= SEEK_TARGET


def main() -> None:
    running: list[Theater] = []
    program = working_browser(Reporter())
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        try:
            met = measure(playwright.chromium.launch(executable_path=program, args=FLAGS), Path(folder), running)
        finally:
            for each in running:
                each.close()
    sys.exit(
        0 if met else f"Missed: a frame must take under {FRAME_TARGET_MS} ms, and the ratio be at most {SEEK_TARGET}."
    )


if __name__ == "__main__":
    main()
