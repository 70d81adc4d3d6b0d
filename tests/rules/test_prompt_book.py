import pytest

from stage_server.log.events import Seat
from stage_server.log.verbs import read_call
from stage_server.play.folder import read_play_folder
from tests.support.rehearsal import Rehearsal, pyramus

NIGHT = "O grim-look'd night"
MODELS = dict.fromkeys(pyramus().roles, "hermes")


def at_the_night_speech(players=None, **settings):
    return Rehearsal(players=players, scenes=["wall"], **settings).play_until(NIGHT)


@pytest.mark.parametrize("prompter", ["cues", "lines", "off"])
def test_sound_actors_play_every_beat_to_the_curtain(prompter):
    stage = Rehearsal(prompter=prompter).play_until()
    assert stage.logged("curtain")[-1] == {"state": "down", "cause": "finished"}
    assert [cue["beat"] for cue in stage.logged("cue")] == [beat.number for beat in pyramus().beats]
    assert stage.logged("silence") == stage.logged("missed") == []


def test_the_curtain_rises_when_every_seat_has_observed():
    stage = Rehearsal()
    for role in list(pyramus().roles)[:-1]:
        stage.listen(role)
    assert "Waiting for court" in stage.observe("bottom", timeout=0)
    assert stage.logged("curtain") == []
    assert "Your cue (1):" in stage.observe("court")
    assert stage.logged("curtain") == [{"state": "up"}]


def test_cues_give_the_first_words_and_lines_give_them_all():
    assert "O grim-look'd night! O night with ...\n" in at_the_night_speech().woken("bottom")
    whole = at_the_night_speech(prompter="lines").woken("bottom")
    assert "move(x=22)" in whole
    assert "to blink through with mine eyne!\n" in whole


def test_what_was_done_before_the_cue_was_delivered_ends_nothing():
    stage = at_the_night_speech()
    beat = stage.beat
    stage.call("bottom", "say", text="Show me thy chink, to blink through with mine eyne!")
    assert f"Your cue ({beat}):" in stage.observe("bottom")
    assert stage.beat == beat


def test_a_speech_in_other_words_ends_when_its_speaker_observes_again():
    stage = at_the_night_speech()
    beat = stage.beat
    stage.woken("bottom")
    stage.call("bottom", "say", text="Behold, it is most exceeding dark, and I am the one to tell you so. " * 3)
    assert stage.beat == beat
    stage.listen("bottom")
    assert stage.beat == beat + 1
    assert f'Off the script: Pyramus did not say "{NIGHT}' in stage.woken("court")


def test_only_speech_ends_a_speech():
    stage = at_the_night_speech()
    stage.woken("bottom")
    stage.call("bottom", "gesture", type="bow")
    assert f"Your cue ({stage.beat}): [sad] O grim" in stage.observe("bottom")


def test_an_actor_who_stops_short_is_cued_the_rest_for_as_long_as_it_keeps_acting():
    stage = at_the_night_speech()
    beat = stage.prompter.book.beat
    stage.woken("bottom")
    stage.call("bottom", "say", text="\n".join(beat.lines[:2]))
    assert f"Your cue ({beat.number}): O night, O night! alack" in stage.observe("bottom")
    stage.call("bottom", "say", text="\n".join(beat.lines[2:6]))
    assert f"Your cue ({beat.number}): Thou wall, O wall" in stage.observe("bottom")
    stage.listen("bottom")
    assert stage.beat == beat.number + 1


def test_the_court_may_pass_and_is_waited_for_only_briefly():
    stage = Rehearsal().raise_curtain()
    stage.woken("court")
    stage.listen("court")
    assert stage.beat == 2
    stage.play_beat()
    stage.wait(14.9)
    assert stage.beat == 3
    stage.wait(0.2)
    assert (stage.beat, stage.logged("silence"), stage.logged("missed")) == (4, [], [])


def test_a_silence_is_prompted_and_a_missed_cue_moves_the_play_on():
    stage = at_the_night_speech()
    beat = stage.beat
    stage.wait(10)
    stage.woken("bottom")
    stage.listen("bottom", timeout=240)
    stage.wait(44.9)
    assert stage.logged("silence") == []
    stage.wait(0.2)
    assert stage.logged("silence")[0]["whisper"].startswith(NIGHT)
    assert "mine eyne!" in stage.woken("bottom")
    assert "there is a silence" in stage.woken("quince")
    stage.wait(45)
    assert stage.logged("missed") == [{"beat": beat, "roles": ["bottom"]}]
    assert stage.beat == beat + 1


def test_a_beat_that_was_played_moves_on_quietly_when_patience_runs_out():
    stage = at_the_night_speech()
    beat = stage.beat
    stage.woken("bottom")
    stage.wait(40)
    stage.call("bottom", "say", text="O night!")
    stage.wait(44)
    assert stage.beat == beat
    stage.wait(2)
    assert (stage.beat, stage.logged("silence")) == (beat + 1, [])


