"""A person's cues: how long they last, what their card shows, and what ends them."""

import pytest

from stage_server.log.events import Seat, Status
from stage_server.log.verbs import Refusal
from stage_server.log.walkthrough import call_for
from stage_server.play.folder import read_play_folder
from stage_server.play.matching import phrases
from stage_server.rules.rest_of_beat import steps_after, words_reached
from tests.support.rehearsal import Rehearsal, pyramus

HECKLED = "ANN\nWho is there?\n\nKING\nNobody.\n\nQUEEN\nI hope.\n\nBOB\nIt is I.\n(bows)\n\nKING\nAlas.\n"


class Seated:
    """A rehearsal with a person in one seat, who does what the seat's page does. Guests play the rest by rote."""

    def __init__(self, play, role, **settings):
        self.role, self.stage = role, Rehearsal(play, **settings)
        self.turns = self.stage.performance.seat_person(role)
        for other in self.stage.play.roles.keys() - {role}:
            self.stage.listen(other, timeout=240)

    @property
    def view(self):
        self.stage.settle()
        return self.turns.look(self.stage.now)

    @property
    def left(self):
        return [step.text or step.tool for step in self.view.cue.steps]

    def others_play(self):
        beat = self.stage.prompter.book.beat
        steps = [step for step in beat.steps if step.role != self.role]
        self.stage.play_beat(type(beat)(number=beat.number, scene=beat.scene, kind=beat.kind, steps=steps))

    def until_cue(self):
        while not self.view.cue:
            for role in list(self.stage.polls):
                if role not in self.stage.performance.awaited() and self.stage.woken(role):
                    self.stage.listen(role, timeout=240)
            self.others_play()
        return self

    def say(self, text, answers):
        self.turns.before_act()
        assert self.stage.call(self.role, "heckle" if self.role == "court" else "say", text=text) == "ok"
        self.turns.after_line(answers)

    def type_for(self, seconds):
        for _ in range(seconds):
            self.turns.note_typing(self.stage.now)
            self.stage.wait(1)


@pytest.fixture
def heckled(duo):
    (duo / "script.fountain").write_text(HECKLED)
    (duo / "play.toml").write_text('[roles.ann]\n[roles.bob]\n[roles.court]\npuppets = ["king", "queen"]\n')
    return read_play_folder(duo).play


def test_with_a_person_seated_the_play_waits_for_the_picture_and_for_their_typing(duo):
    bob = Seated(read_play_folder(duo).play, "bob")
    stage = bob.stage
    stage.performance.lengthen(20, stage.now)
    stage.play_beat()
    stage.wait(17)
    assert stage.beat == 1
    stage.wait(2)
    assert stage.beat == 2
    stage.wait(130)
    assert stage.logged("silence") == []
    stage.wait(10)
    assert len(stage.logged("silence")) == 1


def test_the_court_has_a_persons_time_and_looking_neither_ends_nor_extends_it(heckled):
    court = Seated(heckled, "court").until_cue()
    for _ in range(134):
        court.stage.wait(1)
        court.stage.performance.seat_person("court")  # a reload, or a second device
        assert (court.view.cue.beat, court.view.cue.deadline) == (2, 135)
    court.stage.wait(1)
    assert (court.stage.beat, court.view.cue) == (3, None)


@pytest.mark.parametrize(("more_typing", "ends_at"), [(0, 154), (200, 255)])
def test_typing_holds_the_last_cue_and_the_curtain_but_not_for_ever(heckled, more_typing, ends_at):
    court = Seated(heckled, "court").until_cue()
    court.turns.finish(2)
    court.until_cue().stage.wait(130)
    court.type_for(10)
    assert court.view.is_held
    court.type_for(more_typing)
    court.stage.wait(1000)
    assert (court.stage.performance.ending, court.stage.now) == ("finished", ends_at)


def test_a_heckle_that_is_typed_out_of_turn_holds_the_next_beat_and_an_actors_line_holds_only_the_curtain(heckled):
    court = Seated(heckled, "court")
    court.type_for(1)
    court.others_play()
    court.type_for(30)
    assert (court.stage.beat, court.view.is_held) == (1, True)
    court.say("Who cares?", answers=None)
    assert court.view.cue.beat == 2

    bob = Seated(heckled, "bob")
    bob.type_for(1)
    assert bob.until_cue().stage.now == 1
    bob.turns.end_cue(3)
    bob.type_for(1)
    bob.others_play()
    bob.type_for(30)
    assert (bob.stage.performance.is_over, bob.view.is_held) == (False, True)
    bob.turns.note_typing(None)
    bob.stage.settle()
    assert bob.stage.performance.is_over


