"""Voices by kind and size, a chorus, and the music in an actor's pauses."""

from statistics import median

import pytest

from tests.support.scripts import run_javascript

HEARD = """
import { Timeline } from "theater/timeline.js";
import { bandLevel } from "theater/sound/ducking.js";
import { speech } from "theater/sound/voices.js";
const text = [..."Is anybody there? I have brought the quarterly figures."];
const words = { t: 0, kind: "say", role: "a", puppet: "a", emotion: "happy", rows: [text],
  times: text.map((_, i) => i / 27) };
function heard(puppet, chorus = []) {
  const play = { roles: { a: { puppets: ["a"] }, b: { puppets: ["b"] } }, puppets: { a: puppet, b: { look: [] } } };
  return speech(play, { ...words, chorus }).map(({ t, key, hertz, make }) => ({ t, key, hertz, size: make().length }));
}
const timeline = new Timeline({ play: {} });
timeline.addClips([[1, 1], [5, 2], [10, 2], [40, 2]].map(([t, dur]) => ({ track: "pause", t, dur })));
console.log(JSON.stringify({
  ...Object.fromEntries(["robot", "ghost", "monster"].map((kind) => [kind, heard({ look: [kind] })])),
  person: heard({ look: [] }),
  tiny: heard({ look: [], size: 0.4 }),
  chorus: heard({ look: [] }, ["b"]),
  music: [1.5, 6, 11, 41].map((t) => bandLevel(timeline, t, Infinity)),
}));"""


@pytest.fixture(scope="module")
def heard():
    return run_javascript(HEARD)


def test_each_kind_and_size_has_a_voice_of_its_own(heard):
    def each(voice, field):
        return [blip[field] for blip in heard[voice]]

    assert len(set(each("robot", "hertz"))) <= 4 < len(set(each("person", "hertz")))
    assert median(each("monster", "hertz")) < median(each("person", "hertz")) < median(each("tiny", "hertz")) / 2
    assert max(each("ghost", "size")) > 2 * max(each("person", "size"))
    assert not set(each("person", "key")) & {key for kind in ("robot", "ghost", "tiny") for key in each(kind, "key")}


def test_a_chorus_is_its_speaker_and_other_voices_a_little_out_of_step(heard):
    assert heard["chorus"][: len(heard["person"])] == heard["person"]
    assert len({blip["t"] for blip in heard["chorus"]}) == 2 * len(heard["person"])


def test_music_stops_for_a_long_pause_but_not_for_a_short_one_or_another_soon_after(heard):
    assert heard["music"] == pytest.approx([0.32, 0, 0.32, 0])
