"""Read a play's folder, and name what is wrong with it."""

from pathlib import Path

import pytest
from PIL import Image

from stage_server.app.load_play import load_play
from stage_server.errors import InputError
from stage_server.log.reader import read_log
from stage_server.log.walkthrough import walk_through
from stage_server.play.art import find_picture
from stage_server.play.folder import find_play, read_play_folder
from stage_server.play.skills import read_skills
from tests.support.rehearsal import pyramus


def test_pyramus_has_five_scenes_seven_souls_and_two_casts():
    play_folder = read_play_folder(find_play("pyramus"))
    assert list(play_folder.play.scene_named) == ["prologue", "wall", "lion", "pyramus-dies", "thisbe-dies"]
    assert list(play_folder.souls) == ["quince", "bottom", "flute", "snout", "snug", "starveling", "court"]
    for cast in (play_folder.casts["production"], play_folder.casts["thrifty"]):
        assert len({first for first, *_ in cast.values()}) == 7
        assert all(len(slugs) > 1 for slugs in cast.values())
        assert cast["court"][0] == "moonshotai/kimi-k2.5"
    assert list(play_folder.casts["prototype"].values()) == [["mistralai/mistral-small-2603"]] * 7


def test_every_scene_gives_the_court_three_cues():
    for scene in pyramus().scene_named:
        assert sum(beat.kind == "remark" for beat in pyramus().beats_in([scene])) >= 3, scene


def test_the_business_leaves_each_scene_as_the_next_needs_it():
    opens = walk_through(pyramus())
    assert list(opens["wall"].on_stage()) == ["snout"]
    assert opens["lion"].on_stage() == {}
    assert opens["pyramus-dies"].props["mantle"].state == "bloodied"
    assert opens["thisbe-dies"].bodies["bottom"].dead
    assert opens["thisbe-dies"].props["sword"].on_boards


def test_a_script_alone_is_a_play(duo):
    play = read_play_folder(duo).play
    assert (play.title, list(play.roles), list(play.scene_named)) == ("Duo", ["ann", "bob"], ["kitchen"])
    assert [beat.roles for beat in play.beats] == [["ann"], ["bob"], ["ann"], ["bob"]]


def test_own_business_joins_a_speech_and_another_s_splits_it(duo):
    (duo / "script.fountain").write_text(
        "Enter Ann. [[Ann: enter side=L]]\n\nANN\nOne.\nTwo.\n(bows) [[gesture type=bow]]\n(aside)\nThree.\n"
        "(Bob cowers) [[Bob: gesture type=cower]]\n(angry)\nFour. [[a note to self]]\n\nBOB\nFive.\n"
    )
    beats = read_play_folder(duo).play.beats
    assert [(beat.kind, [step.tool for step in beat.steps]) for beat in beats] == [
        ("speech", ["enter", "say", "gesture", "aside"]),
        ("business", ["gesture"]),
        ("speech", ["say"]),
        ("speech", ["say"]),
    ]
    assert beats[0].lines == ["One.", "Two.", "Three."]
    assert beats[2].steps[0].args == {"text": "Four.", "emotion": "angry"}


@pytest.mark.parametrize(
    ("toml", "complaint"),
    [
        ("titel = 'x'", "play.toml:1: titel: unknown key. Did you mean 'title'?"),
        ("title = ", "not valid TOML"),
        ("[puppets.anne]", "no puppet 'anne'. Did you mean 'ann'?"),
        ("[scenes.kitchn]", "Did you mean 'kitchen'?"),
        ("[roles.ann]\nwakes_on = ['dawn']", "roles.ann.wakes_on.0"),
        ("[roles.a]\npuppets = ['ann']\n[roles.b]\npuppets = ['ann']", "already belongs to a"),
        ("[casts.production]\ndefault = '${OPENROUTER_API_KEY}'", "casts.production.default"),
        ("[casts.production]\ncarl = 'a/b'", "no role 'carl'"),
        ("[puppets.ann]\nart = '../../secret.png'", "outside the play's folder"),
        ("[puppets.ann]\nart = 'notes.txt'", "not a picture"),
    ],
)
def test_a_fault_in_the_manifest_is_named(duo, toml, complaint):
    (duo / "play.toml").write_text(toml)
    with pytest.raises(InputError) as caught:
        read_play_folder(duo)
    assert complaint in str(caught.value)


@pytest.mark.parametrize(
    ("business", "complaint"),
    [
        ("[[Carl: exit]]", "script.fountain:4: there is no puppet 'Carl'"),
        ("/* for now", "script.fountain:4: this /* hides all that follows"),
        ("[[Ann: exit L]]", "script.fountain:4: write 'L' as name=value"),
        ("[[Ann: wave hand=left]]", "script.fountain:4: business starts with"),
        ("[[Ann: gesture type=juggle]]", "script.fountain:4: Ann cannot gesture: type must be one of bow"),
        ("[[Ann: exit sied=L]]", "no argument 'sied'"),
        ("[[Ann: prop prop_id=cup]]", "there is no prop 'cup'"),
    ],
)
def test_impossible_business_is_named_with_its_line(duo, business, complaint):
    (duo / "script.fountain").write_text(f"ANN\nHello.\n\nShe acts. {business}\n")
    with pytest.raises(InputError) as caught:
        walk_through(read_play_folder(duo).play, Path("script.fountain"))
    assert complaint in str(caught.value)


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("\nANN: I leave.", 7),
        ("\nAnn (sadly): Oh.", 7),
        ("ANN: Oh.", 6),
        ("\nRain.\nBOB:Oh.", 8),
        ("\nANN\uff1aOh.", 7),
        ("Ann: a fine name.", None),
        ("\nSOUND: a bell.", None),
    ],
)
def test_a_speech_typed_after_a_name_and_a_colon_gets_a_warning_and_is_not_called_a_direction(duo, typed, line):
    (duo / "script.fountain").write_text(f"ANN\nHello.\n\nBOB\nWell.\n{typed}\n")
    play_folder = read_play_folder(duo)
    warned = [warning.partition(": this is not read as a speech")[0] for warning in play_folder.warnings]
    assert warned == ([f"{duo / 'script.fountain'}:{line}"] if line else [])
    assert line not in [each.line for each in play_folder.unstaged]


