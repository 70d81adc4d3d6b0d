"""Input past a limit is refused with its file and line, input within it is read, and names carry no controls.

`benchmarks/limits.py` measures the time and memory that the refusals take.
"""

import json
import re
from pathlib import Path

import pytest
from PIL import Image

from stage_server import limits
from stage_server.agents.user_casts import UserCasts
from stage_server.app.export_take import export_take
from stage_server.bundled import STOCK_ART
from stage_server.durations import format_durations_apart
from stage_server.errors import InputError
from stage_server.export.one_file import self_contained_page
from stage_server.export.page import _shrunk
from stage_server.log.reader import read_log
from stage_server.log.verbs import Refusal, read_call
from stage_server.play.art import find_picture
from stage_server.play.folder import read_play_folder
from stage_server.play.picture_limits import check_picture
from stage_server.play.raster_size import raster_size
from stage_server.text_files import read_bytes
from tests.support.command import run
from tests.support.oversized import (
    ALIAS_BOMB,
    ENTITY_BOMB,
    USE_BOMB,
    claiming,
    data_url,
    image,
    log_line,
    multiplying,
    nested,
    png,
    saved,
    svg,
)
from tests.support.theater import GOLDEN

HELLO = log_line('"text": "Hello"')
TOO_DEEP = "this is nested more than 100 deep"
HUGE_NUMBER = "a number here has more than 100 digits"


def cases(names, **by_id):
    return pytest.mark.parametrize(names, by_id.values(), ids=by_id)


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def only_fault(play):
    """The one fault that `check` lists for a play, as FILE:LINE: MESSAGE."""
    ran = run("check", play, "--json", status=2)
    (fault,) = ran.records[0]["faults"]
    assert "is not used" not in ran.words
    place = f"{fault['file']}:{fault['line']}" if fault["line"] else fault["file"]
    assert fault["message"].startswith(f"{place}: ")
    return fault["message"].removeprefix(f"{Path(fault['file']).parent}/")


def packed_in(page):
    return json.loads(re.search(r'id="packed">(.*?)</script>', page.read_text("utf-8"))[1])


@pytest.mark.parametrize("after", [HELLO, ""], ids=["in-the-middle", "last"])
@cases(
    ("line", "complaint"),
    deep=(log_line(f'"text": "Hi", "x": {nested(99)}'), TOO_DEEP),
    deeper_than_the_stack=(log_line(f'"x": {nested(100_000)}'), TOO_DEEP),
    after_an_escaped_backslash=(log_line(rf'"text": "\\", "x": {nested(300)}'), TOO_DEEP),
    digits=(log_line(f'"x": {"9" * 5000}'), HUGE_NUMBER),
    cost=(log_line('"role": "bottom", "cost": 1e308', "stage", "usage"), HUGE_NUMBER),
    quoted_count=(log_line(f'"spending": {{"bottom": {{"calls": "{"9" * 400}"}}}}', "stage", "restore"), HUGE_NUMBER),
)
def test_a_log_past_a_limit_is_refused_with_its_line(tmp_path, line, complaint, after):
    log = write(tmp_path / "take.jsonl", f"{HELLO}\n{line}{after}")
    with pytest.raises(InputError, match=f"take.jsonl:3: {complaint}"):
        read_log(log)


def test_a_log_of_too_many_lists_is_refused(tmp_path):
    log = write(tmp_path / "take.jsonl", HELLO + log_line(f'"x": [{"[]," * limits.JSON_CONTAINERS}0]'))
    with pytest.raises(InputError, match=r"take\.jsonl:2: .* more than 1,000,000 lists and objects"):
        read_log(log)


def test_a_log_at_the_limits_is_exported_and_brackets_and_digits_in_speech_do_not_count(tmp_path):
    speech = '"' + "[{" * 200 + "9" * 200
    log = write(tmp_path / "take.jsonl", log_line(f'"text": {json.dumps(speech)}, "x": {nested(98)}, "y": {"9" * 100}'))
    export_take(log, tmp_path / "take.html")
    assert packed_in(tmp_path / "take.html")["messages"][0]["event"]["args"]["text"] == speech


