"""Import one small play that is set in every layout, and the odd things that people bring."""

import random
import re
import textwrap
from itertools import count
from pathlib import Path

import pytest

from stage_server.app.new_play import new_play
from stage_server.authoring.draft import draft_from
from stage_server.authoring.import_notes import some_doubts
from stage_server.authoring.new_folder import read_script_alone
from stage_server.errors import InputError
from stage_server.log.walkthrough import walk_through
from stage_server.play.folder import read_play_folder
from stage_server.play.script import SceneHeading, SpokenLine, StageDirection, parse_script
from stage_server.text import identifier
from tests.support.command import run

LONG = (
    "I have carried this ladder from one end of the parish to the other, in the rain, and nobody has offered me "
    "so much as a biscuit, not even you, Mrs. Oak. Yes. It is a long ladder, and I am a short man, and I will be heard."
)
PLAY = [
    ("Mrs. Oak", "", "Who is that at the window?"),
    ("Tom", "bowing", "Only me."),
    ("Mrs. Oak", "", "Well. You had better come in."),
    ("Tom", "", LONG),
    (None, "Enter the Vicar", ""),
    ("Vicar", "aside", "It is my ladder."),
    ("Tom", "", "No."),
    ("Vicar", "", "Then whose name is on it?"),
    ("Mrs. Oak", "", "Tea, anyone?"),
]
SAID = [(name.upper(), words) for name, _, words in PLAY if name]


def laid_out(speech, direction, between="\n\n", width=None):
    """Set the play out with these formats for a speech and a direction.

    What is in <angles> is left out of a speech that has no direction.
    """
    blocks = []
    for name, how, words in PLAY:
        form = speech.replace("<", "").replace(">", "") if how else "".join(speech.replace(">", "<").split("<")[::2])
        block = (form if name else direction).format(name=name, NAME=(name or "").upper(), how=how, words=words)
        blocks.append("\n".join(textwrap.fill(line, width) for line in block.split("\n")) if width else block)
    return between.join(blocks) + "\n"


LAYOUTS = {
    "colon": laid_out("{NAME}: <({how}) >{words}", "({how}.)"),
    "colon, close": laid_out("{name}< ({how})>: {words}", "{how}.", "\n"),
    "colon, italics, wrapped": laid_out("{NAME}: <(_{how}_) >{words}", "(_{how}_.)", width=68),
    "markdown": laid_out("**{NAME}:** <*({how})* >{words}", "*{how}.*"),
    "stop, wrapped": laid_out("{name}.  <[{how}.]  >{words}", "[{how}.]", width=72),
    "stop, wrapped so that a name opens a line": laid_out("{name}.  <[{how}.]  >{words}", "[{how}.]", width=76),
    "stop, capitals": laid_out("{NAME}. <[_{how}_] >{words}", "[_{how}._", width=70),
    "stop, direction first": laid_out("{NAME}< [{how}]>. {words}", "_{how}._"),
    "stop, close": laid_out("  {NAME}. <[{how}] >{words}", "        {how}", "\n", width=72),
    "italic names": laid_out("_{name}._ <(_{how}._) >{words}", "_{how}._"),
    "alone": laid_out("{NAME}\n<[{how}] >{words}", "[{how}.]", width=60),
    "alone, with a stop": laid_out("{NAME}.\n<[_{how}._] >{words}", " {how}.", width=70),
    "alone, title case": laid_out("{name}\n<({how})\n>{words}", "{how}"),
    "alone, spaced": laid_out("{NAME}\n\n<[{how}] >{words}", "{how}"),
    "alone, close": laid_out("{NAME}\n<Aside\n>{words}", "{how}", "\n"),
    "dash": laid_out("{NAME} \u2014 <({how}) >{words}", "({how})"),
    "tab, title case": laid_out("{name}\t<[{how}] >{words}", "\t[{how}]"),
    "tab": laid_out("{NAME}\t<[{how}] >{words}", "\t[{how}]"),
}
FRONT = """\
The Project Gutenberg eBook of The Ladder
Title: The Ladder
Author: Anonymous
Language: English

*** START OF THE PROJECT GUTENBERG EBOOK THE LADDER ***

THE LADDER

CHARACTERS

MRS. OAK: a widow.
TOM: a thatcher.
VICAR: a vicar.

ACT I

SCENE: A cottage kitchen.

"""
BACK = "\nCURTAIN\n\n*** END OF THE PROJECT GUTENBERG EBOOK ***\n\nTOM: is not in the licence.\n"