def test_a_model_that_acts_a_dozen_times_yields_and_twice_running_loses_its_seat():
    stage = at_the_night_speech(MODELS)
    for told in (None, "Curtain: your seat has gone to another player. Call no more tools."):
        beat = stage.beat
        assert "Your cue" in stage.woken("bottom")
        assert [stage.call("bottom", "say", text=f"And {n}!") for n in range(12)] == ["ok"] * 11 + ["held"]
        assert stage.beat == beat + 1
        answer = stage.woken("bottom")
        assert (answer and answer.splitlines()[1]) == told
        stage.play_beat()
    assert stage.logged("seat")[-1] == {"role": "bottom", "player": "understudy", "model": None, "provider": None}


def test_two_missed_beats_hand_a_model_s_seat_over_but_never_a_guest_s():
    for player, afterwards in (("hermes", "understudy"), ("guest", "guest")):
        stage = at_the_night_speech(MODELS | {"bottom": player})
        stage.wait(91)
        stage.pass_chances("hermes")
        stage.play_beat()
        stage.wait(91)
        assert len(stage.logged("missed")) == 2
        assert stage.prompter.player("bottom") == afterwards


def test_a_quoted_line_moves_the_book_only_with_the_prompter_off_and_only_a_little():
    near, far = (
        "Thanks, courteous wall: Jove shield thee well for this!",
        "Wilt thou at Ninny's tomb meet me straightway?",
    )
    for prompter, quote, moves in (("cues", near, 0), ("off", near, 2), ("off", far, 0)):
        stage = at_the_night_speech(prompter=prompter)
        beat = stage.beat
        stage.call("bottom", "say", text=quote)
        assert stage.beat == beat + moves


def test_with_the_prompter_off_a_refused_act_leaves_the_play_where_it_was():
    stage = at_the_night_speech(prompter="off")
    beat, events = stage.beat, len(stage.events)
    later_line = "Thanks, courteous wall: Jove shield thee well for this!"
    assert stage.call("bottom", "say", text=later_line, puppet_id="lion").startswith("Not done:")
    assert (stage.beat, len(stage.events)) == (beat, events)


@pytest.mark.parametrize("prompter", ["cues", "off"])
def test_an_exit_from_the_wings_does_not_play_business_that_is_no_exit(duo, prompter):
    (duo / "script.fountain").write_text("ANN\nWho is there?\n\n[[Bob: enter]] [[Ann: face direction=R]]\n\nBOB\nI.\n")
    stage = Rehearsal(read_play_folder(duo).play, prompter=prompter).raise_curtain()
    stage.play_beat()
    stage.woken("bob")
    assert stage.call("bob", "exit") == "Not done: you are already in the wings."
    stage.listen("bob")
    assert "bob" in stage.performance.awaited()


def test_with_the_prompter_off_every_event_wakes_nobody_is_told_and_nobody_is_passed_over():
    stage = at_the_night_speech(MODELS, prompter="off")
    beat = stage.beat
    stage.woken("snug")
    assert stage.observe("snug") is None
    stage.call("flute", "aside", text="Is it me?")
    assert "Is it me?" in stage.woken("snug")
    assert "cue" not in stage.woken("bottom")
    stage.wait(600)
    assert (stage.beat, stage.logged("missed"), stage.logged("silence")[0]["whisper"]) == (beat, [], None)


def test_a_new_backdrop_clears_the_stage_and_other_scenes_flow_on():
    stage = Rehearsal().play_until("Thus have I, Wall")
    stage.call("quince", "enter")
    stage.play_beat()
    stage.play_beat()
    assert [event.tool for event in stage.events[-4:]] == ["curtain", "scene", "curtain", "cue"]
    assert stage.prompter.state.on_stage() == {}
    stage.play_until("Asleep, my love")
    assert stage.prompter.state.bodies["bottom"].dead
    assert len(stage.logged("curtain")) == 3


def test_a_scene_played_alone_opens_as_the_one_before_would_have_left_it():
    stage = Rehearsal(scenes=["thisbe-dies"])
    assert "Pyramus (centre, dead)" in stage.observe("flute", timeout=0)
    assert stage.play_until().prompter.cause == "finished"


def test_a_hermes_seat_cannot_shorten_its_wait_or_read_the_log_again():
    stage = at_the_night_speech(MODELS)
    stage.wait(1)
    stage.observe("snug")
    stage.polls["snug"].observation.answer(stage.now)
    stage.listen("snug", since=0, timeout=0)
    assert stage.woken("snug") is None
    assert "#" not in stage.polls["snug"].observation.answer(stage.now)


def test_a_guest_whose_answer_was_lost_is_cued_again_from_its_own_since():
    stage = at_the_night_speech()
    stage.woken("bottom")
    assert stage.observe("bottom") is None
    assert "Your cue" in stage.observe("bottom", since=stage.prompter.cued_at - 1)


