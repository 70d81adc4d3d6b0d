from itertools import cycle

import pytest

from stage_server.log.events import Seat
from stage_server.play.folder import read_play_folder
from tests.support.rehearsal import Rehearsal, pyramus
from tests.support.showcase import showcase
from tests.web.phones import PROBES, SIDEWAYS, UPRIGHT, assert_fits

NOW = "() => theater.playhead.t"
PLAYING = "() => theater.playhead.playing"


@pytest.fixture(scope="module")
def desk(replay):
    stage = Rehearsal(players=dict.fromkeys(pyramus().roles, "understudy")).play_until()
    return replay(stage, size=(1280, 720), permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture(scope="module")
def phone(replay):
    return replay(showcase(), size=(390, 844), has_touch=True, is_mobile=True, reduced_motion="reduce")


def press(viewer, *keys):
    for key in keys:
        viewer.page.keyboard.press(key)
    viewer("() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))")


def pause_when_said(viewer, words):
    last = viewer("(words) => theater.timeline.lines.find(({ line }) => line.includes(words)).pages.at(-1)", words)
    viewer.pause_at(last["t"] + last["dur"] - 0.05)


def test_the_picture_runs_with_autoplay_blocked_and_a_key_brings_the_sound_in(desk):
    desk("""() => {
      globalThis.started = 0;
      const start = AudioBufferSourceNode.prototype.start;
      AudioBufferSourceNode.prototype.start = function (...when) { started++; start.apply(this, when); };
      theater.playhead.seek(5);
      theater.playhead.playing = true;
    }""")
    desk.until("() => theater.playhead.t > 5.5")
    press(desk, "ArrowDown")
    assert not desk("() => theater.audio.on")
    assert desk.page.locator("#offer-sound").is_visible()
    assert desk("() => started") == 0
    press(desk, "m")
    desk.until("() => started > 10")
    assert not desk.page.locator("#offer-sound").is_visible()
    press(desk, "m")
    assert desk.page.locator("#mute").get_attribute("aria-label") == "Turn sound on"
    press(desk, "ArrowUp")
    assert desk("() => theater.audio.on")
    press(desk, "m")


def test_the_keys_drive_the_player(desk):
    desk.pause_at(100)
    press(desk, "ArrowRight", "l", "ArrowLeft", "j", "j")
    assert desk(NOW) == 90
    press(desk, "]", "]")
    assert desk.page.locator("#scene").text_content() == "lion"
    press(desk, "[")
    assert desk.page.locator("#scene").text_content() == "wall"
    press(desk, "Home", ".", ".", ".", ",")
    assert desk.page.locator('[data-key="bubble/text"]').text_content() == "Let him approach."
    assert desk.page.locator("#caption").text_content() == "Theseus · understudy Let him approach."
    press(desk, ">", ">", "<", "ArrowDown")
    assert desk("() => theater.playhead.speed") == 1.25
    assert desk.page.locator("#volume").input_value() == "0.7"
    press(desk, "5")
    assert desk(NOW) == desk("() => theater.timeline.end / 2")
    press(desk, "End", " ")
    assert desk.page.get_by_role("button", name="Play again").is_visible()
    press(desk, " ")
    assert desk(NOW) < 5
    press(desk, "f")
    desk.until("() => document.fullscreenElement !== null")
    press(desk, "f", "<")


def test_every_control_is_reached_by_tab_and_has_a_name(desk):
    desk.pause_at(50)
    reached = set()
    for _ in range(14):
        press(desk, "Tab")
        reached.add(desk("() => document.activeElement.id"))
    controls = desk("""() => [...document.querySelectorAll("#controls :is(button, input, select)")]
      .map((control) => [control.id, control.ariaLabel ?? control.textContent])""")
    assert [name for name, label in controls if name not in reached or not label.strip()] == []
    assert desk.page.locator("#marks i").count() == 4
    desk("() => document.activeElement.blur()")


def test_space_pauses_after_a_click_and_presses_a_button_that_was_tabbed_to(desk):
    desk.pause_at(50)
    for button in ("#next", "#mute", "#reveal", "#reveal", "#mute"):
        desk.page.locator(button).click()
        state = "() => [theater.audio.on, theater.backstage.open, theater.playhead.seeks]"
        before = desk(state)
        press(desk, " ")
        assert desk(PLAYING)
        press(desk, " ")
        assert not desk(PLAYING)
        assert desk(state) == before
    desk.page.locator("#previous").click()
    press(desk, "Tab", "Tab")
    assert desk("() => document.activeElement.id") == "next"
    before = desk(NOW)
    press(desk, " ")
    assert desk(NOW) > before
    assert not desk(PLAYING)
    desk("() => document.activeElement.blur()")


def test_a_link_to_a_line_opens_at_that_line(desk):
    desk.pause_at(desk("() => theater.timeline.lines.find((line) => line.line.includes('silliest')).t + 1"))
    press(desk, "c")
    link = desk("() => navigator.clipboard.readText()")
    assert f"/?take={desk('() => theater.timeline.info.take')}#line=" in link
    assert desk.page.url == link
    desk.page.add_init_script("""new MutationObserver(() => {
      if (document.body?.classList.contains("ready")) globalThis.opening ??= document.getElementById("caption").textContent;
    }).observe(document, { subtree: true, attributeFilter: ["class"] });""")
    desk.page.reload()
    desk.until("() => 'opening' in globalThis")
    assert "the silliest stuff" in desk("() => opening")


def test_the_controls_hide_themselves_only_while_it_plays(desk):
    desk.page.mouse.move(600, 400)
    desk("() => { theater.playhead.playing = true; }")
    desk.until("() => getComputedStyle(document.getElementById('controls')).opacity === '0'")
    desk.pause_at(10)
    desk.until("() => getComputedStyle(document.getElementById('controls')).opacity === '1'")


def test_a_phone_shows_the_stage_every_control_and_the_line_in_readable_type(phone):
    phone.pause_at(phone("() => theater.timeline.lines.find((line) => line.tool === 'narrate').t + 1"))
    for view in ("stage", "backstage"):
        assert phone("() => document.documentElement.scrollWidth") == 390
        assert phone.page.locator("#frame").bounding_box()["width"] == 390
        for control in phone.page.locator("#controls :is(button, select, #scrub)").all():
            box = control.bounding_box()
            assert 0 <= box["x"] <= 390 - box["width"]
            assert min(box["width"], box["height"]) >= 40
        assert phone.page.locator("#log").is_visible() == (view == "backstage")
        phone.page.locator("#reveal").tap()
    assert phone.page.locator("#caption span").text_content() == "Update: still a wall."
    assert phone.page.locator("#frame").bounding_box()["height"] > 390 * 16 / 9
    phone.until("""() => document.querySelector('[data-key="bubble/text"]').getBoundingClientRect().height >= 24""")


def test_on_a_phone_or_tablet_the_scrub_bar_is_long_and_no_control_covers_words(phone):
    phone.page.locator("#leave").wait_for()
    larger = [(800, 600), (1024, 768)]
    assert_fits(phone, [*SIDEWAYS, *UPRIGHT, *larger], "leave", "read", "reveal", "offer-sound")


def test_with_reduced_motion_nobody_wobbles_and_the_roar_shakes_nothing(phone):
    def transforms(t, key):
        phone.pause_at(t)
        return [transform for name, transform, *_ in phone.painted() if name.startswith(key)][:3]

    roar = phone("() => theater.timeline.track('body', 'bottom').find((clip) => clip.kind === 'roar').t")
    for key in ("boards", "thisbe"):
        assert transforms(roar + 0.9, key) == transforms(roar + 1.33, key) != []


def test_backstage_follows_the_playhead(phone):
    page = phone.page
    page.locator("#reveal").tap()
    pause_when_said(phone, "<img")
    assert page.locator("#bill").inner_text() == "3 model calls · $0.25"
    assert page.locator("#prompter").inner_text() == "Prompter: first words"
    assert page.locator("#seats tr", has_text="snug").locator("td").all_inner_texts()[:2] == ["Snug 1", "retrying"]
    assert page.locator("#log .current .line").inner_text().startswith("<img src=x")
    assert "not in the script" in page.locator("#written").inner_text()
    page.locator("#log li", has_text="Roar").last.tap()
    phone.until("() => document.querySelector('#said').textContent.startsWith('Roar')")
    phone.pause_at(1)
    assert page.locator("#bill").inner_text() == "0 model calls · $0.00"
    assert phone("() => globalThis.hacked") is None


def test_backstage_sets_the_script_beside_what_was_said(desk):
    pause_when_said(desk, "Limander")
    press(desk, "b")
    assert desk.page.locator("#said-title").inner_text() == "What Pyramus said"
    assert "like Limander" in desk.page.locator("#written").inner_text()
    assert desk.page.locator("#said").inner_text() == desk.page.locator("#written").inner_text()
    assert desk.page.locator("#said mark").count() == 0
    assert desk.page.locator("#frame").bounding_box()["width"] < 800


def test_backstage_names_each_speaker_when_one_seat_has_several(desk):
    desk("() => theater.backstage.open = true")
    pause_when_said(desk, "Let him approach")
    assert desk.page.locator("#said-title").inner_text() == "What was said"
    lines = ["Philostrate So please your grace, the Prologue is address'd.", "Theseus Let him approach."]
    for card in ("#written", "#said"):
        assert desk.page.locator(f"{card} p").all_inner_texts() == lines
        assert desk.page.locator(f"{card} .current").inner_text() == "Let him approach."


def test_backstage_shows_no_words_before_their_bubble(replay, tmp_path):
    speech = " ".join(f"Sentence {number} goes on for about as long as a row." for number in range(9)) + " Custard!"
    (tmp_path / "script.fountain").write_text(f"ANN\n{speech}\n")
    stage = Rehearsal(read_play_folder(tmp_path).play).raise_curtain()
    stage.call("ann", "say", text=speech)
    viewer = replay(stage, size=(480, 270))
    viewer("() => theater.backstage.open = true")
    first, *_, last = viewer("() => theater.timeline.lines[0].pages")
    for t, said, unsaid in [
        (last["t"] + last["dur"] - 0.05, "Custard", "…"),
        (last["t"] + last["times"][-9], "Sentence 5", "Custard"),
        (first["t"] + first["dur"] - 0.05, "Sentence 1", "Sentence 5"),
        (first["t"] + 0.1, "…", "Sentence"),
    ]:
        viewer.pause_at(t)
        for panel in ("#written", "#said", "#log .current"):
            shown = viewer.page.locator(panel).text_content()
            assert (said in shown, unsaid in shown) == (True, False), (panel, t, shown)


def test_v_switches_the_camera_between_following_the_play_and_staying_back(desk):
    zoom = "() => theater.frame()[0].matrix[0]"
    desk.pause_at(desk("() => theater.timeline.track('shot').find(({ kind }) => kind === 'close').t + 0.5"))
    assert desk(zoom) > 1.8
    press(desk, "v")
    assert desk(zoom) == 1
    desk.until("() => camera.ariaPressed === 'false'")
    desk.page.locator("#camera").click()
    assert desk(zoom) > 1.8


def test_the_cards_scroll_to_the_current_words_whatever_was_shown_before(desk):
    desk("() => theater.backstage.open = true")
    probes = desk.page.evaluate_handle(PROBES)
    forwards, backwards = (probes.evaluate("(probes, way) => probes.cardScrolls(way)", way) for way in (False, True))
    assert forwards["hidden"] == []
    assert forwards == backwards
    assert all(max(card) > 50 for card in zip(*forwards["scrolls"].values(), strict=True))


def test_the_log_follows_the_play_until_it_is_scrolled_back_and_offers_a_way_to_return(desk):
    page = desk.page
    at_end = "() => log.scrollHeight - log.scrollTop - log.clientHeight < 2"
    desk("() => theater.backstage.open = true")
    desk.pause_at(desk("() => theater.timeline.end - 60"))
    assert desk(at_end)
    assert not page.locator("#follow").is_visible()

    page.locator("#log").hover()
    page.mouse.wheel(0, -200)
    page.locator("#follow").wait_for()
    desk.until("() => (log.scrollTop = 0, log.querySelector('.id').textContent === '1')")
    rows = page.locator("#log li").count()
    desk.pause_at(desk(NOW) + 30)
    assert page.locator("#log li").count() > rows
    assert desk("() => log.scrollTop") == 0

    page.locator("#follow").click()
    desk.pause_at(desk(NOW) + 20)
    assert desk(at_end)
    assert not page.locator("#follow").is_visible()


def test_backstage_marks_an_ad_lib_whole_and_leaves_a_misquoted_line_alone(replay, tmp_path):
    (tmp_path / "script.fountain").write_text("ANN\nWho is that at the door so late?\n")
    stage = Rehearsal(read_play_folder(tmp_path).play).raise_curtain()
    stage.call("ann", "say", text="Who is this at the door so late?\nSo <b>that</b> is who!")
    viewer = replay(stage, size=(480, 270))
    viewer("() => theater.backstage.open = true")
    viewer.pause_at(viewer("() => theater.timeline.end"))
    assert viewer.page.locator("#said").inner_text() == "Who is this at the door so late? / So <b>that</b> is who!"
    assert viewer.page.locator("#said mark").all_inner_texts() == ["So <b>that</b> is who!"]


@pytest.mark.parametrize(
    ("labels", "billed"), [(["Ada", "Ada"], "guests in open seats (Ada)"), (["Ada", None], "guests")]
)
def test_the_placard_names_the_guests_only_if_all_have_one_label(replay, tmp_path, labels, billed):
    (tmp_path / "script.fountain").write_text("ANN\nWho?\n\nBOB\nMe.\n")
    stage = Rehearsal(read_play_folder(tmp_path).play)
    stage.write(*(Seat(role=role, player="guest", model=label) for role, label in zip(stage.play.roles, cycle(labels))))
    viewer = replay(stage, size=(320, 180))
    assert viewer.page.locator('[data-key="placard/words/2"]').text_content() == f"played by {billed}"