def test_a_call_s_arguments_may_not_be_nested_too_deep_inside_a_string():
    with pytest.raises(Refusal, match="args must be an object"):
        read_call("bottom", "act", {"tool": "say", "args": f'{{"text": {nested(300)}}}'})


@cases(
    ("toml", "complaint"),
    lists=(f"x = {nested(500)}", TOO_DEEP),
    tables=("x = " + "{a = " * 500 + "1" + "}" * 500, TOO_DEEP),
    dotted_key=("a." * 20_000 + "a = 1", TOO_DEEP),
    quoted_dotted_key=("'a' . " * 200 + "a = 1", TOO_DEEP),
    dotted_heading=(f"[{'a.' * 20_000}a]", TOO_DEEP),
    dots_in_tables=("x = " + f"{{{'a.' * 50}a = " * 50 + "1" + "}" * 50, TOO_DEEP),
    after_long_strings=(f"x = ['''it's'''', \"\"\"\\\"\"\"\", {nested(500)}]", TOO_DEEP),
    digits=(f"x = {'9' * 5000}", HUGE_NUMBER),
    hexadecimal=(f"x = 0x{'f' * 5000}", HUGE_NUMBER),
    values=(f"x = [{'1,' * 20_001}]", "by here the file has more than 20,000 keys and values"),
)
def test_a_play_s_and_a_user_s_toml_past_a_limit_are_refused_with_the_line(duo, monkeypatch, toml, complaint):
    path = write(duo / "play.toml", f"# Ann's\n\n{toml}\n")
    with pytest.raises(InputError, match=f"play.toml:3: {complaint}"):
        read_play_folder(duo)
    monkeypatch.setenv("THEATER_CONFIG", str(path))
    with pytest.raises(InputError, match=f"play.toml:3: {complaint}"):
        UserCasts()


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_punctuation_in_a_toml_string_or_comment_does_not_count(duo, quote):
    title = "[{." * 200 + "9" * 200
    write(duo / "play.toml", f"# {title}\ntitle = {quote}{title}{quote}")
    assert read_play_folder(duo).title == title


def test_check_stops_listing_a_play_toml_s_faults_after_fifty(duo):
    write(duo / "play.toml", "".join(f"key{n} = 1\n" for n in range(500)))
    faults = run("check", duo, "--json", status=2).records[0]["faults"]
    assert [fault["line"] for fault in faults] == list(range(1, 52))
    assert "more than the 50 faults that are listed" in faults[-1]["message"]


@cases(
    ("yaml", "complaint"),
    deep=(f"x: {nested(150)}\n", f"3: {TOO_DEEP}"),
    aliases=(ALIAS_BOMB, "7: with its aliases written out, the front matter has more than 20,000 characters"),
    long=(f"x: {'y' * 20_000}\n", "3: the front matter has more than 20,000 characters"),
)
def test_a_skill_s_front_matter_past_a_limit_is_refused_with_its_line(duo, yaml, complaint):
    write(duo / "skills" / "breathe" / "SKILL.md", f"---\nname: breathe\n{yaml}---\n")
    with pytest.raises(InputError, match=f"SKILL.md:{complaint}"):
        read_play_folder(duo)
    assert only_fault(duo).startswith(f"SKILL.md:{complaint}")


@cases(
    ("text", "line", "complaint"),
    colon=("---\nname: a\ndescription: Use when: cold\n---\n", 3, "this is not valid YAML"),
    after_blank_lines=("---\n\n\nname: [a\n---\n", 4, "this is not valid YAML"),
    stray_line=("---\nname: a\ndescription: 'b'\n- c\n---\n", 4, "this is not valid YAML"),
    unclosed=("---\nname: a\n", 1, "never ends"),
    no_keys=("---\nBreathe.\n---\n", 2, "has no keys"),
    control=("---\nname: a\ndescription: \x1b\n---\n", 3, "control character"),
    not_text=("---\nname: a\ndescription: [b]\n---\n", 3, "description is ignored, because it is not text"),
)
def test_a_skill_s_broken_front_matter_is_warned_of_with_its_line(duo, text, line, complaint):
    path = write(duo / "skills" / "breathe" / "SKILL.md", text)
    play_folder = read_play_folder(duo)
    (warning,) = play_folder.warnings
    assert warning.startswith(f"{path}:{line}: ") and complaint in warning
    assert [skill.text for skill in play_folder.skills.values()] == [text]


