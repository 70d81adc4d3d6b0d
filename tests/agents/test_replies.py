"""What models and their servers really send is mended, or recovered from, and paid for as it was served."""

import json

import pytest

from stage_server.agents.hermes.driver.reply import mend
from stage_server.agents.hermes.driver.text_calls import calls_in
from tests.support.acting import OBSERVE, PREFIX, Reply, act, one_call_a_reply, replies_in, reports, role_of
from tests.support.catalogue import GEMINI, MINIMAX, MISTRAL
from tests.support.plays import round_robin
from tests.support.theater import events_in, logged

SAY = f"{PREFIX}say"


def each_call(change):
    """A rewrite of a message that applies `change` to each of its tool calls."""
    return lambda message: message | {"tool_calls": [change(call) for call in message["tool_calls"]]}


def as_text(form):
    """A rewrite of a message that puts its tool calls in its text, each written by `form`."""

    def rewrite(message):
        calls = [call["function"] for call in message["tool_calls"]]
        return {"role": "assistant", "content": "".join(form(c["name"], json.loads(c["arguments"])) for c in calls)}

    return rewrite


def glm(name, args):
    """One tool call, as GLM writes it in text."""
    pairs = "".join(f"\n<arg_key>{key}</arg_key>\n<arg_value>{value}</arg_value>" for key, value in args.items())
    return f"<tool_call>{name}{pairs}\n</tool_call>"


def kimi(name, args):
    """One tool call, as Kimi writes it in text."""
    return f"<|tool_call_begin|>functions.{name}:0<|tool_call_argument_begin|>{json.dumps(args)}<|tool_call_end|>"


def with_arguments(change):
    """A rewrite of a message that applies `change` to the JSON arguments of each tool call."""
    return each_call(lambda c: c | {"function": c["function"] | {"arguments": change(c["function"]["arguments"])}})


def littered(arguments):
    """The arguments with thoughts, a name, business and markup left round the line."""
    text = json.loads(arguments).get("text")
    return json.dumps({"text": f'<think>Hm.</think>Litter: "*clutches heart* **{text}**"</arg_value>'} if text else {})


SERVERS = {
    "same": each_call(lambda call: call | {"id": "call_0"}),
    "none": each_call(lambda call: {"function": call["function"]}),
    "parts": lambda message: (
        message | {"content": [{"type": "thinking", "thinking": []}, {"type": "text", "text": "Hi"}]}
    ),
    "twice": with_arguments(json.dumps),
    "glm": as_text(glm),
    "kimi": as_text(kimi),
    "litter": with_arguments(littered),
}
"""How each role's server bends the form of a reply."""


@pytest.mark.usefixtures("hermes")
def test_every_line_is_said_once_and_clean_whatever_form_the_reply_has(take, stand_in, tmp_path):
    def decide(request):
        calls = act(request).calls if replies_in(request) else [(f"{PREFIX}gesture", {"type": "juggle"})]
        return Reply(calls, rewrite=SERVERS[role_of(request)])  # the refusal makes the first reply come back

    stand_in.decide = decide
    curtain = take(round_robin(tmp_path / "play", SERVERS), "--model", MISTRAL, env=stand_in.environment()).curtain()
    turns = sum(len(cue["roles"]) for cue in logged(curtain["log"], "cue"))
    said = [say["text"] for say in logged(curtain["log"], "say")]
    assert said == [f"This is {role} in round {n}." for n in range(2) for role in SERVERS]
    assert logged(curtain["log"], "status") == []
    assert curtain["usage"]["calls"] == len(stand_in.served) == len(stand_in.calls) == 2 * turns


@pytest.mark.usefixtures("hermes")
def test_truncated_replies_are_each_permitted_and_counted_at_what_was_charged(take, stand_in, duo):
    def decide(request):
        cut_short = len(stand_in.calls) % 3 < 2
        return Reply(act(request).calls, ending="truncated" if cut_short else "whole")

    stand_in.decide = decide
    stand_in.meter.markup = 1.7
    curtain = take(duo, "--model", f"ann={MINIMAX}", env=stand_in.environment()).curtain()
    assert len(logged(curtain["log"], "say")) == 4
    assert curtain["usage"]["calls"] == len(stand_in.served) == 6
    assert curtain["usage"]["cost"] == pytest.approx(stand_in.bill)
    assert curtain["usage"]["output_tokens"] == sum(call.usage["completion_tokens"] for call in stand_in.served)

    stand_in.calls.clear()
    capped = take(duo, "--model", f"ann={MINIMAX}", "--max-cost", "0.01", env=stand_in.environment())
    assert (capped.curtain(status=1)["cause"], len(stand_in.calls)) == ("cost", 1)


