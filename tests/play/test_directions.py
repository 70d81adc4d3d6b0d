"""Ordinary stage directions are acted, and never as their opposite."""

import random

import pytest

from stage_server.log.verbs import EMOTIONS
from stage_server.log.walkthrough import walk_through
from stage_server.play.directions.manner import manner_in
from stage_server.play.directions.nouns import PICTURES
from tests.support.rehearsal import Rehearsal
from tests.support.theater import ROOT

OPENING = "Enter Ann, Bob and the Cat.\n\nCAT\nOne.\n\nBOB\nTwo.\n\nANN\nThree.\n\n"
BAKERY = ROOT / "tests" / "authoring" / "cases" / "bakery.txt"


def steps_of(play):
    return [step for beat in play.beats for step in beat.steps]


def business(play):
    """Each step without words, as "ann give letter bob"."""
    return [
        " ".join([step.puppet, args.pop("type", None) or args.pop("action", step.tool), *args.values()])
        for step in steps_of(play)
        if not step.text and (args := dict(step.args)) is not None
    ]


@pytest.mark.parametrize(
    ("direction", "acted"),
    [
        ("Bob sits down.", "bob sit"),
        ("Bob and the cat jump up and down.", "bob jump; bob jump; cat jump; cat jump"),
        ("Bob shrugs, then slowly shakes his head.", "bob shrug; bob shake-head"),
        ("Laughing, Bob waves at Ann.", "bob laugh; bob wave ann"),
        ("Bob bursts into tears. Ann hugs him.", "bob cry; ann hug bob"),
        ("Ann and Bob embrace.", "ann hug bob"),
        ("The cat nods off.", "cat sleep"),
        ("The Cat falls asleep. Everyone nods.", "cat sleep; bob nod; ann nod"),
        ("Everyone but Ann and Bob laughs.", "cat laugh"),
        ("Bob scratches his head and thinks hard.", "bob think"),
        ("Bob sits and nods. Bob, a tall man, stands up. Ann stands up.", "bob sit; bob nod; bob rise"),
        ("(Ann sees Bob, and bows to him.)", "ann bow bob"),
        ("Ann bangs a spoon on the table.", "ann take spoon; ann hit; ann hide spoon"),
        ("Ann slaps Bob.", "ann hit bob"),
        ("Ann picks up a frying pan and hits Bob with it.", "ann take pan; ann hit bob"),
        ("Ann hands Bob a letter.", "ann take letter; ann give letter bob"),
        ("Ann gives a cup of tea to Bob, who drinks it.", "ann take cup; ann give cup bob; bob show cup"),
        ("Ann passes him a slice of cake.", "ann take cake; ann give cake bob"),
        ("Ann throws a pie at the cat.", "ann take pie; ann throw pie cat"),
        ("Ann throws Bob the keys.", "ann take key; ann throw key bob"),
        ("Bob pulls out a rubber duck and puts it down.", "bob take duck; bob drop duck"),
        ("Bob puts the money in his pocket.", "bob take money; bob hide money"),
        ("Bob opens a book. He picks up a pen.", "bob take book; bob hide book; bob take pen"),
        ("Bob holds up the map. The map catches fire.", "bob take map; bob show map burning"),
        ("Bob walks over to Ann.", "bob move ann"),
        ("Bob stares at the cat.", "bob face cat"),
        ("Bob storms out. Bob comes back with a ladle.", "bob exit; bob enter; bob take ladle"),
        ("Bob leaves.", "bob exit"),
        ("Bob runs off. Ann follows him.", "bob exit; ann exit"),
        ("She gives the Cat a pie. He throws it.", "ann take pie; ann give pie cat; cat throw pie"),
        ("Ann follows Bob.", "ann move bob"),
        ("A very cross Cat jumps.", "cat jump"),
        ("Ann and Bob exchange a look.", "ann face bob; bob face ann"),
        ("Ann opens a jar and slips it to Bob.", "ann take jar; ann give jar bob"),
        ("CAT\nFour.\n\nShe sits.", "ann sit"),
        ("CAT\nFour.\n\nThe Cat nods. She sits.", "cat nod; cat sit"),
        ("The Cat pours a coffee and slides it across to Ann.", "cat take coffee; cat give coffee ann"),
        ("Ann hits him. He goes down like a tree.", "ann hit bob; bob die; bob rise"),
        ("the cat shrugs, and ann shakes her head", "cat shrug; ann shake-head"),
        ("Everyone laughs except the Cat.", "bob laugh; ann laugh"),
        ("All sit, but Bob jumps.", "cat sit; bob sit; ann sit; bob jump"),
        ("Ann drags Bob out.", "bob exit; ann exit"),
        ("She and Bob exit arm in arm.", "ann exit; bob exit"),
        ("Bob and the Cat point at each other.", "bob point cat; cat point bob"),
        ("Bob pulls a photograph from his bag.", "bob take photograph"),
        ("Bob pulls the cheese out.", "bob take cheese"),
        ("Bob holds a map upside down.", "bob take map"),
        ("Bob lets out a mighty roar and takes a step back.", "bob roar; bob move back"),
        ("Bob yawns and begins to snore.", "bob sleep"),
        ("Bob falls flat on his face.", "bob die; bob rise"),
        ("The phone rings. Bob picks it up.", "bob take phone"),
        ("Bob switches off the light.", "ann lights off"),
        ("Bob does not answer, but sits.", "bob sit"),
        ("A long, awkward silence.", "ann pause 3.6"),
        ("(beat)", "ann pause 0.8"),
        ("The lights go out. The lights come back on.", "ann lights off; ann lights on"),
        ("> FADE TO BLACK.", "ann lights off"),
    ],
)
def test_a_direction_is_acted(read, direction, acted):
    play_folder = read(OPENING + direction)
    assert "; ".join(business(play_folder.play)[3:]) == acted
    assert play_folder.unstaged == []