def test_a_skill_may_use_aliases_or_have_empty_front_matter(duo):
    write(duo / "skills" / "a" / "SKILL.md", "---\nname: &n breathe\ndescription: *n\n---\n")
    write(duo / "skills" / "b" / "SKILL.md", "---\n---\nBody.")
    play_folder = read_play_folder(duo)
    assert {name: skill.description for name, skill in play_folder.skills.items()} == {"breathe": "breathe", "b": ""}
    assert play_folder.warnings == []


@pytest.mark.parametrize("tags", ["{{script}}" * 1500, "{{#script}}" + "{{.}}" * 1500 + "{{/script}}"], ids=len)
def test_a_prompt_that_would_fill_in_too_much_is_refused_with_its_line(duo, tags):
    write(duo / "script.fountain", "ANN\n" + "On and on and on I go, and never stop.\n" * 300)
    write(duo / "prompt.mustache", f"You are {{{{role}}}}\n{tags}")
    with pytest.raises(InputError, match=r"prompt\.mustache:2: filled in, this has more than 10,000,000 characters"):
        read_play_folder(duo)


@pytest.mark.parametrize("mark", ["[[a", "/* a */"])
def test_a_script_s_line_of_too_many_notes_or_comments_is_refused(duo, mark):
    write(duo / "script.fountain", f"ANN\nHello.\n\nShe waits. {mark * 2000}\n")
    with pytest.raises(InputError, match=r"script\.fountain:4: this line has more than 100 notes or comments"):
        read_play_folder(duo)


@cases(
    ("kind", "options"),
    png=("PNG", {}),
    jpeg=("JPEG", {}),
    progressive=("JPEG", {"progressive": True}),
    with_a_thumbnail=("JPEG", {"exif": b"Exif\0\0" + saved("JPEG", (8, 8))}),
    gif=("GIF", {"comment": "x" * 600, "loop": 0}),
    lossy=("WEBP", {}),
    lossless=("WEBP", {"lossless": True}),
    extended=("WEBP", {"mode": "RGBA"}),
)
def test_a_raster_s_size_is_read_from_its_header(kind, options):
    assert raster_size(saved(kind, (1037, 523), **options)) == (1037, 523)


PAST_PIXELS = " this is 13,000 by 12,000 pixels, 156,000,000 in all, and the limit is 65,000,000. Save a copy at most"
TOO_MANY = "2: this has more than 200,000 elements, counting each copy"
HUGE = claiming("JPEG", 13_000, 12_000)
CHAIN = "".join(f'<use id="a{n}" href="#a{n + 1}"/>' for n in range(2000))