def test_the_final_curtain_waits_for_the_picture(heckled):
    court = Seated(heckled, "court").until_cue()
    court.turns.finish(2)
    court.until_cue().stage.performance.lengthen(10, 0)
    court.turns.finish(4)
    court.stage.wait(60)
    assert (court.stage.performance.ending, court.stage.now) == ("finished", 8)


def test_a_late_heckle_or_pass_does_not_use_up_the_next_cue(heckled):
    court = Seated(heckled, "court").until_cue()
    court.stage.wait(135)
    court.until_cue().say("I was going to say that it was nobody.", answers=2)
    court.turns.finish(2)
    assert (court.view.cue.beat, court.view.cue.is_begun, court.left) == (4, False, ["Alas."])
    court.say("Boo.", answers=4)
    assert court.view.cue is None


@pytest.mark.parametrize("prompter", ["cues", "lines", "off"])
def test_a_speech_is_cued_in_every_mode_and_cannot_be_finished_unspoken(heckled, prompter):
    ann = Seated(heckled, "ann", prompter=prompter)
    cue = ann.view.cue
    assert (ann.left, cue.deadline, cue.has_second_wait) == (
        ["Who is there?"],
        None if prompter == "off" else 135,
        True,
    )
    with pytest.raises(Refusal, match="waiting for your line"):
        ann.turns.finish(1)
    assert ann.view.cue == cue
    ann.say("Anybody home?", answers=1)
    assert (ann.view.cue, ann.stage.beat) == (None, 2)


def test_business_that_follows_a_speech_keeps_the_cue_until_it_is_done(heckled):
    bob = Seated(heckled, "bob").until_cue()
    bob.say("Only me.", answers=3)
    for gesture in ["dance"] * 15 + ["bow"]:  # a program that acted so often would lose its turn
        assert bob.left == ["gesture"]
        bob.turns.before_act()
        bob.stage.call("bob", "gesture", type=gesture)
        bob.turns.after_business("gesture", {"type": gesture})
    assert bob.view.cue is None


def test_the_court_may_go_through_its_lines_one_by_one(heckled):
    court = Seated(heckled, "court").until_cue()
    court.say("Nobody.", answers=2)
    assert (court.left, court.view.cue.is_begun) == (["I hope."], True)


def test_there_is_no_countdown_while_a_provider_has_stopped_the_clock(heckled):
    court = Seated(heckled, "court").until_cue()
    court.stage.write(Status(role="bob", state="delayed"))
    assert court.view.cue.deadline is None


def test_a_seat_that_is_taken_from_a_person_no_longer_has_a_persons_time(heckled):
    ann = Seated(heckled, "ann")
    ann.stage.write(Seat(role="ann", player="guest"))
    ann.stage.wait(45)
    assert len(ann.stage.logged("silence")) == 1


@pytest.mark.parametrize("role", pyramus().roles)
def test_every_cue_of_the_bundled_play_has_a_card_that_empties_as_it_is_played(role):
    person = Seated(pyramus(), role)
    for beat in (beat for beat in pyramus().beats if role in beat.roles):
        cue = person.until_cue().view.cue
        own = [step for step in beat.steps if step.role == role]
        assert (cue.beat, cue.steps) == (beat.number, own)
        assert bool(cue.directions) == (beat.kind == "business")
        if len(beat.roles) > 1:
            person.others_play()
        for index, step in enumerate(own):
            assert person.view.cue.steps == own[index:]
            person.turns.before_act()
            assert person.stage.call(role, step.tool, **call_for(step)) == "ok"
            if step.text:
                person.turns.after_line(beat.number)
            else:
                person.turns.after_business(step.tool, step.args)
        assert role not in person.stage.performance.awaited()


@pytest.mark.parametrize(
    ("said", "rest"),
    [
        ([], "O grim-look'd night! O night"),
        (["Good evening, all."], "O grim-look'd night! O night"),
        (["O grim-look'd night!"], "O night with hue so black!\nO night, which"),
        (["o grim lookd nite, o night with"], "hue so black!\nO night, which"),
        (["O grim-look'd night! O night with hue so"], "black!\nO night, which"),
        (["O grim-look'd night!", "O night with hue so black!"], "O night, which ever"),
        (["O grim-look'd night!", "Ahem, sorry."], "O night with hue so black!"),
        (["O grim-look'd night! O night with hue so black! O night, which ever art"], "when day is not!"),
    ],
)
def test_what_is_left_of_a_speech_begins_at_the_word_after_the_last_that_was_said(said, rest):
    beat = next(beat for beat in pyramus().beats if beat.lines and beat.lines[0].startswith("O grim"))
    left = steps_after(beat.steps, words_reached(phrases("\n".join(beat.lines)), said), [])
    assert left[0].text.startswith(rest)
    assert left[1:] == beat.steps[1:]