@pytest.mark.parametrize(
    "direction",
    [
        "Bob does not move.",
        "Bob doesn't sit, nod or wave.",
        "Ann and Bob do not laugh, and wave no flag.",
        "Bob never laughs.",
        "Nobody laughs.",
        "No one sits.",
        "Neither Ann nor Bob leaves.",
        "Bob refuses to hand Ann the letter.",
        "Bob tries not to cry.",
        "Bob almost falls asleep.",
        "Bob nearly drops the cake.",
        "Bob is about to hit Ann.",
        "Bob stops laughing.",
        "Bob laughs no more.",
        "Bob is no longer crying.",
        "Bob stands there without bowing.",
        "Bob pretends to faint.",
        "Bob imagines that it is Sunday, and Ann kisses him.",
        "If the audience claps, Bob bows.",
        "Ann and Bob want to sing and dance.",
        "Bob takes a deep breath.",
        "Bob holds his tongue and drops the subject.",
        "Bob gives Ann a look.",
        "Bob throws a glance at Ann.",
        "Bob hits the roof.",
        "Bob hugs his knees.",
        "Bob picks up the pace.",
        "Bob appears confused.",
        "Waves crash on the shore.",
        "Cries from outside.",
        "The penny drops.",
        "A picture of Bob falls.",
        "somebody screams and jumps",
        "The letter nearly catches fire.",
        "The phone rings and rings, then dies.",
        "Ann's mother laughs.",
        "The lights do not go out.",
        "The silence is broken by a van.",
        'A sign says "Bob exits".',
    ],
)
def test_what_does_not_happen_is_not_acted_and_is_listed_with_its_line(read, direction):
    play_folder = read(OPENING + direction)
    assert business(play_folder.play)[3:] == []
    assert [(each.line, each.text) for each in play_folder.unstaged] == [(12, direction)]
    assert play_folder.play.props == {}


@pytest.mark.parametrize(
    ("opening", "cast"),
    [
        ("ANN, 30s, sits at a desk. BOB stands by the window, holding a mug.", {"ann": "sit", "bob": "mug"}),
        ("Ann and Bob are asleep.", {"ann": "sleep", "bob": "sleep"}),
        ("Ann is playing chess with Bob.", {"ann": "", "bob": ""}),
        ("Ann is waiting for Bob.", {"ann": ""}),
        ("Ann types. Bob is not here.", {"ann": ""}),
        ("Ann dusts a photograph of Bob. Bob's coat is on a hook.", {"ann": ""}),
        ("Ann is alone. Bob is a plumber. He enters.", {"ann": ""}),
        ("Enter Ann.", {}),
    ],
)
def test_whoever_the_opening_describes_is_there_when_the_curtain_rises(read, opening, cast):
    play = read(f"INT. OFFICE - DAY\n\n{opening}\n\nANN\nHello.\n\nBOB\nHello.\n").play
    (scene,) = play.scenes
    assert {name: each.posture or "".join(each.holds) for name, each in scene.cast.items()} == cast
    assert set(Rehearsal(play).raise_curtain().prompter.state.on_stage()) == set(cast)