@cases(
    ("data", "complaint"),
    png=(png(13_000, 12_000), PAST_PIXELS),
    jpeg=(HUGE, PAST_PIXELS),
    webp=(claiming("WEBP", 13_000, 12_000), PAST_PIXELS),
    gif=(claiming("GIF", 13_000, 12_000), PAST_PIXELS),
    gif_frame=(b"GIF89a\1\0\1\0" + claiming("GIF", 13_000, 12_000)[10:], PAST_PIXELS),
    thin=(png(30_000, 1), " this is 30,000 by 1 pixels, and the limit for a side is 25,000"),
    nested=(svg("<g>" * 200 + "</g>" * 200), "2: this is nested more than 200 deep"),
    chain=(svg(CHAIN), "2: this is nested more than 200 deep"),
    elements=(svg("<g/>" * 200_000), TOO_MANY),
    uses=(USE_BOMB, TOO_MANY),
    patterns=(multiplying("pattern", '<rect style="fill:url({})"/>'), TOO_MANY),
    entities=(ENTITY_BOMB, "2: the entity 'e1' is made of other entities"),
    long_entity=(svg("&e;" * 999, f'<!DOCTYPE svg [<!ENTITY e "{"x" * 99_999}">]>'), "1: the entity 'e' could expand"),
    embedded=(svg(image(HUGE)), "2: a picture inside this is 13,000 by 12,000 pixels"),
    embedded_in_css=(svg(f"<style>g {{ mask: url({data_url(HUGE)}) }}</style>"), "2: a picture inside this is 13,000"),
    embedded_many=(svg(image(claiming("JPEG", 6000, 6000)) * 2), "2: the pictures inside this have more than 65,0"),
    embedded_svg=(svg(image(USE_BOMB)), TOO_MANY),
    embedded_bitmap=(svg(image(saved("BMP"))), "2: a picture inside this is not a sound PNG"),
)
def test_a_play_s_picture_past_a_limit_is_refused(duo, data, complaint):
    name = "ann.svg" if b"<svg" in data else "ann.png"
    write(duo / "art" / name, data)
    assert only_fault(duo).startswith(f"{name}:{complaint}")
    with pytest.raises(InputError, match=name):
        read_play_folder(duo)


ILLUSTRATOR = f'<!-- {"x" * 5000} --><!DOCTYPE svg [<!ENTITY st0 "fill:#f00;font-family:A&amp;B">]>'


@cases(
    ("name", "data"),
    phone_50_megapixels=("ann.jpg", claiming("JPEG", 8160, 6144)),
    phone_64_megapixels=("ann.jpg", claiming("JPEG", 9248, 6936)),
    panorama=("ann.jpg", claiming("JPEG", 16_382, 3628)),
    illustrator=("ann.svg", svg('<path style="&st0;"/>' * 5000, ILLUSTRATOR)),
    latin_1=("ann.svg", b'<?xml version="1.0" encoding="ISO-8859-1"?>' + svg("<text>@</text>").replace(b"@", b"\xe9")),
    photograph=("ann.svg", svg(image(claiming("JPEG", 8160, 6144)))),
    loop=("ann.svg", svg('<g id="a"><use href="#a"/></g>')),
    gradient=(
        "ann.svg",
        svg(f'<linearGradient id="a">{"<stop/>" * 99}</linearGradient>' + '<path fill="url(#a)"/>' * 5000),
    ),
)
def test_the_pictures_that_users_bring_are_within_the_limits(duo, name, data):
    write(duo / "art" / name, data)
    play_folder = read_play_folder(duo)
    assert (play_folder.warnings, play_folder.play.puppets["ann"].art[-4:]) == ([], name[-4:])


def test_the_stock_pictures_which_are_never_checked_in_use_are_within_the_limits():
    assert {check_picture(path.read_bytes()) for path in STOCK_ART.glob("*.svg")} == {None}


def test_a_damaged_svg_is_warned_of_with_its_line(duo):
    write(duo / "art" / "ann.svg", svg("<g>"))
    (warning,) = read_play_folder(duo).warnings
    assert "ann.svg holds no picture (line 2: this is not valid SVG: mismatched tag), so a plain one" in warning


def test_a_stored_take_whose_picture_is_past_a_limit_opens_whole_with_a_warning(tmp_path):
    log = write(tmp_path / "take.jsonl", (GOLDEN / "take-1.jsonl").read_bytes())
    play = read_play_folder(GOLDEN / "play-1")
    play.pictures.store(tmp_path)
    name = play.play.puppets["ann"].art
    assert export_take(log, tmp_path / "before.html").warnings == []
    path = write(tmp_path / "art" / name, USE_BOMB)
    (warning,) = export_take(log, tmp_path / "after.html").warnings
    assert warning.startswith(f"{path}:{TOO_MANY}") and warning.endswith("so a plain picture stands in.")
    before, after = packed_in(tmp_path / "before.html"), packed_in(tmp_path / "after.html")
    assert (after["messages"], before["art"].keys() - after["art"].keys()) == (before["messages"], {name})
    assert find_picture(name, tmp_path) is None


