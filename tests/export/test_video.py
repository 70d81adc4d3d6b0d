"""A video is made in segments, side by side."""

import random
import re
import subprocess
from itertools import pairwise

import numpy as np

from stage_server import posix
from stage_server.app.export_take import export_take
from stage_server.export.programs import find_ffmpeg
from stage_server.export.segments import segments


def test_segments_hold_every_frame_once_and_end_at_a_cut_where_they_can():
    chance = random.Random(1)
    for count in [1, 149, 150, *(chance.randrange(2, 9000) for _ in range(40))]:
        times = [7 + frame / 30 for frame in range(count)]
        parts = segments(times, [chance.uniform(0, 300) for _ in range(chance.randrange(60))])
        assert [frame for part in parts for frame in part] == list(range(count))
        assert all(min(count, 45) <= len(part) <= 250 for part in parts)
    assert segments([frame / 30 for frame in range(2000)], [1, 6.99, 9])[0] == range(210)


def test_a_video_has_the_same_bytes_on_any_number_of_cores_and_no_seams(showcase_log, tmp_path, monkeypatch):
    films = []
    for cores in (1, 3):
        monkeypatch.setattr(posix, "usable_cores", lambda cores=cores: cores)
        films.append(export_take(showcase_log, tmp_path / f"{cores}.mp4", start=12, end=21, size=(320, 180)).file)
    assert films[0].read_bytes() == films[1].read_bytes()

    command = [find_ffmpeg(), "-nostdin", "-i", films[0], "-vf", "showinfo", "-f", "null", "-"]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    times = [float(time) for time in re.findall(r"pts_time: *(\S+)", said)]
    assert len(times) == 270
    assert said.count("iskey:1") >= 3
    assert np.allclose([later - earlier for earlier, later in pairwise(times)], 1 / 30, atol=1e-4)
    streams = dict(re.findall(r"Stream #0:\d.*?: (\w+): (.*)", said.partition("Stream mapping")[0]))
    assert [kind for kind, about in streams.items() if "(default)" in about] == ["Video", "Audio"]
    assert "mov_text" in streams["Subtitle"]