def read(text, encoding="utf-8"):
    """Import a text that was saved in this encoding, and parse the Fountain that comes of it."""
    return parse_script(draft_from(text.encode(encoding), Path("a.txt")).fountain, Path("a.fountain"))


def speeches(script):
    """List a script's speeches as pairs of a speaker in capitals and the words."""
    found = {}
    for words in (passage for passage in script.passages if isinstance(passage, SpokenLine)):
        found.setdefault((words.speech, words.speaker.upper()), []).append(words.text)
    return [(speaker, "\n".join(lines)) for (_, speaker), lines in found.items()]


def directions(script):
    """List a script's stage directions, in lower case and without their last stops."""
    return [passage.text.rstrip(".").lower() for passage in script.passages if isinstance(passage, StageDirection)]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_play_bare_or_between_a_cast_list_and_a_licence(layout):
    for text in (LAYOUTS[layout], FRONT + LAYOUTS[layout] + BACK):
        script = read(text)
        assert speeches(script) == SAID
        assert directions(script)[-2:] == ["enter the vicar", "aside"]
    assert (script.title, script.author, list(script.scenes())) == ("The Ladder", "Anonymous", ["act-1"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252", "mac-roman"])
def test_western_encodings_curly_quotes_and_any_line_ending(encoding):
    text = "RENÉE: It\u2019s \u201cmy\u201d café.\n\nZOË: It isn\u2019t.\n\nRENÉE: It is.\n\nZOË: Don\u2019t.\n"
    for ending in ("\r\n", "\r"):
        data, named = text.replace("\n", ending).encode(encoding), None
        if (encoding, ending) == ("cp1252", "\r"):  # only old Macs end a line so, and the guess follows from that
            (warning,) = draft_from(data, Path("a.txt")).warnings
            assert "mac-roman is a guess" in warning.text
            named = encoding
        fountain = draft_from(data, Path("a.txt"), named).fountain
        assert speeches(parse_script(fountain, Path("a.fountain")))[:2] == [
            ("RENÉE", "It\u2019s \u201cmy\u201d café."),
            ("ZOË", "It isn\u2019t."),
        ]


@pytest.mark.parametrize(
    ("encoding", "lines"),
    [
        ("cp1251", ["АННА: Это моя чашка, и я никому её не отдам.", "БОРИС: Она стояла на моей стороне стола."]),
        ("shift_jis", ["花子：それは私の茶碗ではありませんか。", "太郎：私の前に置いてありましたよ。"]),
    ],
)
def test_other_alphabets(encoding, lines):
    assert [words for _, words in speeches(read("\n".join(lines * 3), encoding))] == [
        line.replace("\uff1a", ": ").split(": ")[1] for line in lines * 3
    ]


def test_verse_keeps_its_lines_and_a_speech_goes_on_after_a_direction():
    script = read(
        "ACT II.\n\nSCENE I. A wood.\n\nKING\nThe night is long (or so I have been told),\nAnd I am short of sleep.\n\n"
        "[Exit PAGE BOY.]\n\nHe has my hat.\n\nQUEEN\nThen go without.\n\nKING\nI shall.\n\n"
        "SCENE II. The same.\n\nKING and QUEEN\nGood night.\n\nQUEEN\nGood night.\n"
    )
    assert speeches(script)[0] == (
        "KING",
        "The night is long (or so I have been told),\nAnd I am short of sleep.\nHe has my hat.",
    )
    assert script.speakers() == {"KING": 2, "QUEEN": 2, "KING and QUEEN": 1}
    assert [each.title for each in script.passages if isinstance(each, SceneHeading)] == [
        "ACT 2 SCENE 1",
        "ACT 2 SCENE 2",
    ]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("ANN: Hello.\nBOB: Goodbye.", ["ANN", "BOB"]),
        ("ann: hi there\nbob: oh no\nann: oh yes\nbob: go away", ["ANN", "BOB", "ANN", "BOB"]),
        ("ANN\nHello.\n\nBOB\nGoodbye.", ["ANN", "BOB"]),
        ("Cast\nAnn: a baker\nBob: her brother\n\nAnn: Hello.\nBob: Goodbye.\nAnn: Rude.", ["ANN", "BOB", "ANN"]),
        (
            "NARRATOR: Once.\n\nANN: Hello.\n\nBOB: Hm.\n\nANN: Well?\n\nBOB: No.",
            ["NARRATOR", "ANN", "BOB", "ANN", "BOB"],
        ),
    ],
)
def test_what_people_type(text, wanted):
    assert [name for name, _ in speeches(read(text))] == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (  # a name above verse, or run in before prose
            "ANN\nOne,\nTwo.\n\nBOB  Three.\n\nANN, [aside]  Four.\n\nBOB\nFive.\n\nCY  Six.\n\nANN\nSeven.",
            "ANN=One,/Two. BOB=Three. ANN=Four. BOB=Five. CY=Six. ANN=Seven.",
        ),
        (  # radio
            "1. MUSIC: UP\n2. ANN: One.\n3. SOUND: A DOOR\n4. BOB: Two.\n - 2 -\n"
            "1. ANN (CONT'D): Three.\n2. BOB: Four.",
            "ANN=One. BOB=Two. ANN=Three. BOB=Four.",
        ),
        (  # an old edition
            "  Ann. One.\n  Bob. Two,\n    Three.      Exit.\n  Cy. Four.       Dies.\n"
            "  Ann. Five,\n    Six.\n  Bob. Seven.",
            "ANN=One. BOB=Two,/Three. CY=Four. ANN=Five,/Six. BOB=Seven.",
        ),
        (  # a web page
            "ANN\nOne.\nBOB appears above\nTwo.\n\nBOB\nThree.    12\n\nFirst Cook\n"
            "Four.\n\nANN\nFive.\n\nBOB\nSix.\n\nHome | Next",
            "ANN=One./Two. BOB=Three. FIRST COOK=Four. ANN=Five. BOB=Six.",
        ),
        (  # a title that is also a speaker, and notes at the end
            "ANN\n\nARGUMENT\n\nShe counts.\n\nANN\nOne.\n\nBOB\nTwo.\n\nANN\nThree.\n\n"
            "BOB\nFour.\n\nFOOTNOTES\n\n[1] Sic.",
            "ANN=One. BOB=Two. ANN=Three. BOB=Four.",
        ),
        (  # dashes, and both kinds of bracket
            "ANN -- [slowly.] -- One. (She sits.) Two (or so).\n\n"
            "BOB -- [rising.] -- Three.\n\nANN. Four.\n\nBOB -- Five.",
            "ANN=One./Two (or so). BOB=Three. ANN=Four. BOB=Five.",
        ),
        (  # two who speak only together
            "ANN. One.\n\nBOB [sitting] Two.\n\nANN. Three.\n\nCY and DI. Four.\n\nBOB. Five.",
            "ANN=One. BOB=Two. ANN=Three. CY AND DI=Four. BOB=Five.",
        ),
        (  # small parts in small letters, with no blank lines
            "ANN\nOne.\nBOB\nTwo.\nCook\nThree.\nANN\nFour.\nSecond Guard\nFive.\nBOB\nSix.",
            "ANN=One. BOB=Two. COOK=Three. ANN=Four. SECOND GUARD=Five. BOB=Six.",
        ),
        (  # braces round those who speak at once
            "ANN. One.\n\nBOB. Two.\n\nANN. Three.\n\nBOB. Four.\n\nANN. } [at once] { Five!\nCY.  }           { Six!",
            "ANN=One. BOB=Two. ANN=Three. BOB=Four. ANN=Five! CY=Six!",
        ),
        (  # stars round directions, and round a stressed word
            "Ann: One.\n*A plate breaks*\nBob: Two. *hides*\nAnn: Not *three*.\nBob: Four.",
            "ANN=One. BOB=Two. ANN=Not three. BOB=Four.",
        ),
        (  # a dash with no space before it
            "Ann- One.\nMary-Jo- Two.\nAnn- Three.\nMary-Jo - Four.",
            "ANN=One. MARY-JO=Two. ANN=Three. MARY-JO=Four.",
        ),
        (  # a dash among colons
            "Ann: One.\nBob: Two.\nGran- Three.\nAnn: Four.\nFive - or six.\nBob: Seven.",
            "ANN=One. BOB=Two. GRAN=Three. ANN=Four./Five - or six. BOB=Seven.",
        ),
        (  # dashes that are only punctuation
            "Ann- One.\nBob- Two--Three.\nAnn- Four.\nBob- Six.",
            "ANN=One. BOB=Two\u2014Three. ANN=Four. BOB=Six.",
        ),
        (  # a name broken off
            "Ann: One.\nBob--I mean two.\nBob: Three.\nAnn: Four.\nBob: Five.",
            "ANN=One./Bob\u2014I mean two. BOB=Three. ANN=Four. BOB=Five.",
        ),
        (  # a last line that looks like a name
            "Ann\nOne.\nBob\nTwo, in\nMay.\nAnn\nThree.\nBob\nFour.\nAnn\nFive.",
            "ANN=One. BOB=Two, in/May. ANN=Three. BOB=Four. ANN=Five.",
        ),
        (  # only a speech's first line is indented, and not every speech follows a blank line
            "   Ann. One,\nTwo\n\n   Bob. Three,\nFour\n  Ann. Five\n\n   E.Cy. Six,\nSeven\n\n"
            "   Bob. Eight\n\n   Ann. Nine\n\n   E.Cy. Ten",
            "ANN=One,/Two BOB=Three,/Four ANN=Five E.CY=Six,/Seven BOB=Eight ANN=Nine E.CY=Ten",
        ),
        (  # an initial that is part of a name, beside one that is the whole of it
            "K. Hal. One.\n\nB. Two. Three.\n\nK. Hal. Four.\n\nB. Five. Six.",
            "K. HAL=One. B=Two. Three. K. HAL=Four. B=Five. Six.",
        ),
        (  # capitals for the principals only, before a tab
            "ANN\tOne.\n\nBOB\tTwo.\n\nFirst Cook\tThree.\n\nANN\tFour.\n\nBOB\tFive.",
            "ANN=One. BOB=Two. FIRST COOK=Three. ANN=Four. BOB=Five.",
        ),
        (  # names that are usually something else
            "AUTHOR: One.\nEDITOR: Two.\nDI: Three.\nAUTHOR: Four.\nSOUND: A door.\n"
            "EDITOR: Five.\nDI: Six.\nSOUND: A bell.",
            "AUTHOR=One. EDITOR=Two. DI=Three. AUTHOR=Four. EDITOR=Five. DI=Six.",
        ),
        (  # and such names when a direction brings them on
            "ANN.\nOne.\n\nBOB.\nTwo.\n\n[Enter a Page and SILENCE.]\n\nPAGE.\nThree.\n\nSILENCE.\nFour.\n\n"
            "ANN.\nFive.\n\nPAUSE.\n\nBOB.\nSix.",
            "ANN=One. BOB=Two. PAGE=Three. SILENCE=Four. ANN=Five. BOB=Six.",
        ),
        (  # saved from a terminal, in colour
            "\u001b[1;32mANN:\u001b[0m One.\nBOB: Two.\nANN: Three.",
            "ANN=One. BOB=Two. ANN=Three.",
        ),
    ],
    ids=count(),
)
def test_the_quirks_of_editions(text, wanted):
    assert " ".join(f"{name}={words}" for name, words in speeches(read(text))).replace("\n", "/") == wanted


