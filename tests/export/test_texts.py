"""The exports that need no browser, and the options that all share."""

import html
import re

import pytest
from PIL import Image

from stage_server.cli.export import read_size
from stage_server.durations import parse_seconds
from stage_server.export import subtitles
from stage_server.export.art_set import ArtSet
from stage_server.export.size import Size
from stage_server.log.reader import read_log
from tests.support.command import run
from tests.support.rehearsal import Rehearsal, pyramus
from tests.support.showcase import AWKWARD


def exported(log, path, *options):
    run("export", log, "-o", path, *options)
    return path.read_text("utf-8")


def cues(text):
    found = re.findall(r"^(\d\d:\d\d:\d\d[.,]\d{3}) --> (\S+)\n(.*?)\n\n", text, re.MULTILINE | re.DOTALL)
    return [(*(parse_seconds(stamp.replace(",", "."), "") for stamp in stamps), words) for *stamps, words in found]


@pytest.mark.parametrize("suffix", [".srt", ".vtt"])
def test_subtitles_have_every_word_in_order_two_rows_at_a_time(play_log, tmp_path, suffix):
    shown = cues(exported(play_log, tmp_path / f"a{suffix}"))
    said = " ".join(event.args.get("text", "") for event in read_log(play_log).events)
    assert re.sub(r"\b[A-Z]{3,}( \(.*?\))?: ", "", " ".join(words for *_, words in shown)).split() == said.split()
    assert max(words.count("\n") for *_, words in shown) == 1
    stamps = [stamp for cue in shown for stamp in cue[:2]]
    assert all(later > earlier - 0.002 for earlier, later in zip(stamps, stamps[1:], strict=False))  # noqa: RUF007


def test_a_stretch_of_subtitles_starts_from_nought_and_names_its_first_speaker(play_log, tmp_path):
    shown = cues(exported(play_log, tmp_path / "a.srt", "--start", "1:10", "--end", "90"))
    assert shown[0][0] == 0
    assert shown[-1][1] <= 20
    assert shown[0][2].startswith("PROLOGUE: ")


def test_markup_in_dialogue_stays_text(tmp_path):
    stage = Rehearsal().raise_curtain()
    said = "<i>a</i> {\\an8} --> &amp; *b*\n# c\n1. [d](e) `f`"
    stage.call("bottom", "say", text=said)
    log = stage.save(tmp_path / "take.jsonl")
    srt, vtt, markdown = (exported(log, tmp_path / f"a.{suffix}") for suffix in ("srt", "vtt", "md"))
    assert not re.search(r"<[i/]|\{\\|&amp", srt)
    assert srt.count("-->") == vtt.count("-->") == 2
    assert "\n".join(words for *_, words in cues(srt.replace("\u2060", ""))) == f"PYRAMUS: {said}"
    assert "\n".join(html.unescape(words) for *_, words in cues(vtt)) == f"PYRAMUS: {said}"
    assert "&lt;i&gt;a&lt;/i&gt; {\\\\an8} --&gt; &amp;amp; \\*b\\*  \n\\# c  \n1\\. \\[d\\](e) \\`f\\`\n" in markdown


def test_a_transcript_reads_as_a_script_with_its_cast_and_event_ids(showcase_log, tmp_path):
    text = exported(showcase_log, tmp_path / "a.md")
    assert text.startswith("# Pyramus and Thisbe\n")
    assert "| bottom | Pyramus, Bottom | Hermes Agent on Bottom 1 (lab/bottom-1) |" in text
    aside = next(event.event_id for event in read_log(showcase_log).events if event.tool == "aside")
    assert f"**THISBE** (aside) `#{aside}`  \nHe is.\n" in text
    assert re.search(r"\n\*\\\[The curtain rises\. `#\d+` Pyramus enters left\. `#\d+`", text)
    assert AWKWARD["arabic"] in text
    assert "The curtain falls early (interrupted)." in text


