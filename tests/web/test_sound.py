from itertools import combinations

import pytest

from tests.support.rehearsal import Rehearsal, pyramus

MODULES = """const [{ FILM_GAIN, mixdown, rawMix, soundsBetween, samplesOf }, { speech, phoneOf }, { limit }, { EFFECTS }] = await Promise.all(
  ["soundtrack", "voices", "synth", "effects"].map((name) => import(`theater/sound/${name}.js`)));
const { SAMPLE_RATE } = await import("theater/shared.js");
const { timeline } = theater;
const line = (role, puppet, text, emotion = "neutral") => speech(timeline.play,
  { t: 0, kind: "say", role, puppet, emotion, rows: [[...text]], times: [...text].map((_, i) => i / 27) });"""


@pytest.fixture(scope="module")
def listen(replay):
    viewer = replay(Rehearsal(players=dict.fromkeys(pyramus().roles, "understudy")).play_until(), drawn=False)
    return lambda body: viewer(f"async () => {{ {MODULES} {body} }}")


def test_the_whole_play_is_loud_enough_and_leaves_the_limiter_little_to_do(listen):
    peak, squashed = listen("""
      const raw = rawMix(timeline, 0, timeline.end);
      const peak = raw.reduce((most, sample) => Math.max(most, Math.abs(sample)));
      const audible = raw.filter((sample) => Math.abs(sample) > 0.01).map((sample) => sample * FILM_GAIN);
      return [peak * FILM_GAIN, audible.filter((sample) => limit(sample) / sample < 0.9).length / audible.length];""")
    assert 0.65 < peak < 1, "at a film's gain, the mix must stay under full scale even before the limiter"
    assert squashed < 1e-5, "hardly any samples may lose a tenth to the limiter"


def test_the_limiter_keeps_a_mix_that_is_far_too_loud_from_clipping(listen):
    peak = listen("return mixdown(timeline, 2, 8, 20).reduce((most, sample) => Math.max(most, Math.abs(sample)));")
    assert 0.9 < peak < 1


def test_no_sound_starts_or_stops_with_a_click(listen):
    edge, sounds = listen("""
      const all = soundsBetween(timeline, 0, timeline.end).map(samplesOf).concat(Object.values(EFFECTS).map((make) => make()));
      const edge = Math.max(...[...new Set(all)].flatMap((s) => [s[0], s[1], s.at(-2), s.at(-1)]).map(Math.abs));
      return [edge, all.length];""")
    assert sounds > 5000
    assert edge < 0.001


def test_the_play_has_its_effects_and_one_band_for_the_dance(listen):
    keys = listen(
        "return soundsBetween(timeline, 0, timeline.end).map(({ key }) => key).filter((key) => key in EFFECTS);"
    )
    counts = {key: keys.count(key) for key in ("fanfare", "curtain", "roar", "thud", "jig", "applause")}
    assert counts == {"fanfare": 1, "curtain": 4, "roar": 2, "thud": 6, "jig": 1, "applause": 1}


def test_stretches_of_the_soundtrack_join_exactly(listen):
    assert listen("""
      const [whole, parts] = [mixdown(timeline, 2, 8), [...mixdown(timeline, 2, 3.3), ...mixdown(timeline, 3.3, 8)]];
      return whole.some((sample) => sample > 0.1) && whole.every((sample, i) => sample === parts[i]);""")


def test_there_is_a_blip_for_each_letter_as_it_appears(listen):
    typed, heard = listen("""
      const words = timeline.track("words")[0];
      const typed = words.rows.flat().flatMap((letter, i) => /[a-z]/i.test(letter) ? [words.t + words.times[i]] : []);
      return [typed, soundsBetween(timeline, words.t, words.t + words.dur).map(({ t }) => t)];""")
    assert heard == typed != []


def test_the_nine_speakers_differ_in_pitch_and_in_timbre(listen):
    voices = listen("""
      const speakers = Object.entries(timeline.play.roles)
        .flatMap(([role, { puppets }]) => (role === "court" ? puppets : puppets.slice(0, 1)).map((puppet) => [role, puppet]));
      return speakers.map(([role, puppet]) => {
        const [blip] = line(role, puppet, "a");
        const samples = samplesOf(blip).slice(1200, 3200);
        const harmonics = [1, 2, 3, 4, 5, 6, 7, 8].map((n) => Math.hypot(...[Math.sin, Math.cos].map((wave) =>
          samples.reduce((sum, sample, i) => sum + sample * wave(2 * Math.PI * n * blip.hertz * i / SAMPLE_RATE), 0))));
        return { puppet, hertz: blip.hertz, timbre: harmonics.map((each) => each / Math.hypot(...harmonics)) };
      });""")
    assert len(voices) == 9
    for one, other in combinations(voices, 2):
        assert max(one["hertz"], other["hertz"]) / min(one["hertz"], other["hertz"]) > 1.1
        assert sum(abs(a - b) for a, b in zip(one["timbre"], other["timbre"], strict=True)) > 0.2, (one, other)


def test_vowels_outlast_consonants_questions_rise_and_emotion_moves_the_voice(listen):
    vowel, consonant, told, asked, sad, afraid = listen("""
      const last = (text, emotion) => line("bottom", "pyramus", text, emotion).at(-1).hertz;
      return [...line("bottom", "pyramus", "at").map((blip) => samplesOf(blip).length),
        last("It is a wall."), last("It is a wall?"), last("a", "sad"), last("a", "afraid")];""")
    assert vowel > consonant * 2
    assert asked > told * 1.4
    assert afraid > sad * 1.3
