from itertools import combinations

import pytest

from tests.support.rehearsal import Rehearsal, pyramus

MODULES = """const [{ mixdown, soundsBetween, samplesOf }, { speech, phoneOf }, { SAMPLE_RATE }, { EFFECTS }] = await Promise.all(
  ["soundtrack", "voices", "synth", "effects"].map((name) => import(`theater/sound/${name}.js`)));
const { timeline } = theater;
const line = (role, puppet, text, emotion = "neutral") => speech(timeline.play,
  { t: 0, kind: "say", role, puppet, emotion, rows: [[...text]], times: [...text].map((_, i) => i / 27) });"""


@pytest.fixture(scope="module")
def listen(replay):
    viewer = replay(Rehearsal(players=dict.fromkeys(pyramus().roles, "understudy")).play_until(), drawn=False)
    return lambda body: viewer(f"async () => {{ {MODULES} {body} }}")


def test_the_whole_play_never_clips_and_no_sound_starts_or_stops_with_a_click(listen):
    peak, edge, sounds = listen("""
      const peak = mixdown(timeline, 0, timeline.end).reduce((most, sample) => Math.max(most, Math.abs(sample)));
      const all = soundsBetween(timeline, 0, timeline.end).map(samplesOf).concat(Object.values(EFFECTS).map((make) => make()));
      const edge = Math.max(...[...new Set(all)].flatMap((s) => [s[0], s[1], s.at(-2), s.at(-1)]).map(Math.abs));
      return [peak, edge, all.length];""")
    assert sounds > 5000
    assert 0.4 < peak < 0.95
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
