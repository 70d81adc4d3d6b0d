"""Each wake of a model is a paid call. It comes when there is something to answer, and in time to answer it."""

import pytest

from stage_server.log.events import Seat, Status
from stage_server.play import matching
from stage_server.play.folder import read_play_folder
from tests.support.rehearsal import Rehearsal, pyramus

MODELS = dict.fromkeys(pyramus().roles, "hermes")


def at(words, scenes=("wall",), **settings):
    return Rehearsal(players=MODELS, scenes=list(scenes), **settings).play_until(words)


def recite(stage, role):
    """Take the cue and say the beat's lines, one call each, without observing afterwards."""
    assert "Your cue" in stage.woken(role)
    for line in stage.prompter.book.beat.lines:
        stage.call(role, "say", text=line)


def test_wall_is_woken_when_it_has_been_spoken_to_and_its_answer_comes_before_the_next_cue():
    stage = at("Thanks, courteous wall")
    recite(stage, "bottom")
    assert stage.woken("snout") is None  # Pyramus has not finished
    stage.listen("bottom")
    assert "Not your cue, but you were spoken to." in stage.woken("snout")
    stage.wait(5)
    assert stage.woken("court") is None
    stage.call("snout", "aside", text="Vile was not in the estimate.")
    stage.listen("snout")
    assert "not in the estimate" in stage.woken("court").partition("Your cue (19)")[0]


def test_one_who_is_spoken_to_just_before_its_cue_is_told_so_with_the_cue():
    stage = at("O grim-look'd night")
    recite(stage, "bottom")
    stage.listen("bottom")
    assert "a speech has ended" in stage.woken("court")  # it was a long one
    stage.listen("court")
    assert "You have just been spoken to, and may answer.\nYour cue (17):" in stage.woken("snout")


@pytest.mark.parametrize(
    ("words", "addressed"),
    [
        ("And thou, O sweet and lovely wall!", True),
        ("Thanks, courteous wall: Jove shield thee", True),
        ("Wall, are you well?", True),
        ("The wall, methinks, should curse again.", False),
        ("O kiss me through the hole of this vile wallet!", False),
        ("Let Lion, Moonshine, Wall, and lovers twain", False),
    ],
)
def test_speaking_to_someone_is_told_from_speaking_of_them(words, addressed):
    assert matching.addresses(words, "wall") == addressed


def test_a_puppet_whose_name_has_no_words_is_not_spoken_to_by_every_sentence(duo):
    (duo / "play.toml").write_text('[roles]\nann = {}\nbob = { wakes_on = ["named"] }\n[puppets.bob]\nname = "???"')
    stage = Rehearsal(read_play_folder(duo).play).raise_curtain()
    stage.call("bob", "enter")
    stage.call("ann", "say", text="It is a fine day.")
    assert stage.prompter.chances.open_to("bob") is None
    stage.call("ann", "say", text="Is it not, Bob?")
    assert stage.prompter.chances.open_to("bob").reason == "addressed"


def test_a_heckle_is_answered_before_the_scene_changes():
    stage = at("Now is the mural down", scenes=("wall", "lion"))
    stage.prompter.chances.new_scene()  # the script's own remarks have used up Wall's chances
    stage.wait(1)
    stage.woken("court")
    stage.call("court", "heckle", text="I shall miss that wall.")
    stage.listen("court")
    assert "you were mentioned" in stage.woken("snout")
    assert stage.prompter.state.scene == "wall"
    stage.listen("snout")
    assert stage.prompter.state.scene == "lion"


def test_a_chance_that_is_never_answered_holds_the_play_briefly_and_costs_the_next_actor_no_patience():
    stage = at("Thanks, courteous wall")
    recite(stage, "bottom")
    stage.listen("bottom")
    stage.woken("snout")
    assert stage.prompter.wakes.still_wanted("snout")
    stage.wait(15.1)
    assert not stage.prompter.wakes.still_wanted("snout")
    assert "Your cue (19)" in stage.woken("court")
    assert stage.logged("silence") == []