def test_a_role_gets_about_two_chances_a_scene():
    stage, chances = Rehearsal(scenes=["wall"]).raise_curtain(), 0
    while not stage.prompter.cause:
        stage.call("court", "heckle", text="Where is that lion?")
        if "Not your cue, but you were mentioned" in (stage.woken("snug") or ""):
            chances += 1
        stage.listen("snug", timeout=240)
        stage.play_beat()
        stage.wait(0 if stage.prompter.book.ahead() else 20)
    assert chances == 2


def test_an_understudy_leaves_room_for_whoever_is_about_to_butt_in():
    stage = Rehearsal(players={"flute": "understudy"}, scenes=["wall"]).play_until("I see a voice")
    stage.woken("court")
    stage.listen("court", timeout=240)
    stage.play_beat()
    assert "a speech has ended" in stage.woken("court")
    assert stage.woken("flute") is None
    stage.listen("court")
    assert "Your cue" in stage.woken("flute")


def test_the_limits_on_events_and_time_end_the_take_with_their_own_causes():
    assert Rehearsal(max_events=20).play_until().prompter.cause == "events"
    stage = Rehearsal(max_minutes=2)
    stage.wait(121)
    assert stage.prompter.cause == "time"


def test_losing_over_half_the_models_ends_the_take():
    stage = Rehearsal(players=MODELS)
    stage.write(*(Seat(role=role, player="understudy") for role in ("quince", "bottom", "flute")))
    assert stage.prompter.ending(0) is None
    stage.write(Seat(role="snug", player="understudy"))
    assert stage.prompter.ending(0) == "cast-lost"


def test_a_refused_act_plays_nothing_and_is_cued_again_but_not_for_ever():
    stage = at_the_night_speech(MODELS)
    stage.play_beat()
    beat, cues = stage.beat, 0
    while "Your cue" in (stage.woken("snout") or ""):
        cues += 1
        assert stage.call("snout", "gesture", type="juggle").startswith("Not done:")
        stage.listen("snout")
    assert (stage.beat, cues) == (beat, 4)
    stage.wait(46)
    assert "Your cue" in stage.woken("snout")


def test_an_exit_by_one_who_has_already_left_plays_the_business():
    stage = Rehearsal(scenes=["wall"]).play_until("'Tide life")
    stage.play_beat()
    beat = stage.beat
    stage.call("bottom", "exit")
    stage.play_beat()
    assert stage.beat == beat + 1


def test_two_missed_beats_with_a_played_one_between_cost_no_seat():
    stage = at_the_night_speech(MODELS)
    stage.wait(91)
    stage.play_beat()
    stage.woken("bottom")
    stage.call("bottom", "say", text="Thanks.")
    stage.wait(45 + 15 + 91)
    assert (len(stage.logged("missed")), stage.prompter.player("bottom")) == (2, "hermes")


def test_with_the_prompter_off_the_curtain_s_rise_wakes_a_seat_that_came_early():
    stage = Rehearsal(prompter="off")
    stage.observe("quince", timeout=0)
    assert "The curtain rises." in stage.raise_curtain().woken("quince")


def test_a_small_model_that_speaks_unasked_and_observes_late_is_heard_passed_over_and_lost():
    """As SmolLM2 1.7B did as Wall, at about its pace."""
    stage = Rehearsal(players={"snout": "hermes"}, scenes=["wall"], prompter="lines", patience=70)
    assert stage.call("snout", "say", text="", emotion=None).startswith("Not done: say needs text")
    assert stage.call("snout", "say", text="Not done", emotion=None) == "ok"
    assert read_call("snout", "observe", {"curtain": "R", "text": "Your cue (50): Pyramus"}) == ("observe", {})
    assert "Your cue (12):" in stage.raise_curtain().woken("snout")
    stage.wait(141)
    while "snout" not in stage.prompter.book.awaited():
        stage.play_beat()
    for tool in ("aside", "say", "narrate"):
        assert stage.call("snout", tool, text="Methinks our play is drawn out") == "ok"
        stage.wait(50)
    assert [missed["beat"] for missed in stage.logged("missed")] == [12, 17]
    assert stage.events[-1].args == {"state": "down", "cause": "cast-lost"}


def test_with_no_prompter_a_last_bow_that_some_have_taken_ends_the_play_after_one_silence(duo):
    (duo / "script.fountain").write_text(
        "BOB\nIt is late, I think.\n\nANN\nGood night, all.\n\nThey bow. [[Ann, Bob: gesture type=bow]]\n"
    )
    stage = Rehearsal(read_play_folder(duo).play, prompter="off")
    stage.raise_curtain()
    stage.call("bob", "say", text="It is late, I think.")
    stage.call("ann", "say", text="Good night, all.")
    stage.call("bob", "gesture", type="bow")
    stage.wait(50)
    assert stage.prompter.cause is None
    stage.wait(50)
    assert (stage.prompter.cause, len(stage.logged("silence"))) == ("finished", 1)
