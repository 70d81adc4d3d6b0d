from itertools import combinations, pairwise
from statistics import median

import pytest

from stage_server.log.verbs import REACTIONS
from stage_server.play.folder import read_play_folder
from tests.support.command import run
from tests.support.rehearsal import Rehearsal, pyramus
from tests.support.tones import write_tone

MODULES = """const { mixdown, soundsBetween, samplesOf, speech, phoneOf, limit, EFFECTS, reaction, notesBetween,
  scoreOf, soundOf, compose } = Object.assign({}, ...await Promise.all(
  ["mix", "soundtrack", "samples", "voices", "synth", "effects", "audience", "score", "instruments", "tunes"]
    .map((name) => import(`theater/sound/${name}.js`))));
const decibels = (samples) => 10 * Math.log10(samples.reduce((sum, sample) => sum + sample ** 2, 0) / samples.length);
const { SAMPLE_RATE } = await import("theater/shared.js");
const { timeline } = theater;
const line = (role, puppet, text, emotion = "neutral") => speech(timeline.play,
  { t: 0, kind: "say", role, puppet, emotion, chorus: [], rows: [[...text]], times: [...text].map((_, i) => i / 27) });"""

TAP = """globalThis.started = 0;
const [start, connect] = [AudioBufferSourceNode.prototype.start, AudioNode.prototype.connect];
AudioBufferSourceNode.prototype.start = function (...when) { started++; start.apply(this, when); };
AudioNode.prototype.connect = function (to) {
  if (to instanceof AudioDestinationNode) {
    const ear = connect.call(this, new AnalyserNode(this.context));
    globalThis.loudest = () => {
      const levels = new Float32Array(ear.frequencyBinCount);
      ear.getFloatFrequencyData(levels);
      const most = Math.max(...levels);
      return [levels.indexOf(most) * ear.context.sampleRate / ear.fftSize, most];
    };
  }
  return connect.call(this, to);
};"""


def tap(page):
    """Have a page count the sounds that it starts, and tell the hertz and decibels of the loudest pitch that it plays."""
    page.add_init_script(f"{{ {TAP} }}")


@pytest.fixture(scope="module")
def listen(replay):
    viewer = replay(Rehearsal(players=dict.fromkeys(pyramus().roles, "understudy")).play_until(), drawn=False)
    return lambda body: viewer(f"async () => {{ {MODULES} {body} }}")


def test_there_is_no_dead_silence_and_without_the_band_there_is_still_the_room(listen):
    with_band, without = listen("""
      return [true, false].map((band) => {
        const mixed = mixdown(timeline, 0, 90, { band });
        return Array.from({ length: 900 }, (_, i) => decibels(mixed.subarray(i * 4800, (i + 1) * 4800)));
      });""")
    assert min(without) > -55
    assert sum(level < -47 for level in with_band) < 45 < 150 < sum(level < -47 for level in without)


def test_the_band_gives_way_to_speech_and_comes_back(listen):
    voices, under_speech, alone = listen("""
      const words = timeline.track("words").find(({ t, times }) => t > 20 && times.at(-1) > 2);
      const [from, to] = [words.t + 0.1, words.t + words.times.at(-1)];
      const [all, voices] = [true, false].map((band) => mixdown(timeline, from, to, { band }));
      return [decibels(voices), decibels(all.map((sample, i) => sample - voices[i])), decibels(mixdown(timeline, 0, 2))];""")
    assert under_speech < voices - 12
    assert under_speech < alone - 8


@pytest.mark.parametrize("track", ["silence", "pause"])
def test_the_band_stops_where_silence_is_the_joke(listen, track):
    assert listen(f"""
      const hushed = new timeline.constructor(timeline.info);
      hushed.addClips([{{ track: "{track}", t: 5, dur: 2, roles: [] }}]);
      return [4, 5.5, 8].map((t) => decibels(mixdown(hushed, t, t + 1)) > -45);""") == [True, False, True]


def test_each_scene_has_a_tune_of_its_own_and_the_band_mourns_and_dances(listen):
    sections, tunes = listen("""
      const tunes = timeline.play.scenes.map(({ name }) => JSON.stringify(compose(name)));
      return [scoreOf(timeline), tunes];""")
    kinds = [section["kind"] for section in sections]
    assert {each["name"] for each in sections if each["kind"] == "scene"} == set(pyramus().scene_named)
    assert len(set(tunes)) == len(tunes)
    assert (kinds[:2], kinds.count("jig"), kinds[-1]) == (["title", "fanfare"], 1, "flourish")
    assert sections[kinds.index("rest") + 1]["mood"] == "sad"


def test_every_tune_fills_its_bars_starts_each_on_its_chord_moves_mostly_by_step_and_ends_at_home(listen):
    for tune in listen("return Array.from({ length: 200 }, (_, i) => compose(`scene ${i}`, i % 3));"):
        for bar in tune["bars"]:
            assert sum(note["steps"] for note in bar["melody"]) == tune["metre"]["steps"]
            assert (bar["melody"][0]["degree"] - bar["chord"]) % 7 in (0, 2, 4)
        degrees = [note["degree"] for bar in tune["bars"] for note in bar["melody"]]
        leaps = [abs(one - other) for one, other in pairwise(degrees)]
        assert median(leaps) <= 2
        assert max(leaps) <= 9
        assert degrees[-1] % 7 == 0