def test_a_beat_is_a_pause_wherever_it_stands_and_other_brackets_are_spoken(read):
    play = read("ANN\n(angry)\nOne. (beat) Two (or three).\n(beat)\nFour. [Pause]\n\nBOB (beat)\nFive.\n").play
    assert [(step.text or step.tool, step.args.get("emotion")) for step in steps_of(play)] == [
        ("One.", "angry"),
        ("pause", None),
        ("Two (or three).", "angry"),
        ("pause", None),
        ("Four.", "angry"),
        ("pause", None),
        ("pause", None),
        ("Five.", None),
    ]


@pytest.mark.parametrize(
    ("parenthetical", "emotion"),
    [
        *[("excited", "happy"), ("deadpan", "neutral"), ("whispering", "afraid"), ("sarcastic", "weary")],
        *[("crying", "sad"), ("laughs", "happy"), ("shouting", "angry"), ("softly", "loving"), ("smug", "proud")],
        *[("in a frightened voice", "afraid"), ("not angry", None), ("trying not to sound nervous", None)],
        *[(word, emotion) for emotion, words in EMOTIONS.items() for word in (emotion, *words.split())],
    ],
)
def test_a_parenthetical_sets_a_fitting_emotion(parenthetical, emotion):
    assert manner_in(parenthetical).get("emotion") == emotion


@pytest.mark.parametrize(
    "cue", ["BOB (O.S.)", "BOB (V.O.) (CONT'D)", "BOB (OFF)", "BOB\n(from offstage)", "BOB (O.C.)"]
)
def test_a_voice_from_off_brings_nobody_on(read, cue):
    stage = Rehearsal(read(f"ANN\nWho is it?\n\n{cue}\nMe.\n(sad)\nOnly me.\n").play).play_until()
    assert [(said["puppet_id"], said.get("where")) for said in stage.logged("say")] == [
        ("ann", None),
        ("bob", "off"),
        ("bob", "off"),
    ]
    assert [each["puppet_id"] for each in stage.logged("enter")] == ["ann"]


def test_someone_in_sight_goes_off_to_speak_from_off_and_stays_for_a_voice_over(read):
    play = read("BOB\nOne.\n\nBOB (V.O.)\nTwo.\n\nBOB (O.S.)\nThree.\n").play
    assert [step.text or step.tool for step in steps_of(play)] == ["One.", "Two.", "exit", "Three."]


def test_a_blackout_that_the_scene_goes_on_from_is_brief(read):
    play = read(f"{OPENING}BLACKOUT.\n\n" + "BOB\nMore.\n\nANN\nMore.\n\n" * 2).play
    assert business(play)[3:] == ["bob lights off", "bob lights on"]


def test_a_prop_is_the_authors_own_or_a_stock_one_or_else_a_sign(read, tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "letter.svg").write_bytes((ROOT / "web" / "art" / "scroll.svg").read_bytes())
    script = f"{OPENING}Ann picks up the letter. Bob grabs a large purple stapler. The Cat drops the best teapot.\n"
    play_folder = read(script, "[props.best-teapot]\n[props.whatsit]")
    assert {name: (prop.name, (prop.art or "sign")[-12:]) for name, prop in play_folder.play.props.items()} == {
        "best-teapot": ("best teapot", "stock:teapot"),
        "whatsit": ("whatsit", "sign"),
        "letter": ("letter", play_folder.play.props["letter"].art[-12:]),
        "stapler": ("purple stapler", "sign"),
    }
    assert play_folder.play.props["letter"].art.endswith(".svg")
    assert play_folder.warnings == []


def test_every_noun_has_its_stock_picture():
    missing = {art for art in PICTURES.values() if not (ROOT / "web" / "art" / f"{art[6:]}.svg").exists()}
    assert missing == set()