def test_a_soul_cannot_be_a_link_to_a_file_elsewhere(duo, tmp_path):
    (tmp_path / "secret").write_text("private")
    (duo / "souls").mkdir()
    (duo / "souls" / "ann.md").symlink_to(tmp_path / "secret")
    with pytest.raises(InputError, match="outside the play's folder"):
        read_play_folder(duo)


def test_own_art_is_stored_by_its_content_and_missing_art_is_a_warning(duo, tmp_path):
    (duo / "art").mkdir()
    Image.new("RGB", (4, 4), "red").save(duo / "art" / "ann.png")
    (duo / "play.toml").write_text("puppets.ann.art = 'ann.png'\npuppets.bob.art = 'bob.png'")
    play_folder = read_play_folder(duo)
    play_folder.pictures.store(tmp_path)
    stored = find_picture(play_folder.play.puppets["ann"].art, tmp_path)
    assert stored.read_bytes() == (duo / "art" / "ann.png").read_bytes()
    assert play_folder.play.puppets["bob"].art is None
    assert "bob.png is missing" in play_folder.warnings[0]
    assert find_picture("../duo/art/ann.png", tmp_path) is None


def test_a_play_folder_of_format_1_opens_whole():
    golden = Path(__file__).parents[1] / "golden"
    play_folder = read_play_folder(golden / "play-1")
    written = read_log(golden / "take-1.jsonl").play.model_dump()
    written["scenes"][0]["backdrop"], written["puppets"]["critic"]["look"] = "stock:kitchen", ["spectacles"]  # guessed
    written["puppets"]["bob"]["look"] = ["man"]
    written["puppets"]["ann"] |= {"look": ["woman"], "counts_as_made": True}  # so that her picture changes nobody else
    assert play_folder.play.model_dump() == written | {"squeezes_in": True}
    assert play_folder.souls == {"ann": "You are Ann, and it is your cup."}
    assert play_folder.casts["production"]["court"] == ["moonshotai/kimi-k2.5"]
    assert play_folder.warnings == []


def test_any_id_that_the_manifest_allows_can_be_used_in_business(duo):
    (duo / "script.fountain").write_text(
        "THE KING\nMine.\n(drops it) [[prop prop_id=The_Orb action=drop state=In_Two]]\n"
    )
    (duo / "play.toml").write_text("puppets.the-king.name = 'Louis'\nprops.The_Orb.states.In_Two = 'stock:sword'")
    assert list(walk_through(read_play_folder(duo).play)) == ["opening"]


def test_a_play_is_loaded_by_path_or_name_with_its_warnings_and_nothing_is_printed(duo, capsys):
    (duo / "play.toml").write_text("puppets.bob.art = 'bob.png'")
    loaded = load_play(duo)
    assert (loaded.title, loaded.roles, loaded.scenes) == ("Duo", ["ann", "bob"], ["kitchen"])
    assert repr(loaded) == f"<PlayFolder 'Duo' in {duo}>"
    assert "bob.png is missing" in loaded.warnings[0]
    assert load_play().title == load_play("pyramus").title == "Pyramus and Thisbe"
    assert capsys.readouterr() == ("", "")


def test_a_play_that_cannot_be_performed_is_not_loaded(duo):
    (duo / "script.fountain").write_text("ANN\nHello.\n\nShe waves. [[Ann: gesture type=juggle]]\n")
    with pytest.raises(InputError, match=r"script\.fountain:4: Ann cannot gesture"):
        load_play(duo)


@pytest.mark.parametrize(
    ("text", "name", "description"),
    [
        ("---\nname: breathe\ndescription: >\n  In, then\n  out.\n---\nBody.\n---\n", "breathe", "In, then out."),
        ("---\nname: 007\ndescription: no\n---", "007", "no"),
        ("---\nname: !!python/object/apply:os.getcwd []\n---\n", "folder", ""),
        ("---\nname: [broken\n---\n", "folder", ""),
        ("---\nname: unclosed\n", "folder", ""),
        ("Body.\n---\nname: between-two-rules\n---\n", "folder", ""),
        ('{\n"name": "json"\n}\n', "folder", ""),
    ],
)
def test_a_skill_is_named_by_its_yaml_front_matter_or_else_by_its_folder(tmp_path, text, name, description):
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder" / "SKILL.md").write_text(text)
    (skill,) = read_skills(tmp_path).values()
    assert (skill.name, skill.description, skill.text) == (name, description, text)