MARKS_THAT_ARE_TEXT = [
    "I am cool_cat_99, and it is in my_file.txt.",
    "Fill in the blank: ____ is the answer, said Mr. D_____ to Mrs. B__ at once.",
    "Terms apply*",
    "A 5* hotel, a 4* motel, and 2 * 3 * 4 f***ing rooms.",
    "So happy ^_^ and again ^_^ and then -_- and -_-",
    "It is called _private here.",
    "Open it (my_file.txt) and then [pause] wait.",
]


@pytest.mark.parametrize("words", MARKS_THAT_ARE_TEXT, ids=count())
def test_stars_and_underscores_that_stress_nothing_are_kept(words):
    said = speeches(read(f"ANN: One [nods] [sits].\nBOB: {words}\nANN: Three.\nBOB: Four."))[1]
    assert said == ("BOB", words.replace(" [pause] ", "\n"))


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        (
            "Not _that_ one, **this** one, or *_both_*, or _*both*_, or __none__.",
            "Not that one, this one, or both, or both, or none.",
        ),
        ("Any_thing_ but _un_kind words in _my_file_.", "Anything but unkind words in my_file."),
        ("Sing: _Roses are red,\nViolets are blue._", "Sing: Roses are red,\nViolets are blue."),
        ("_Roses are red._\n\n_And I am blue,\n\nAnd so are you._", "Roses are red.\nAnd I am blue,\nAnd so are you."),
        ("我_真的_不知道，*真的*不知道。", "我真的不知道，真的不知道。"),
        ("Well (_ aside _) go on [sits] [stands].", "Well\ngo on"),
        ("_[Sits.]_ Well. *[Stands.]* Now _[aside] go_.", "Well.\nNow\ngo."),
    ],
    ids=count(),
)
def test_the_marks_of_emphasis_are_not_spoken(typed, wanted):
    assert speeches(read(f"ANN: One.\n\nBOB: {typed}\n\nANN: Three.\n\nBOB: {LONG}"))[1] == ("BOB", wanted)


