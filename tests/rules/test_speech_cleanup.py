"""A model's words are cleaned on their way into the log, and nobody else's are."""

import pytest

from stage_server.log.reader import read_log
from stage_server.timeline.played import play_through
from tests.support.rehearsal import Rehearsal

LITTERED = {
    "<think>Be sad.</think>\nO night!": "O night!",
    "I should be sad.</think>O night!": "O night!",
    "O night!<think>Was that too": "O night!",
    "O night!</arg_value><arg_key>emotion</arg_key><arg_value>sad</arg_value>": "O night!",
    "O night!<|tool_call_end|>": "O night!",
    "Lime &amp; hair, don&#39;t &quot;lean&quot;": 'Lime & hair, don\'t "lean"',
    r"Which is\u2014no, no\nO \ud83c\udf19": "Which is\u2014no, no\nO \U0001f319",
    r"Ring\u0007 the \ud83c bell": "Ring the bell",
    "I am **the** wall, and ***very*** __thick__.": "I am the wall, and very thick.",
    "*clutches heart* O night!": "O night!",
    "O night! *sighs* O night! *Falls to his knees*": "O night! O night!",
    "O night *slowly raises sword* O night": "O night O night",
    "I am *not* a door. *This* is a wall. It *hurts*.": "I am not a door. This is a wall. It hurts.",
    "*Walls* have feelings. *Nothing is load-bearing.*": "Walls have feelings. Nothing is load-bearing.",
    "I am no *roaring lion*. He *roars loudly* at night.": "I am no roaring lion. He roars loudly at night.",
    "*Pyramus* I am. *Always* I die last. *Marvellous*": "Pyramus I am. Always I die last. Marvellous",
    "I die. *clutches heart*. *fumbles with sword* Again.": "I die. Again.",
    'Pyramus: "O night!"': "O night!",
    "**PYRAMUS (sadly):** O night!": "O night!",
    "\u201cO night with hue so black!\u201d": "O night with hue so black!",
    '{"text": "O night!", "emotion": "sad"}': "O night!",
    "[sad] O night!": "O night!",
}
CLEAN = [
    "Update: still a wall.",
    "Thisbe: that is her name.",
    '"Odious."',
    '"Ninus," he said, not "Ninny," and I heard him.',
    "It is 2 * 3 * 4, or f**k all, in snake_case_names.",
    "R&D, &c. and a <3 for the <b>Duke</b>",
    "Enter Thisbe (sadly). [Pause for applause]",
    '{"plan": "die"}',
    r"C:\Users\bottom",
]


def said(text, player="hermes"):
    stage = Rehearsal(players={"bottom": player})
    answer = stage.call("bottom", "say", text=text)
    return stage.logged("say")[0]["text"] if answer == "ok" else answer


@pytest.mark.parametrize(("text", "clean"), [*LITTERED.items(), *zip(CLEAN, CLEAN, strict=True)])
def test_a_model_s_litter_is_removed_and_its_words_are_kept(text, clean):
    assert said(text) == clean


@pytest.mark.parametrize("text", ["*roars*", "<think>I will roar.</think>", "string", "Pyramus:"])
def test_litter_with_no_words_in_it_is_refused(text):
    assert said(text).startswith("Not done: say needs the words to speak")


@pytest.mark.parametrize("player", ["guest", "understudy"])
def test_what_anyone_else_says_stays_as_it_is(player):
    assert [said(text, player) for text in LITTERED] == list(LITTERED)


def test_what_a_model_said_in_an_old_log_stays_as_it_is(tmp_path):
    stage = Rehearsal(players={"bottom": "hermes"})
    stage.call("bottom", "say", text="O night!")
    stage.events[-1].args["text"] = "*clutches heart* **O** &amp; O"
    assert (
        play_through(read_log(stage.save(tmp_path / "old.jsonl")))[-1].speech.text == "*clutches heart* **O** &amp; O"
    )


def test_a_label_on_a_heckle_says_who_heckles():
    stage = Rehearsal(players={"court": "hermes"})
    stage.call("court", "heckle", text="Hippolyta: I am aweary.")
    assert stage.logged("heckle") == [{"text": "I am aweary.", "from": "hippolyta"}]
