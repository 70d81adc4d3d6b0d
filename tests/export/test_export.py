"""`theater export`, as a user runs it."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from PIL import Image

from stage_server.errors import TheaterError
from stage_server.export import encoder, libraries, programs, subtitles
from stage_server.play.folder import read_play_folder
from stage_server.progress import Reporter
from stage_server.timeline.clips import WordsClip
from tests.support.command import run
from tests.support.rehearsal import Rehearsal
from tests.support.theater import eventually
from tests.support.tones import write_tone

OLD_FILM = "last week's film"


def ffmpeg(*arguments):
    return subprocess.run([programs.find_ffmpeg(), "-nostdin", *map(str, arguments)], capture_output=True, check=False)


@pytest.fixture
def export(theater):
    def run_export(*arguments, status=0, **options):
        running = theater("export", *arguments, **options)
        assert running.finish() == status, running.words
        return running

    return run_export


def test_a_video_is_ready_for_the_web_in_step_to_the_end_and_the_same_twice(export, play_log, footage_of, tmp_path):
    footage = footage_of(play_log)
    last = footage.clips(WordsClip)[-1]
    start = round(last.t - 0.5, 2)
    options = play_log, "--start", start, "--end", start + 3, "--size", "180p", "--json"
    (record,) = map(json.loads, export(*options, "-o", "a.mp4").output.splitlines())
    export(*options, "-o", "b.mp4")
    film = (path := tmp_path / "a.mp4").read_bytes()
    assert record == {"type": "export", "file": str(path), "start_s": start, "end_s": start + 3, "bytes": len(film)}
    assert film == (tmp_path / "b.mp4").read_bytes()
    assert film.index(b"moov") < film.index(b"mdat")

    about = ffmpeg("-i", path).stderr.decode()
    assert re.search(r"h264 \(High\).* yuv420p\(tv, bt709.* 320x180.* 30 fps", about)
    assert re.search(r"aac \(LC\).* 48000 Hz, stereo", about)
    assert re.search(r"start 0.0+, end 3.0+\s+Metadata:\s+title\s+: Thisbe Dies", about)
    assert "".join(last.rows[0]) in ffmpeg("-i", path, "-f", "srt", "-").stdout.decode()
    assert len(ffmpeg("-i", path, "-f", "rawvideo", "-pix_fmt", "gray", "-").stdout) == 90 * 320 * 180
    sound = np.frombuffer(ffmpeg("-i", path, "-f", "f32le", "-ac", "1", "-").stdout, np.float32)
    assert len(sound) / 48000 == pytest.approx(3, abs=1 / 30)
    first_blip = 0.4 + np.argmax(abs(sound[19200:]) > abs(sound[19200:22000]).max() * 2) / 48000
    assert start + first_blip == pytest.approx(last.t, abs=1 / 30)
    assert_loud_enough_for_the_web(path)


def assert_loud_enough_for_the_web(path):
    said = ffmpeg("-i", path, "-vn", "-af", "ebur128=peak=true:framelog=verbose", "-f", "null", "-").stderr.decode()
    assert float(re.findall(r"I: +(\S+) LUFS", said)[-1]) == pytest.approx(-16, abs=1)
    assert float(re.findall(r"Peak: +(\S+) dBFS", said)[-1]) < -1


def test_the_user_s_loud_music_goes_round_gives_way_to_speech_and_fades_out(export, play_log, footage_of, tmp_path):
    speech = footage_of(play_log).clips(WordsClip)[0].t
    music = write_tone(tmp_path / "my: tune.wav", 7000)
    export(play_log, "--end", speech + 3, "--size", "160x90", "--draft", "--music", music.name, "-o", "a.mp4")
    assert_loud_enough_for_the_web(tmp_path / "a.mp4")
    sound = np.frombuffer(ffmpeg("-i", tmp_path / "a.mp4", "-f", "f32le", "-ac", "1", "-").stdout, np.float32)

    def level(t):
        return abs(np.fft.rfft(sound[round(t * 48000) :][:4800])[700])

    assert level(1.4) == pytest.approx(level(0.4), rel=0.1)
    assert min(level(speech + 0.2), level(speech + 0.5)) == pytest.approx(level(0.4) * 0.32, rel=0.35)
    assert level(speech + 2.8) < level(0.4) / 50


def test_music_that_cannot_be_used_is_refused_and_is_never_written_over(play_log, tmp_path):
    page, playlist, film = tmp_path / "a.html", tmp_path / "list.m3u8", write_tone(tmp_path / "song.mp4", 440)
    playlist.write_text("#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nsong.mp4\n#EXT-X-ENDLIST\n")
    song = film.read_bytes()
    for music, to, words in [
        (tmp_path / "none.mp3", page, "is not a file"),
        (play_log, page, "has no sound that can be read"),
        (playlist, page, "has no sound that can be read"),
        (film, film, "this is the music itself"),
    ]:
        assert words in run("export", play_log, "--music", music, "-o", to, status=2).words
    assert not page.exists()
    assert film.read_bytes() == song


def test_a_loop_is_short_unless_told_and_a_still_of_any_shape_wears_new_art(export, play_log, tmp_path):
    output = export(play_log, "-o", "loop.GIF", "--start", "2:10", "--draft", "--size", "160").output
    assert "A loop is 8 seconds long unless --end says otherwise." in output
    with Image.open(tmp_path / "loop.GIF") as loop:
        assert (loop.size, loop.n_frames, loop.info["loop"], loop.info["duration"]) == ((160, 90), 80, 0, 100)

    (art := tmp_path / "art").mkdir()
    Image.new("RGB", (300, 500), (0, 0, 255)).save(art / "Pyramus.png")
    Image.new("RGB", (800, 400), (0, 255, 0)).save(art / "hall.jpg")
    (art / "thisbe.png").write_text("not a picture")
    (art / "piramus.png").touch()
    words = export(play_log, "-o", "new/still.png", "--at", "1:03", "--size", "320x320", "--art", art).words
    assert "piramus.png: nothing in the play has this name. Did you mean 'pyramus'?" in words
    assert "thisbe.png is not a picture that can be drawn" in words
    with Image.open(tmp_path / "new" / "still.png") as still:
        red, green, blue = np.moveaxis(np.asarray(still, int), 2, 0)
    assert red.shape == (320, 320)
    assert min(red[0].std(), red[-1].std()) > 5, "the picture fills the frame"
    assert np.count_nonzero(blue - red - green > 150) > 1000
    assert np.count_nonzero(green - red - blue > 100) > 3000


@pytest.mark.usefixtures("hermes")
def test_the_whole_cast_is_drawn_on_one_sheet(theater, tmp_path):
    assert theater("check", "lost-property", "--sheet", "cast.png").finish() == 0
    with Image.open(tmp_path / "cast.png") as sheet:
        inked = (np.asarray(sheet) != sheet.getpixel((0, 0))).any(axis=2)
    assert inked.shape == (1080, 1920)
    assert inked[:, :960].sum() > 50_000 < inked[:, 960:].sum()


@pytest.mark.parametrize("how", ["ctrl-c", "kill the encoder", "kill the command"])
def test_an_export_that_is_cut_short_leaves_nothing_and_harms_nothing(theater, play_log, tmp_path, how):
    (films := tmp_path / "films").mkdir()
    (scratch := tmp_path / "s").mkdir()
    (films / "old.mp4").write_text(OLD_FILM)
    running = theater(
        "export", play_log, "-o", films / "old.mp4", "--size", "160", "--end", 55, env={"TMPDIR": str(scratch)}
    )
    eventually(lambda: list(scratch.glob("theater-*/whole.mp4")))
    children = running.children()
    if how == "ctrl-c":
        running.ctrl_c()
    elif how == "kill the command":
        run_in(scratch, "takes")
        assert list(scratch.glob("theater-*/whole.mp4")), "the scratch of a running export was swept"
        running.process.kill()
    else:
        next(child for child in children if child.name().startswith("ffmpeg")).send_signal(signal.SIGKILL)
    assert running.finish() == {"ctrl-c": 130, "kill the encoder": 1, "kill the command": -signal.SIGKILL}[how]
    eventually(lambda: not any(child.is_running() and child.status() != "zombie" for child in children))
    if how == "kill the command":
        run_in(scratch, "takes")
    assert [(path.name, path.read_text()) for path in films.iterdir()] == [("old.mp4", OLD_FILM)]
    assert list(scratch.iterdir()) == []


def run_in(tmpdir, *arguments):
    with patch.dict(os.environ, TMPDIR=str(tmpdir)):
        run(*arguments, "--logs", tmpdir)


def test_a_title_that_ends_in_a_backslash_keeps_its_place_and_the_chapters(duo, tmp_path, footage_of):
    (duo / "play.toml").write_text("title = 'Either=or\\'")
    (duo / "script.fountain").write_text(".ONE\n\nANN\nHello.\n\n.TWO\n\nBOB\nGoodbye.\n")
    log = Rehearsal(read_play_folder(duo).play).play_until().save(tmp_path / "take.jsonl")
    footage = footage_of(log)
    (tmp_path / "chapters.txt").write_text(subtitles.chapters(footage))
    about = ffmpeg("-f", "ffmetadata", "-i", tmp_path / "chapters.txt").stderr.decode()
    assert re.findall(r"title +: (.*)", about) == ["Either=or\\", "One", "Two"]


def test_a_disk_that_fills_under_ffmpeg_is_an_error_of_that_kind():
    silence = ["-f", "lavfi", "-i", "anullsrc", "-t", "1", "-f", "wav"]
    with pytest.raises(OSError, match="No space left on device: '/dev/full'"):
        encoder.run(programs.find_ffmpeg(), silence, Path("/dev/full"))


def test_ffmpeg_s_own_complaint_is_passed_on(tmp_path):
    with pytest.raises(TheaterError, match=r"ffmpeg failed: .*(?s:.*)nowhere"):
        encoder.run(programs.find_ffmpeg(), ["-i", "nowhere"], tmp_path / "a.mp4", [np.zeros(10**7, np.uint8)])


def test_without_the_system_s_ffmpeg_the_packaged_one_has_x264(monkeypatch):
    monkeypatch.setenv("PATH", os.devnull)
    assert b"libx264" in subprocess.run([programs.find_ffmpeg(), "-encoders"], capture_output=True, check=True).stdout


def test_libraries_that_cannot_be_fetched_are_named_with_the_command_that_gets_them(monkeypatch, tmp_path):
    monkeypatch.setattr(libraries, "find_spec", lambda name: None)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("UV_OFFLINE", "1")
    monkeypatch.setenv("UV_NO_CACHE", "1")
    with pytest.raises(TheaterError, match=rf"Run: {re.escape(sys.executable)} -m uv pip install .*requirements.txt"):
        libraries.load_libraries(Reporter())