@pytest.mark.parametrize("mark", ["*", "**", "_"])
def test_a_speech_may_be_stressed_together_with_its_name(mark):
    script = read(f"ANN: Hello there.\n\n{mark}BOB: who is that?{mark}\n\nANN: Only me.\n\n{mark}BOB: Come in.{mark}")
    assert [words for _, words in speeches(script)] == ["Hello there.", "who is that?", "Only me.", "Come in."]


@pytest.mark.parametrize(
    ("paragraph", "wanted"),
    [
        ("BOB: *sigh* fine, I will go.", "fine, I will go."),
        ("BOB: Well. _(To_ ANN.) Come here.", "Well.\nCome here."),
        ("BOB: Come here. _[Exit_ ANN.]", "Come here."),
        ("_BOB (aside):_ He is mad.", "He is mad."),
        ("**BOB: Stop!** I mean it.", "Stop! I mean it."),
        ("**BOB: **Fine.", "Fine."),
        ("**BOB:** **I said *no!***", "I said no!"),
        ("**BOB:** Terms apply*", "Terms apply*"),
        ("BOB：**注意！**前面有车。", "注意！前面有车。"),
        ("BOB: I owe 500_l._ to him.", "I owe 500l. to him."),
        ("BOB: He said --and I believe him-- so.", "He said\u2014and I believe him\u2014so."),
        ("BOB: Yes.\n###", "Yes."),
    ],
    ids=count(),
)
def test_no_half_of_a_pair_of_marks_is_spoken(paragraph, wanted):
    script = read(f"ANN: One [sits] [stands].\n\n{paragraph}\n\nANN: Three.\n\nBOB: {LONG}")
    assert speeches(script)[1] == ("BOB", wanted)