def test_the_court_is_woken_for_its_remarks_and_after_every_second_speech_and_never_for_nothing():
    stage, wakes = Rehearsal(players=MODELS).raise_curtain(), []
    while not stage.prompter.cause:
        for role in list(stage.polls):
            if answer := stage.woken(role):
                wakes += [answer] * (role == "court" and not stage.prompter.cause)
                if "Your cue" in answer:
                    for step in (step for step in stage.prompter.book.beat.steps if step.role == role):
                        stage.call(role, step.tool, **step.args)
                stage.listen(role)
    remarks = [beat.number for beat in pyramus().beats if beat.kind == "remark"]
    assert len(remarks) < len(wakes) <= len(remarks) + 8
    assert all(any(f"({role})" in wake for role in MODELS if role != "court") for wake in wakes[1:])
    assert stage.logged("silence") == []


def test_a_remark_straight_after_the_court_s_own_is_passed_over():
    stage = at("Well moused", scenes=("lion", "pyramus-dies"))
    stage.play_beat()
    assert [cue["beat"] for cue in stage.logged("cue")[-3:]] == [50, 51, 52]
    assert stage.woken("court") is None


def test_the_court_is_told_when_its_line_is_an_actor_s_cue():
    told = at("should curse again").woken("court")
    assert 'Pyramus speaks next, and takes the cue from your line "The wall, methinks, being sensible' in told
    assert "speaks next" not in at("Would you desire lime").woken("court")


def test_a_court_whose_reply_is_being_paid_for_gets_the_whole_patience():
    stage = at("should curse again")
    stage.woken("court")
    stage.prompter.seats["court"].model_called = True
    stage.wait(44)
    assert stage.beat == 19
    stage.wait(2)
    assert stage.beat == 20


def test_off_the_script_gives_what_was_left_out_and_does_not_repeat_what_was_said():
    stage = at("Thanks, courteous wall")
    stage.woken("bottom")
    stage.call("bottom", "say", text="Thanks, most moist and voluptuous partition, and may thy children be patios!")
    stage.listen("bottom")
    stage.pass_chances("hermes")
    told = stage.woken("court")
    assert told.count("patios") == 1
    assert 'Off the script: Pyramus did not say "Thanks, courteous wall' in told


def test_a_move_is_reported_by_where_it_ends_and_not_as_a_direction():
    stage = at("O grim-look'd night")
    stage.call("bottom", "move", x=22)
    assert stage.prompter.news[-1].text == "Pyramus (bottom) moves, to stand left of centre"


def test_every_deadline_stops_while_a_provider_keeps_a_seat_waiting():
    stage = at("O grim-look'd night", max_minutes=2)
    stage.woken("bottom")
    stage.wait(30)
    stage.write(Status(role="bottom", state="delayed"), Status(role="snug", state="delayed"))
    stage.wait(500)
    stage.write(Status(role="snug", state="ok"))
    stage.wait(100)
    stage.write(Status(role="bottom", state="ok"))
    stage.wait(14.9)
    assert (stage.logged("silence"), stage.prompter.cause) == ([], None)
    stage.wait(0.2)
    assert len(stage.logged("silence")) == 1
    stage.wait(74)
    assert stage.prompter.cause is None
    stage.wait(1)
    assert stage.prompter.cause == "time"


def test_a_model_that_makes_one_call_a_reply_is_called_again_until_its_beat_is_done_or_it_rambles():
    stage = at("Thus have I, Wall")
    stage.woken("snout")
    stage.call("snout", "narrate", text="Thus Wall away doth go.")
    assert stage.prompter.book.has_steps_left("snout")
    stage.call("snout", "exit")
    assert not stage.prompter.book.has_steps_left("snout")

    stage, left = at("Thus have I, Wall"), []
    stage.woken("snout")
    for n in range(4):
        stage.call("snout", "say", text=f"Update {n}: still a wall.")
        left.append(stage.prompter.book.has_steps_left("snout"))
    assert left == [True, True, True, False]


def test_the_clock_starts_again_when_a_delayed_seat_goes_to_a_fallback():
    stage = at("O grim-look'd night")
    stage.write(Status(role="snug", state="delayed"))
    stage.write(Seat(role="snug", player="hermes", model="lab/fallback"))
    stage.wait(46)
    assert len(stage.logged("silence")) == 1


def test_a_reply_that_comes_after_the_prompter_s_whisper_plays_the_beat_and_is_not_asked_for_again():
    stage = at("Thanks, courteous wall")
    stage.woken("bottom")
    stage.wait(46)
    stage.pass_chances("hermes")
    stage.call("bottom", "say", text="\n".join(stage.prompter.book.beat.lines))
    assert stage.observe("bottom") is None
    stage.pass_chances("hermes")
    assert (stage.beat, len(stage.logged("silence"))) == (19, 1)
