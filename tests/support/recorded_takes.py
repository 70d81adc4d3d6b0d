"""Fixtures: three recorded takes, for the tests that report on takes, cut them and play on from them."""

import json

import pytest

from stage_server.log.events import Curtain, Seat, Usage
from tests.support.rehearsal import Rehearsal, pyramus
from tests.support.showcase import showcase


def named(stage, name, folder):
    stage.events[0].args["take"] = name
    return stage.save(folder / f"{name}.jsonl")


def improvised():
    """The wall scene is written in below. Beat 16 is Pyramus's "O grim-look'd night", and 18 his next speech."""
    stage = Rehearsal(players=dict.fromkeys(pyramus().roles, "hermes")).play_until("O grim-look'd night")
    stage.observe("bottom", timeout=0)
    stage.call(
        "bottom", "say", text="O grim-look'd night! O night with hue so black!\nI could do this as a tyrant, you know."
    )
    stage.polls["court"].observation.answer(stage.now)  # the last that the court hears before it heckles
    stage.prompter.seats["snout"].cursor = 1  # Wall has not been listening
    stage.call("snout", "say", text="Show me thy chink, to blink through with mine eyne!")
    stage.write(Usage(role="bottom", calls=4, cost=0.25))
    stage.wait(50)
    stage.pass_chances("hermes")
    stage.play_beat()
    stage.call("court", "heckle", text="We had rather you did not.")
    stage.wait(50)
    stage.pass_chances("hermes")
    stage.write(Seat(role="bottom", player="understudy"))
    stage.play_until("Wall, my part discharged")
    stage.write(Curtain(state="down", cause="interrupted"))
    return stage


@pytest.fixture(scope="session")
def logs(tmp_path_factory):
    """A is the script by rote, B has ad-libs and a lost seat, and C has every verb."""
    folder = tmp_path_factory.mktemp("logs")
    named(Rehearsal(players=dict.fromkeys(pyramus().roles, "understudy")).play_until(), "A", folder)
    named(improvised(), "B", folder)
    named(showcase(), "C", folder)
    return folder


@pytest.fixture
def edited(logs, tmp_path):
    """Writes a copy of a take as a person might edit it."""

    def edit(name, change):
        rows = [json.loads(line) for line in (logs / f"{name}.jsonl").read_text("utf-8").splitlines()]
        (path := tmp_path / "edited.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in change(rows)))
        return path

    return edit