def test_a_name_is_spelt_with_its_capital_and_then_as_it_first_was():
    script = read("ann: One.\nDr. Bob: Two.\nAnn: Three.\nDr Bob: Four.")
    assert script.speakers() == {"Ann": 2, "Dr. Bob": 2}


@pytest.mark.parametrize(("front", "title"), [("", "A"), ("The Ladder\n==========\n\n", "The Ladder")])
def test_underlined_headings_are_headings(front, title):
    script = read(f"{front}ACT 2\n=====\n\nScene 3\n-------\n{LAYOUTS['alone']}")
    assert (script.title, list(script.scenes()), speeches(script)) == (title, ["act-2-scene-3"], SAID)


@pytest.mark.parametrize("heading", ["Actus Secundus. Scoena Tertia.", "ACT II\n\nSCENE III\tA shed."])
def test_an_old_heading_ends_a_cast_list_that_comes_in_groups_and_has_namesakes(heading):
    names = [f"{name}\ta neighbour." for name in "Al Bo Cy Dot Ed Flo Gus Hal Ida Jo Kit Al".upper().split()]
    listed = "\n".join([*names[:4], "", *names[4:]])
    script = read(f"KING TOM IV\n\nCHARACTERS\n\n{listed}\n\n{heading}\n\n{LAYOUTS['tab']}")
    assert (script.title, list(script.scenes()), speeches(script)) == ("King Tom IV", ["act-2-scene-3"], SAID)