def test_a_picture_that_cannot_be_measured_never_reaches_a_page(tmp_path):
    write(tmp_path / "art" / "ann.png", saved("BMP")[:20])
    export_take(GOLDEN / "take-1.jsonl", tmp_path / "take.html", art=tmp_path / "art")
    assert "puppet/ann" not in packed_in(tmp_path / "take.html")["art"]


def test_a_photograph_that_is_shrunk_for_a_page_stays_the_right_way_up(tmp_path):
    (exif := Image.Exif())[0x0112] = 6  # the phone was held upright
    Image.effect_noise((1600, 1200), 60).convert("RGB").save(tmp_path / "photo.jpg", exif=exif)
    suffix, data = _shrunk(".jpg", (tmp_path / "photo.jpg").read_bytes(), 400, 60)
    assert (suffix, raster_size(data)) == (".webp", (300, 400))


def test_controls_are_stripped_from_a_play_s_title_and_names(duo):
    write(duo / "script.fountain", "Title: D\x1bu\u202eo\nAuthor: A\u2066non\n\nANN\nHello.\n")
    write(duo / "play.toml", 'title = "\\u202E"\npuppets.ann.name = "A\\u001Bnn"\nprops.cup.name = "c\\u202Eup"')
    play = read_play_folder(duo).play
    assert (play.title, play.author, play.puppets["ann"].name, play.props["cup"].name) == ("Duo", "Anon", "Ann", "cup")


def test_controls_in_a_log_s_titles_and_names_reach_nothing_that_a_page_shows(tmp_path):
    rows = [json.loads(line) for line in (GOLDEN / "take-1.jsonl").read_text("utf-8").splitlines()]
    opening, play = rows[0]["args"], rows[0]["args"]["play"]
    names = [(opening, "take"), (play, "title"), (play, "author"), (play["puppets"]["ann"], "name")]
    names += [(row["args"], key) for row in rows for key in ("cause", "role", "name") if key in row["args"]]
    for holder, key in [*names, *((row, "agent_id") for row in rows)]:
        holder[key] += "\x1b\u202e"
    log = write(tmp_path / "take.jsonl", "\n".join(map(json.dumps, rows)))
    pages = [export_take(each, tmp_path / f"{each.stem}.html").file for each in (log, GOLDEN / "take-1.jsonl")]
    assert "<title>The Cup</title>" in pages[0].read_text("utf-8")
    marked, clean = (
        [each | {"event": each["event"] | {"args": {}}} for each in packed_in(page)["messages"]] for page in pages
    )
    assert marked == clean
    assert "<title>ab</title>" in self_contained_page("report.html", "theater/reports/main.js", "a\x1b\u202eb", "{}")


@pytest.mark.parametrize(
    ("size", "amounts"),
    [
        (2 * limits.MB + 1, "2,097,153 bytes, and the limit is 2 MB (2,097,152 bytes)."),
        (5 * limits.MB // 2, "2.5 MB, and the limit is 2 MB."),
    ],
)
def test_a_file_that_is_too_large_never_reads_as_within_its_limit(tmp_path, size, amounts):
    with pytest.raises(InputError, match=re.escape(f"this is {amounts}")):
        read_bytes(write(tmp_path / "script.fountain", bytes(size)), limits.TEXT_FILE_BYTES)


def test_two_times_that_differ_never_read_the_same():
    assert format_durations_apart(61.9, 75) == ("1:01", "1:15")
    assert format_durations_apart(60, 60.3) == ("1:00.0", "1:00.3")
    assert format_durations_apart(59.96, 59.99) == ("0:59.96", "0:59.99")
    assert format_durations_apart(60, 60) == ("1:00", "1:00")
