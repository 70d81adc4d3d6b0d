"""The limits hold by every way in, and no refusal shows an amount that reads as within its limit."""

import shutil
import zipfile

import pytest

from stage_server.app.export_take import export_take
from stage_server.errors import InputError
from stage_server.log.reader import read_log
from stage_server.play.faults import Faults
from stage_server.training.audition.variants import VariantOptions, read_variants
from tests.support.command import run
from tests.support.oversized import ALIAS_BOMB, claiming, log_line, nested
from tests.support.theater import GOLDEN

TAKE = GOLDEN / "take-1.jsonl"


def test_an_export_refuses_a_picture_past_a_limit_in_its_art_folder(tmp_path):
    (tmp_path / "ann.jpg").write_bytes(claiming("JPEG", 12_000, 9000))
    with pytest.raises(InputError, match=r"ann\.jpg: this is 12,000 by 9,000 pixels.* Save a copy at most 4,000"):
        export_take(TAKE, tmp_path / "take.html", art=tmp_path)


def test_a_broken_skill_of_a_company_or_a_variant_is_warned_of_and_a_deep_record_is_refused(tmp_path):
    folder = shutil.copytree(GOLDEN / "company-1", tmp_path / "companies" / "globe")
    (skill := folder / "homes/ann/skills/breathe/SKILL.md").write_text("---\nname: a: b\n---\n")
    for name in ([], ["globe"]):
        assert "SKILL.md:2: the skill's name" in run("company", *name, "--logs", tmp_path, "--json").words
    read_variants([VariantOptions(name="a", skills=str(skill.parent))], faults := Faults())
    assert [(fault.file, fault.line) for fault in faults.found] == [(skill, 2)]
    (folder / "company.json").write_text(f'{{\n"x": {nested(150)}}}')
    assert "company.json:2: this is nested" in run("company", "globe", "--logs", tmp_path, status=2).words


def test_an_archive_with_a_skill_past_a_limit_is_not_imported(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("ann/skills/a/SKILL.md", f"---\n{ALIAS_BOMB}---\n")
    ran = run("company", "globe", "--import", tmp_path / "a.zip", "--logs", tmp_path, status=2)
    assert "SKILL.md:6: with its aliases" in ran.words
    assert not (tmp_path / "companies" / "globe").exists()


def test_a_time_just_past_the_end_does_not_read_as_the_end(tmp_path):
    end = export_take(TAKE, tmp_path / "a.srt").end_s
    with pytest.raises(InputError, match=r"ends at (0:\d\d\.\d+), before (?!\1\.)0:\d\d\.\d+"):
        export_take(TAKE, tmp_path / "a.srt", start=end + 0.002)
    with pytest.raises(InputError, match="so nothing comes after it"):
        export_take(TAKE, tmp_path / "a.srt", start=end)


def test_controls_are_stripped_from_a_guest_s_label(tmp_path):
    seat = log_line(r'"role": "bottom", "player": "guest", "model": "A\u202enn"', "stage", "seat")
    (tmp_path / "take.jsonl").write_text(seat)
    assert read_log(tmp_path / "take.jsonl").folded[-1].after.seats["bottom"].model == "Ann"