@pytest.mark.usefixtures("hermes")
def test_a_model_that_makes_one_call_a_reply_does_its_whole_beat_and_gets_its_signatures_back(take, stand_in, duo):
    (duo / "script.fountain").write_text(
        "ANN\nNow die,\n(dies) [[gesture type=die]]\nand again.\n(dies) [[gesture type=die]]\n\n"
        "BOB\nWell died.\n\nANN\nThanks.\n"
    )
    stand_in.decide = one_call_a_reply
    log = take(duo, "--model", f"ann={GEMINI}", env=stand_in.environment()).curtain()["log"]
    acts = [event["tool"] for event in events_in(log) if event["agent_id"] == "ann"]
    assert acts == ["enter", "say", "gesture", "say", "gesture", "say"]
    assert [call.reply.status for call in stand_in.calls] == [200] * 5
    assert OBSERVE not in [call.reply.calls[0] for call in stand_in.calls]
    longest = stand_in.calls[3].request["messages"]
    assert [bool(m.get("reasoning_details")) for m in longest if m["role"] == "assistant"] == [True] * 3
    assert [message["content"] for message in longest if message["role"] == "tool"] == ["ok"] * 3


@pytest.mark.usefixtures("hermes")
def test_business_may_be_repeated_in_a_reply_and_a_cue_that_is_only_observed_is_asked_for_again(take, stand_in, duo):
    die = (f"{PREFIX}gesture", {"type": "die"})
    words = (SAY, {"text": "Die, and die, and is that my cup or is it not?"})
    stand_in.decide = lambda request: Reply(
        [OBSERVE, die, words, words, die, die] if replies_in(request) else [OBSERVE]
    )
    log = take(duo, "--model", f"ann={MISTRAL}", env=stand_in.environment()).curtain()["log"]
    acts = [event["tool"] for event in events_in(log) if event["agent_id"] == "ann"]
    assert acts == ["enter", *["gesture", "say", "gesture", "gesture"] * 2]
    assert (len(stand_in.calls), logged(log, "silence")) == (4, [])


@pytest.mark.parametrize(
    "text",
    [
        glm("say", {"text": "O, {wall}!"}),
        f"<|tool_calls_section_begin|>{kimi('say', {'text': 'O, {wall}!'})}<|tool_calls_section_end|>",
        '<tool_call>\n{"name": "say", "arguments": {"text": "O, {wall}!"}}\n</tool_call>',
        "<tool_call>\n<function=say>\n<parameter=text>\nO, {wall}!\n</parameter>\n</function>\n</tool_call>",
        '<minimax:tool_call><invoke name="say"><parameter name="text">O, {wall}!</parameter></invoke>',
        '[TOOL_CALLS]say[ARGS]{"text": "O, {wall}!"}',
        'Here:\n```json\n[{"name": "say", "parameters": {"text": "O, {wall}!"}}]\n```',
        '<think>Or {"name": "exit", "arguments": {}}?</think>{"arguments": {"text": "O, {wall}!"}, "name": "say"}',
    ],
)
def test_a_call_written_as_text_is_read_and_given_its_full_name(text):
    message = {"content": text}
    assert mend(message, [SAY], set()) == ["calls written as text"]
    assert [(c["function"]["name"], json.loads(c["function"]["arguments"])) for c in message["tool_calls"]] == [
        (SAY, {"text": "O, {wall}!"})
    ]


@pytest.mark.parametrize("text", ["I shall say my line.", '{"name": "The Editor", "bias": "none"}', "<b>say</b>", "{"])
def test_prose_is_not_taken_for_a_call(text):
    assert calls_in(text) == []


def test_a_sound_reply_is_left_as_it_is():
    call = {"id": "call_1", "type": "function", "function": {"name": SAY, "arguments": '{"text": "O!"}'}}
    message = {"content": None, "tool_calls": [call], "reasoning_details": [{"id": "call_1", "data": "signed"}]}
    before = json.dumps(message)
    assert (mend(message, [SAY], set()), json.dumps(message)) == ([], before)


@pytest.mark.usefixtures("hermes")
def test_an_empty_reply_passes_a_chance_and_one_who_butts_in_from_the_wings_gets_to_go_off(take, stand_in, duo):
    (duo / "script.fountain").write_text(
        "ANN\nIt is a fine day.\n\nDAN\nSo it is.\n\nANN\nVery fine.\n\nBOB\nHello.\n\nCAT\nHello.\n"
    )
    (duo / "play.toml").write_text('[roles]\nbob = { wakes_on = ["speech"] }\ncat = { wakes_on = ["speech"] }')
    butting_in = [(f"{PREFIX}aside", {"text": "Not for me."}), (f"{PREFIX}exit", {})]

    def decide(request):
        if "Not your cue" not in reports(request)[0]:
            return one_call_a_reply(request)
        return Reply([butting_in[replies_in(request)]] if role_of(request) == "bob" else [])

    stand_in.decide = decide
    models = [f"--model={role}={MISTRAL}" for role in ("bob", "cat")]
    log = take(duo, *models, env=stand_in.environment()).curtain()["log"]
    acts = [event["tool"] for event in events_in(log) if event["agent_id"] == "bob"]
    assert acts == ["enter", "aside", "exit", "enter", "say"]
    assert (len(stand_in.calls_by("bob")), len(stand_in.calls_by("cat"))) == (3, 2)