@pytest.mark.parametrize("title", ["CHARACTERS", "Dramatis Personae", "THE PERSONS IN THE PLAY", "Persons"])
def test_a_cast_list_is_left_out_under_any_of_its_titles(title):
    script = read(f"{title}\nANN: a baker.\nBOB: her brother.\n\nANN: Hello.\nBOB: Goodbye.\nANN: Rude.")
    assert speeches(script) == [("ANN", "Hello."), ("BOB", "Goodbye."), ("ANN", "Rude.")]


def test_a_surname_is_no_calling_and_a_title_in_the_dialogue_is_a_clue(tmp_path):
    text = "PAGE: One.\nMRS. PAGE: Two, Mistress Brisk.\nBRISK: Three.\nPAGE BOY: Four.\nPAGE: Five.\nBRISK: Six."
    play = read_script_alone(tmp_path, draft_from(text.encode(), Path("a.txt")).fountain, Path("a.txt")).play
    looks = {name: puppet.look for name, puppet in play.puppets.items()}
    assert looks == {"page": ["man"], "mrs-page": ["woman"], "brisk": ["woman"], "page-boy": ["man", "young"]}


def test_a_name_that_is_also_shortened_is_pointed_out():
    text = b"Annie. One.\n\nBob. Two.\n\nAnn. Three.\n\nBob. Four.\n\nAnn. Five."
    doubts = some_doubts(draft_from(text, Path("a.txt")).doubts, Path("a.txt"))
    assert doubts == ["a.txt:1: may be another name for a speaker: Annie. One."]


def test_a_capitalised_word_above_a_label_does_not_take_it_for_its_speech():
    script = read("ANN\nOne.\nBOB\nTwo.\nTrumpets\nANN\nThree.\nBOB\nFour.\nANN\nFive.")
    assert script.speakers() == {"ANN": 3, "BOB": 2}


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"%PDF-1.7 ANN: Hello.\nBOB: Hi.",
        random.Random(1).randbytes(3000),
        b"It was a dark night. Nobody came.\n\nNote: this is a story.\n\nThe next day was darker.\n\nExample: rain.\n",
        b"name: theater\nversion: 3\nhost: localhost\nport: 80\n",
        b"INFO: started\nERROR: fell over\nINFO: started\nERROR: fell over\n",
        b"INT. HOUSE - DAY\n\nEXT. HOUSE - DAY\n\nINT. HOUSE - NIGHT\n\nCUT TO:\n",
        b"SHOPPING\neggs\nmilk\n",
        b"Pancakes\nPrep: 10 minutes\nServes: 4\n\nWhisk. Fry. Eat.\n\nTip: Rest the batter.\n",
        b"id,name\n1,Ann\n2,Bob\n",
        b"name\tage\nAnn\t31\nBob\t45\nAnn\t32\nBob\t46\n",
        b"XC\nThe rain is wet.\n\nXCI\nThe sun is dry.\n\nXCII\nAnd so am I.\n",
        b"THE FIRST BOOK\nThe rain is wet.\n\nTHE SECOND BOOK\nThe sun is dry.\n",
    ],
    ids=count(),
)
def test_what_is_no_script_is_refused_and_no_folder_is_made(tmp_path, data):
    (tmp_path / "file.txt").write_bytes(data)
    words = run("new", tmp_path / "play", "--script", tmp_path / "file.txt", status=2).words
    assert "not look like a script" in words or "PDF is damaged" in words or "not a script" in words
    assert not (tmp_path / "play").exists()


