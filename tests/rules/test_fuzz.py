"""Seeded rubbish. Whatever goes in, what comes out is an answer or an error for the user, and never a traceback."""

import json
import os
import random

import pytest

from stage_server.errors import InputError
from stage_server.live.feed import Feed
from stage_server.log.reader import read_log
from stage_server.log.verbs import EMOTIONS, GESTURES, PROP_ACTIONS, REACTIONS, VERBS
from tests.support.live import open_take
from tests.support.rehearsal import pyramus
from tests.support.theater import GOLDEN

LOG = (GOLDEN / "take-1.jsonl").read_text("utf-8")
NAMES = sorted({argument.name for verb in VERBS.values() for argument in verb.arguments} | {"tool", "args"})
SENSE = [
    *VERBS,
    *EMOTIONS,
    *GESTURES,
    *PROP_ACTIONS,
    *REACTIONS,
    *pyramus().puppets,
    *pyramus().props,
    "L",
    "right",
    "bloodied",
]
RUBBISH = [
    *[None, True, 0, -1, 50, 1e308, -1e308, 10**400, float("nan"), float("inf"), "1e999", "٣", "²", "30%"],
    *["", " ", "\n", "\0", "\ud83d", "\u202e", "\u200b", "\u0301", " / ", "\\n", "{", "string", "x" * 5000, "-", "the"],
    *["ann", "bob", "court", "stage", "critic", "cup", "__proto__", "0001-01-01T00:00:00+14:00", "up", "down"],
    *[[], [[]], ["a", 1], {}, {"text": {}}, {"ann": None}, {"tool": "act"}],
]


@pytest.mark.parametrize("seed", range(4))
async def test_any_call_is_answered_and_what_it_logs_plays(tmp_path, seed):
    dice, live = random.Random(seed), await open_take(pyramus(), tmp_path, max_events=10**6)
    done = 0
    for _ in range(1700):
        args = {name: dice.choice(dice.choice([SENSE, RUBBISH])) for name in dice.sample(NAMES, dice.randint(0, 9))}
        tool = dice.choice([*VERBS, "act", dice.choice(SENSE), "", "SAY"])
        answer = await live.call(dice.choice(list(pyramus().roles)), tool, args | {"timeout": 0})
        answer.encode()
        assert answer == "ok" or answer.splitlines()[-1].startswith(("Not done: ", "since=")), (tool, args)
        done += answer == "ok"
    live.stop("interrupted")
    await live.run()
    take = read_log(live.log)
    assert done > 100
    assert take.warnings == []
    assert Feed.recorded(take).viewer_messages.messages[1:] == live.feed.viewer_messages.messages[1:]


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


@pytest.mark.parametrize("seed", range(4))
def test_a_mangled_log_plays_or_is_refused_with_its_line(tmp_path, seed):
    dice, path, opened = random.Random(seed), tmp_path / "take.jsonl", 0
    for _ in range(300):
        rows = [json.loads(line) for line in LOG.splitlines()]
        for _ in range(dice.randint(1, 3)):
            holder, key = dice.choice(list(places(dice.choice([rows[0], dice.choice(rows), dice.choice(rows)]))))
            if dice.random() < 0.25:
                del holder[key]
            else:
                holder[key] = json.loads(json.dumps(dice.choice(dice.choice([SENSE, RUBBISH, RUBBISH]))))
        if dice.random() < 0.3:
            dice.shuffle(rows)
        data = bytearray("\n".join(map(json.dumps, rows)).encode())
        if dice.random() < 0.15:
            data[dice.randrange(len(data))] = dice.randrange(256)
        path.write_bytes(data)
        try:
            messages = Feed.recorded(read_log(path)).viewer_messages.messages
        except InputError as error:
            assert str(error).split(":")[1].isdigit()
        else:
            opened += all(json.loads(message, parse_constant=pytest.fail) for message in messages)
    assert 30 < opened < 280


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_log_cut_at_any_byte_opens_with_every_whole_line(tmp_path, encoding):
    lines = [line.replace("Well?", "Wéll? 🦁") for line in LOG.splitlines()]
    lines = [lines[0], *lines[12:16]] if encoding == "utf-8" else [lines[0], lines[12]]
    assert "🦁" in "".join(lines)
    data, path = "".join(f"{line}\n" for line in lines).encode(encoding), tmp_path / "take.jsonl"
    ends = [len("\n".join(lines[: n + 1]).encode(encoding)) for n in range(len(lines))]
    path.write_bytes(data)
    for cut in reversed(range(len(data) + 1)):
        os.truncate(path, cut)
        assert len(read_log(path).events) == sum(end <= cut for end in ends), cut
