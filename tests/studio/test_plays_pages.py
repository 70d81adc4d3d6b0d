"""The studio's pages for plays, in a real browser."""

from playwright.sync_api import expect

from tests.studio.test_plays import picture

PASTED = """\
ANN: Is that my cup that you are drinking from?
BOB: It was on my side of the table.
(The afternoon reconsiders its position.)
ANN: You moved the table.
BOB: Only a little.
ANN: It is in the garden.
BOB: So am I.

The kettle boils over.

ANN: Bring it in.
"""
PATIENCE = 60_000
PORTRAIT = "() => document.querySelector('.tile[aria-pressed=true] canvas:not([aria-busy])')?.toDataURL()"


def test_a_pasted_script_is_edited_and_dressed_through_a_restart(studio, watch, hermes, tmp_path):
    running = studio()
    viewer = watch(running.page("plays"), size=(1366, 657), drawn=False, until="() => document.querySelector('.start')")
    page, folder = viewer.page, tmp_path / "the-cup"
    page.get_by_role("button", name="Paste a script").click()
    page.get_by_label("The script").fill(PASTED)
    page.get_by_label("Title").fill("The Cup")
    page.get_by_role("button", name="Make the play").click()

    page.locator(".tile[aria-pressed=true] canvas").wait_for()
    viewer.until(f"() => ({PORTRAIT})()?.length > 5000")
    page.evaluate(f"() => {{ globalThis.before = ({PORTRAIT})() }}")
    page.get_by_label("Kind").select_option("owl")
    viewer.until(f"() => ![before, undefined].includes(({PORTRAIT})())")
    page.locator(".design [type=file]").set_input_files({"name": "a.png", "mimeType": "", "buffer": picture("red")})
    page.get_by_role("button", name="Back to the made puppet").click()
    page.get_by_text("replaced/ann.png").wait_for()
    assert '"owl"' in (folder / "play.toml").read_text()

    page.get_by_role("link", name="Script", exact=True).click()
    page.locator(".notes .doubts li a").first.click()
    box = page.get_by_label("script.fountain")
    expect(page.locator(".lines .here")).to_contain_text("kettle", timeout=PATIENCE)
    edited = f"{box.input_value()}\nCAROL\nI own the garden.\n"
    box.fill(edited)
    running.restart(page)
    page.reload()
    expect(box).to_have_value(edited, timeout=PATIENCE)

    script = folder / "script.fountain"
    script.write_text(theirs := f"{script.read_text()}\nBOB\nWritten elsewhere.\n")
    box.press("Control+s")
    page.get_by_role("button", name="Save mine").click()
    expect(page.locator(".lines [data-kind=fault]")).to_have_text("CAROL", timeout=PATIENCE)
    assert (script.read_text(), (folder / "replaced" / script.name).read_text()) == (edited, theirs)
    page.get_by_role("button", name="Add Carol to the cast").click()
    page.get_by_role("heading", name="No faults").wait_for()
    assert "Carol" in (folder / "souls" / "carol.md").read_text()

    (folder / "play.toml").write_text('title = "Mended"\n[roles\n')
    page.goto(running.page("play?name=the-cup"))
    expect(page.locator(".lines [data-kind=fault]")).to_have_text("[roles", timeout=PATIENCE)
    page.get_by_label("play.toml").fill('title = "Mended"\n')
    page.get_by_role("button", name="Save", exact=True).click()
    assert page.get_by_role("link", name="Record a take").get_attribute("href") == "record?play=the-cup"


def test_a_play_is_renamed_deleted_and_put_back_by_keyboard(studio, undrawn_page, duo):
    running = studio()
    page = undrawn_page(running.page("play?name=duo"))

    def press(name):
        page.get_by_role("button", name=name, exact=True).press("Enter")

    def has_focus(role, name):
        expect(page.get_by_role(role, name=name, exact=True)).to_be_focused(timeout=PATIENCE)

    press("Rename")
    page.keyboard.type("The Cup\n")
    page.get_by_role("heading", name="The Cup").wait_for()
    has_focus("button", "Rename")
    press("Delete")
    has_focus("button", "Undo")
    assert not duo.exists()
    page.keyboard.press("Enter")
    has_focus("link", "The Cup")

    page.keyboard.press("Enter")
    page.get_by_role("link", name="Script", exact=True).press("Enter")
    page.get_by_label("script.fountain").fill("Not saved.")
    page.get_by_role("link", name="Plays", exact=True).press("Enter")
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    press("Delete duo")
    has_focus("button", "Undo")
    assert asked == ["Your unsaved changes to script.fountain will be lost. Delete it?"]
    running.restart(page)
    page.reload()
    page.get_by_text("Deleted plays").press("Enter")
    press("Put back The Cup")
    has_focus("link", "The Cup")
    assert 'title = "The Cup"' in (duo / "play.toml").read_text()
