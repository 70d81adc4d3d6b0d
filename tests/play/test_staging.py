"""What a script gets without asking: business, seats, backdrops and pictures."""

from itertools import pairwise

import pytest
from PIL import Image

from stage_server.play.folder import find_play, read_play_folder
from tests.support.rehearsal import Rehearsal

OPENING = "Enter Hale, Mrs Hale and the King.\n\nHALE\nOne.\n\nKING\nTwo.\n\nMRS HALE\nThree.\n"
LATER = "\n\nPAGE BOY\nFour.\n"


@pytest.mark.parametrize(
    ("direction", "business"),
    [
        ("\nExit.", ["mrs-hale exit"]),
        ("(She goes out.)", ["mrs-hale exit"]),
        ("\nExit Hale, pursuing the King.", ["hale exit"]),
        ("\nExit MRS. HALE with Hale.", ["mrs-hale exit", "hale exit"]),
        ("\nExeunt.", ["hale exit", "king exit", "mrs-hale exit"]),
        ("\nExeunt all but the King.", ["hale exit", "mrs-hale exit"]),
        ("\nExeunt Attendants.", []),
        ("\nThe King goes out, followed by Hale.", ["king exit", "hale exit"]),
        ("\nThe men go upstairs.", ["hale exit", "king exit"]),
        ("\nHale starts to go out.", []),
        ("\nHale's dog runs off. Mrs Hale leaves the cup on the table.", ["mrs-hale prop", "mrs-hale prop"]),
        ("\nRe-enter the Page Boy, and Hale.", ["page-boy enter"]),
        ("\nThe Page Boy comes in and bows.", ["page-boy enter", "page-boy bow"]),
        ("(Stabs herself, and dies.)", ["mrs-hale stab", "mrs-hale die"]),
        ("\nDies. Exit King.", ["mrs-hale die", "king exit"]),
        ("\nHale kisses Mrs Hale.", ["hale kiss"]),
        ("(Sees Hale, and bows.)", ["mrs-hale bow"]),
        ("\nHale faints.", ["hale die"]),
        ("\nThe fire dies.", []),
        ("\nExit Hale. [[King: gesture type=bow]]", ["king bow"]),
    ],
)
def test_ordinary_directions_are_business(play_of, direction, business):
    steps = [step for beat in play_of(OPENING + direction + LATER).beats for step in beat.steps]
    done = [f"{step.puppet} {step.args.get('type', step.tool)}" for step in steps if not step.text]
    assert done == ["hale enter", "mrs-hale enter", "king enter", *business]


def test_asides_moods_and_joint_labels(play_of):
    play = play_of(
        "ANN\n(Aside, to Bob.)\nOne.\n(Very nervously.)\nTwo.\n\nBOB\nThree.\n\n"
        "@Cy and Ann\nFour.\n\nALL\nFive.\n\nCY\nSix.\n"
    )
    spoken = [(step.puppet, step.tool, step.args.get("emotion")) for beat in play.beats for step in beat.steps]
    assert list(play.puppets) == ["ann", "bob", "cy"]
    assert spoken[:5] == [
        ("ann", "aside", None),
        ("ann", "say", "afraid"),
        ("bob", "say", None),
        ("cy", "say", None),
        ("bob", "say", None),
    ]


def test_thirty_speakers_share_twelve_seats_and_the_stage_is_never_a_crush(play_of):
    names = [f"PART {n}" for n in range(30)]
    scenes = [
        f".ROOM {at}\n\n" + "".join(f"{name}\nHere.\n\n" for name in names[at : at + 10] * 2) for at in (0, 10, 20)
    ]
    play = play_of("".join(scenes))
    assert len(play.roles) == 12
    assert sorted(play.role_of) == sorted(f"part-{n}" for n in range(30))
    stage = Rehearsal(play, max_events=5000).raise_curtain()
    while not stage.prompter.cause:
        stage.play_beat()
        places = sorted(body.x for body in stage.prompter.state.on_stage().values())
        assert len(places) <= 6
        assert all(right - left >= 12 for left, right in pairwise(places))
    assert stage.prompter.cause == "finished"
    assert [said["puppet_id"] for said in stage.logged("say")] == [
        f"part-{n}" for at in (0, 10, 20) for n in [*range(at, at + 10)] * 2
    ]


def test_backdrops_come_from_the_words_and_pictures_from_their_names(play_of, tmp_path):
    script = "".join(
        f".{heading}\n\n{words}\n\nANN\nHere.\n\n"
        for heading, words in [
            ("ONE", "A room in the palace."),
            ("TWO", "Later."),
            ("THREE", "A room in a wood."),
            ("ATTIC", "Dust."),
            ("FIVE", "A garden."),
        ]
    )
    (tmp_path / "art").mkdir()
    for name, colour in (("Ann.PNG", "red"), ("attic.jpg", "blue"), ("fiv.png", "green")):
        Image.new("RGB", (4, 4), colour).save(tmp_path / "art" / name)
    play = play_of(script)
    *guessed, attic, after = (scene.backdrop for scene in play.scenes)
    assert guessed == ["stock:hall", "stock:hall", "stock:forest"]
    assert attic == after
    (warning,) = read_play_folder(tmp_path).warnings
    assert "fiv.png is not used" in warning and "Did you mean 'five'?" in warning
    assert (attic[-4:], play.puppets["ann"].art[-4:]) == (".jpg", ".png")
    assert [beat.scene for beat in play.beats if beat.steps[-1].tool == "exit"] == ["one", "attic"]


def test_the_other_bundled_plays_are_played_to_their_ends():
    rehearsal, pyramus, duo = (read_play_folder(find_play(name)) for name in ("rehearsal", "pyramus", "lost-property"))
    assert rehearsal.souls == {role: soul for role, soul in pyramus.souls.items() if role != "court"}
    assert {scene.backdrop for scene in rehearsal.play.scenes} == {"stock:yard"}
    assert {puppet.art for puppet in duo.play.puppets.values()} == {None}
    for play_folder in (rehearsal, duo):
        assert Rehearsal(play_folder.play).play_until().prompter.cause == "finished"