def test_the_bakery_is_staged_with_no_model_and_no_editing(read):
    play_folder = read(f"Title: {BAKERY.read_text()}")
    play = play_folder.play
    assert {name: puppet.look for name, puppet in play.puppets.items()} == {
        "chairbot": ["robot", "tall", "silver"],
        "sprinkle": ["robot", "pink"],
        "oven": ["thing", "oven", "silver"],
        "knead-9": ["robot", "stout", "strong"],
        "cat": ["cat"],
        "microwave": ["thing", "microwave"],
    }
    assert play.puppets["sprinkle"].size < play.puppets["chairbot"].size < play.puppets["oven"].size
    assert [(scene.backdrop, scene.night, scene.rain, len(scene.cast)) for scene in play.scenes] == [
        ("stock:shop", True, False, 5),
        ("stock:street", False, True, 1),
    ]
    assert [each.text for each in play_folder.unstaged] == ["SFX: A shop bell rings.", "SFX: Ding!"]
    stage = Rehearsal(play).play_until()
    assert stage.prompter.cause == "finished"
    assert len(stage.logged("gesture")) >= 10


@pytest.mark.parametrize("seed", range(30))
def test_any_jumble_of_directions_can_be_performed(read, seed):
    chance = random.Random(seed)
    names = ["Ann", "Bob", "the Cat", "Di", "Ed", "Flo", "Gus", "Hal"]
    doers = [*names, "He", "She", "They", "Everyone", "Enter Di and Ed.", "Exeunt.", "Silence.", "Blackout.", ""]
    deeds = [
        *("enters", "leaves", "dies", "sleeps", "sits at a table", "hugs @", "hits @ with it", "hands @ a cup"),
        *("throws it at @", "looks at @", "walks to @", "pushes @ to the door", "drops it", "follows @ out"),
        *("is discovered with @", "climbs on @", "gives it back", "enters with @", "crosses", "is with @"),
    ]
    notes = ["", "", "", "", " [[Ann: enter]]", " [[Bob: gesture type=bow]]", " [[Di: pause duration=1]]"]

    def paragraph():
        name = chance.choice(names).removeprefix("the ").upper()
        deed = chance.choice(deeds).replace("@", chance.choice([*names, "him", "each other"]))
        return chance.choice(
            [
                *[f"{chance.choice(doers)} {deed}.{chance.choice(notes)}".strip()] * 5,
                f"{name}{chance.choice(['', '', ' (O.S.)', ' (V.O.)'])}\n({deed})\nWords. (beat) More.",
                f"{chance.choice(['ALL', 'ANN AND BOB', name])}\nWords.",
                chance.choice(["INT. SHOP", "EXT. PARK", ".LATER", f"{name}\nWords."]),
            ]
        )

    cast = "".join(f"{name.removeprefix('the ').upper()}\nHello.\n\n" for name in names)
    script = "\n\n".join(paragraph() for _ in range(120)) + f"\n\n{cast}"
    play = read(script, "[roles.two]\npuppets = ['gus', 'hal']").play
    assert len(business(play)) > 20


@pytest.mark.parametrize(
    ("script", "acted"),
    [
        ("Ann waits. [[pause here for the laugh]] [[lights should be warm]] [[TODO: pause]]", "ann pause"),
        ("BOB (O.S.)\nBye.\n\n[[Bob: exit]]", "bob exit"),
        ("Ann drags Bob off.\n\n[[Bob: exit]]", "bob exit; ann exit"),
        ("Bob flees.\n\n[[Ann: prop prop_id=cup action=give to=bob]]", "bob exit; bob enter; ann give cup bob"),
        (
            "[[Ann: prop prop_id=cup action=drop]]\n\nBob pockets the cup.\n\n[[Ann: move to=cup]]",
            "ann drop cup; ann move cup",
        ),
        ("[[Ann: lights state=off]]\n\nThe lights come on.", "ann lights off; ann lights on"),
    ],
)
def test_what_is_read_from_words_never_spoils_an_authors_note(read, script, acted):
    assert "; ".join(business(read(OPENING + script, "[props.cup]").play)[3:]) == acted


def test_a_voice_from_off_may_come_on_in_mid_speech(read):
    play = read("BOB (O.S.)\nComing!\n(entering)\nHere I am.\n").play
    assert [(step.tool, step.args.get("where")) for step in steps_of(play)] == [
        ("say", "off"),
        ("enter", None),
        ("say", None),
    ]


def test_one_scenes_props_are_cleared_away_for_the_next_on_the_same_backdrop(read):
    play = read(
        ".ONE\n\nAnn sits at a table.\n\nANN\n(drops a letter)\nOne.\n\n.TWO\n\nAnn sits on a sofa.\n\nANN\nTwo.\n"
    ).play
    assert [name for name, place in walk_through(play)["two"].props.items() if place.on_boards] == ["sofa"]