def test_chapters_are_the_scenes_and_cover_the_film(play_log, footage_of):
    footage = footage_of(play_log)
    found = re.findall(r"START=(\d+)\nEND=(\d+)\ntitle=(.*)", subtitles.chapters(footage))
    assert [title for *_, title in found] == ["Prologue", "Wall", "Lion", "Pyramus Dies", "Thisbe Dies"]
    assert [start for start, *_ in found] == ["0", *(end for _, end, _ in found[:-1])]
    assert int(found[-1][1]) == round(footage.end * 1000)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "a.mov"], "there is no kind of export '.mov'"),
        (["-o", "a.mp4", "--start", "1:75"], "--start: '1:75' is not a time"),
        (["-o", "a.mp4", "--end", "nan"], "--end: 'nan' is not a time"),
        (["-o", "a.mp4", "--start", "20", "--end", "0:10"], "--end: 10 s must come after --start (20 s)"),
        (["-o", "a.mp4", "--start", "1:00:00"], "--start: the take ends at 10:"),
        (["-o", "a.png", "--at", "9999"], "--at: the take ends at 10:"),
        (["-o", "a.mp4", "--size", "big"], "Write it as 1280x720"),
        (["-o", "a.mp4", "--size", "641x360"], "Try 640x360"),
        (["-o", "a.gif", "--size", "0x0"], "out of range"),
        (["-o", "a.png", "--art", "nowhere"], "--art: nowhere is not a folder"),
        (["-o", "a.png", "--art", "."], "no picture in . is named after a puppet"),
        (["-o", "/dev/null/a.mp4"], "cannot be written"),
    ],
)
def test_a_mistake_is_named_before_any_work_is_done(play_log, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    assert message in run("export", play_log, *options, status=2).words
    assert list(tmp_path.iterdir()) == []


def test_an_option_that_means_nothing_for_the_file_gets_a_warning(play_log, tmp_path):
    ran = run("export", play_log, "-o", tmp_path / "a.srt", "--at", "0", "--size", "720p", "--art", "nowhere")
    assert ran.words.splitlines() == [f"warning: --{name} means nothing for .srt." for name in ("at", "size", "art")]


def test_sizes():
    assert [str(Size(*read_size(text))) for text in ("720p", "480P", "640", "1080 x 1920")] == [
        "1280x720",
        "854x480",
        "640x360",
        "1080x1920",
    ]
    assert [str(Size(*sides).stage) for sides in ((854, 480), (1080, 1920), (360, 1000), (2560, 1080))] == [
        "854x480",
        "1080x1920",
        "360x840",
        "1920x1080",
    ]


def test_new_art_is_matched_by_name_or_taken_from_another_play(play_log, tmp_path, duo):
    take = read_log(play_log)
    for name in ("wall", "prop-wall", "scene-lion", "prologue", "pyramus-die", "mantle"):
        Image.new("RGB", (9, 9)).save(tmp_path / f"{name}.png")
    art_set = ArtSet.of(take, tmp_path)
    play, stem = art_set.play, lambda name: art_set.files[name].stem
    assert (stem(play.puppets["wall"].art), stem(play.props["wall"].art)) == ("wall", "prop-wall")
    assert (stem(play.scenes[-1].backdrop), stem(play.scenes[0].backdrop)) == ("scene-lion", "hall")
    assert (stem(play.puppets["prologue"].art), play.puppets["prologue"].poses) == ("prologue", {})
    assert play.props["mantle"].states == {"bloodied": ""}
    assert stem(play.puppets["pyramus"].poses["die"]) == "pyramus-die"
    assert play.puppets["lion"] == pyramus().puppets["lion"]
    assert art_set.warnings == []

    (duo / "play.toml").write_text("roles.x.puppets = ['lion']\npuppets.lion.art = 'cat.png'")
    Image.new("RGB", (9, 9)).save(duo / "cat.png")
    art_set = ArtSet.of(take, duo)
    assert art_set.files[art_set.play.puppets["lion"].art].name == "cat.png"