def test_it_says_what_it_found_writes_a_play_that_runs_and_never_writes_over(tmp_path):
    (source := tmp_path / "the_ladder.txt").write_text(
        LAYOUTS["colon"] + "\nALL: Yes please.\n\nA kettle, somewhere.\n"
    )
    ran = run("new", tmp_path / "play", "--script", source)
    assert "The Ladder: 9 speeches in one scene, for 3 seats." in ran.output
    assert "Yes please." not in ran.output  # ALL is everyone, and is in no doubt
    assert "the_ladder.txt:21: taken for a direction: A kettle" in ran.output
    play_folder = read_play_folder(tmp_path / "play")
    assert (list(play_folder.souls), play_folder.warnings) == (["mrs-oak", "tom", "vicar"], [])
    assert "Who is that at the window?" in play_folder.souls["mrs-oak"]
    assert (play_folder.play.puppets["mrs-oak"].look, play_folder.play.puppets["vicar"].look) == (["woman"], ["robe"])

    before = {path: path.read_bytes() for path in (tmp_path / "play").rglob("*.*")}
    assert "nothing is written over" in run("new", tmp_path / "play", status=2).words
    assert {path: path.read_bytes() for path in (tmp_path / "play").rglob("*.*")} == before
    assert run("new", tmp_path / "starter", "--json").records[0]["speakers"] == {"ANN": 4, "BOB": 3}


@pytest.mark.parametrize("seed", range(3))
def test_a_mangled_script_is_refused_or_makes_a_play_that_can_be_performed(tmp_path, seed):
    dice, made = random.Random(seed), 0
    junk = [
        *'[]()_*:.\n\t@~!#=>/"\\\0\u202e🦁é',
        "[[",
        "]]",
        "/*",
        "\n\n",
        "ACT ",
        "SCENE 9\n",
        "COURT: ",
        "STAGE: ",
        "ALL: ",
    ]
    junk += ["Exeunt.", " and TOM", "\nINT. X\n", "(dies)", "A" * 70, " so" * 1500, "{{x}}", "\nCAST\n", "\n1: ", "^"]
    for attempt in range(60):
        text = dice.choice(["", FRONT]) + dice.choice(list(LAYOUTS.values()))
        for _ in range(dice.randint(1, 14)):
            at = dice.choice([dice.randrange(len(text) + 1), text.find("\n", dice.randrange(len(text) + 1)) + 1])
            text = text[:at] + dice.choice(junk) + text[at + dice.choice([0, 0, 1, 40]) :]
        source = Path(dice.choice(["a.txt", "a.fountain"]))
        (tmp_path / source).write_bytes(text.encode())
        try:
            new_play(tmp_path / str(attempt), tmp_path / source)
        except InputError:
            continue
        play_folder = read_play_folder(tmp_path / str(attempt))
        assert walk_through(play_folder.play)
        # Mangling can leave a speech where Fountain does not see it, and then that is the one warning that is due.
        lines = (play_folder.folder / "script.fountain").read_text().split("\n")
        for warning in play_folder.warnings:
            due = re.search(r":(\d+): this is not read as a speech by (.+?)\. To make", warning)
            assert due, warning
            name, colon, _ = lines[int(due[1]) - 1].partition(":")
            assert (identifier(name), colon) == (identifier(due[2]), ":")
        made += 1
    assert made > 40