def test_each_instrument_is_in_tune(listen):
    best = listen("""
      return ["pipe", "whistle", "fiddle", "trumpet", "lute", "bass"].map((instrument) => {
        const samples = samplesOf(soundOf({ t: 0, instrument, pitch: 69, seconds: 0.3, gain: 1 }));
        const strength = (hertz) => Math.hypot(...[Math.sin, Math.cos].map((wave) =>
          samples.reduce((sum, sample, i) => sum + sample * wave(2 * Math.PI * hertz * i / SAMPLE_RATE), 0)));
        return [220, 432, 436, 440, 444, 448, 880].sort((a, b) => strength(b) - strength(a))[0];
      });""")
    assert best == [440] * 6


def test_nothing_that_comes_later_changes_the_music_that_has_been_heard(listen):
    assert listen("""
      const { Timeline } = await import("theater/timeline.js");
      const tracks = [...["scene", "card", "curtain", "words"].map((kind) => timeline.track(kind)),
        ...Object.keys(timeline.play.roles).map((role) => timeline.track("body", role))];
      return Array.from({ length: 40 }, (_, i) => timeline.end * (i + 1) / 40).every((now) => {
        const sofar = new Timeline(timeline.info);
        for (const clips of tracks) sofar.addClips(clips.filter(({ t }) => t < now));
        const [early, late] = [sofar, timeline].map((each) => notesBetween(each, now - 15, now));
        return early.length > 0 && JSON.stringify(early) === JSON.stringify(late);
      });""")


def test_every_reaction_is_heard_for_its_time_and_no_two_are_alike(listen):
    heard = listen(f"""
      return Object.fromEntries({[*REACTIONS, "titter"]}.map((kind) => {{
        const [one, other] = [10, 20].map((t) => samplesOf(reaction({{ kind, t, dur: 2 }})));
        return [kind, [decibels(one), one.length / SAMPLE_RATE, one.some((sample, i) => sample !== other[i])]];
      }}));""")
    for kind, (level, seconds, differs) in heard.items():
        assert -40 < level < -20, kind
        assert 1.5 < seconds <= 2.1, kind
        assert differs
    assert heard["titter"][0] < heard["laugh"][0] - 4


def test_the_player_s_limiter_keeps_a_sample_that_is_far_too_loud_from_clipping(listen):
    assert listen("return [0.4, 20, -20].map(limit);") == pytest.approx([0.4, 0.95, -0.95])


def test_the_band_plays_on_while_a_live_viewer_waits(take, duo, watch):
    viewer = watch(take(duo, "--open-seat", "ann").record()["url"], prepare=tap)
    viewer.page.keyboard.press("m")
    viewer.until("() => theater.playhead.waiting && started > 0")
    t, started = viewer("() => [theater.playhead.t, started]")
    viewer.until(f"() => started > {started + 15}")
    assert viewer("() => theater.playhead.t") == t
    viewer.until("() => loudest()[1] > -60")


def test_a_page_plays_the_user_s_own_music_in_place_of_the_band(watch, duo, tmp_path):
    log = Rehearsal(read_play_folder(duo).play).play_until().save(tmp_path / "take.jsonl")
    run("export", log, "-o", tmp_path / "show.html", "--music", write_tone(tmp_path / "tone.wav", 7000))
    viewer = watch((tmp_path / "show.html").as_uri(), size=(480, 270), prepare=tap, offline=True)
    viewer("() => { theater.playhead.speed = 0.001; theater.playhead.seek(1); }")
    viewer.page.keyboard.press("m")
    viewer.until("() => Math.abs(loudest()[0] - 7000) < 50")
    assert viewer("() => started") == 2, "only the room and the recording"


def test_no_sound_starts_or_stops_with_a_click(listen):
    edge, sounds = listen("""
      const all = soundsBetween(timeline, 0, timeline.end).concat(notesBetween(timeline, 0, timeline.end).map(soundOf))
        .map(samplesOf).concat(Object.values(EFFECTS).map((make) => make()));
      const edge = Math.max(...[...new Set(all)].flatMap((s) => [s[0], s[1], s.at(-2), s.at(-1)]).map(Math.abs));
      return [edge, all.length];""")
    assert sounds > 5000
    assert edge < 0.001


def test_the_play_has_its_effects(listen):
    keys = listen(
        "return soundsBetween(timeline, 0, timeline.end).map(({ key }) => key).filter((key) => key in EFFECTS);"
    )
    assert {key: keys.count(key) for key in ("curtain", "roar", "thud")} == {"curtain": 4, "roar": 2, "thud": 6}


def test_stretches_of_the_soundtrack_join_exactly(listen):
    assert listen("""
      const [whole, parts] = [mixdown(timeline, 2, 8), [...mixdown(timeline, 2, 3.3), ...mixdown(timeline, 3.3, 8)]];
      return whole.some((sample) => sample > 0.1) && whole.every((sample, i) => sample === parts[i]);""")


def test_there_is_a_blip_for_each_letter_as_it_appears(listen):
    typed, heard = listen("""
      const words = timeline.track("words")[0];
      const typed = words.rows.flat().flatMap((letter, i) => /[a-z]/i.test(letter) ? [words.t + words.times[i]] : []);
      return [typed, soundsBetween(timeline, words.t, words.t + words.dur).flatMap(({ t, hertz }) => hertz ? [t] : [])];""")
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
