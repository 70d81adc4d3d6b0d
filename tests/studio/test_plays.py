"""The studio's routes for plays: their guards, their limits, and what they leave on the disk."""

import asyncio
import codecs
import io
import shutil
import threading
import tomllib
from contextlib import contextmanager

import pytest
from PIL import Image, ImageDraw

from stage_server.app.studio.plays import writing as writing_jobs
from stage_server.app.studio.plays.bin import PlayBin
from stage_server.app.studio.plays.files import read_file, save_file
from stage_server.app.studio.plays.settings import SettingsText
from stage_server.app.studio.plays.starting import claiming_folder, folder_name
from stage_server.app.studio.plays.titles import scene_titles
from stage_server.app.studio.studio import Studio, StudioOptions
from stage_server.bundled import CAST
from stage_server.errors import InputError
from stage_server.play.folder import read_play_folder
from tests.conftest import DUO
from tests.support.theater import GOLDEN
from tests.support.writing import writing


def picture(colour):
    image, file = Image.new("RGBA", (200, 300)), io.BytesIO()
    ImageDraw.Draw(image).ellipse((20, 20, 180, 280), colour)
    image.save(file, "PNG")
    return file.getvalue()


class Plays:
    def __init__(self, running):
        self.http = running.http
        self._views = {}
        """As on a page, each play's view is the one that came with the latest change to it."""

    def get(self, route, name, **query):
        return self.http.get(f"studio/plays/{route}", params={"name": name, **query})

    def view(self, name):
        return self.get("view", name).json()

    def upload(self, route, content, **query):
        return self._keep_view(query, self.http.post(f"studio/plays/{route}", params=query, content=content))

    def post(self, route, **body):
        return self._keep_view(body, self.http.post(f"studio/plays/{route}", json=body))

    def _keep_view(self, request, response):
        if view := response.json().get("view"):
            self._views[request["name"]] = view
        return response

    def thing(self, name, section, which):
        if name not in self._views:
            self._views[name] = self.view(name)
        digest = self._views[name]["staging"]["digests"][section][which]
        return {"name": name, "section": section, "id": which, "digest": digest}


@pytest.fixture
def plays(studio):
    return Plays(studio())


def test_imports_get_free_folders_and_a_guessed_encoding_is_asked_about(plays, tmp_path):
    names = [
        plays.upload("import", DUO, file="a.txt", title=title).json()["name"] for title in ("../Pyramus!", "Pyramus")
    ]
    assert names == ["pyramus-2", "pyramus-3"]
    assert plays.view("pyramus-2")["staging"]["play"]["title"] == "../Pyramus!"
    french = DUO.replace("my cup", "mon café crème, très âcre").encode("cp1252")
    asked = plays.upload("import", french, file="a.txt").json()
    assert "café" in asked["question"] and not (tmp_path / "duo").exists()
    assert plays.upload("import", french, file="a.txt", encoding=asked["encoding"]).json() == {"name": "duo"}
    assert "does not look like a script" in plays.upload("import", "Hello.", file="a.txt").json()["fault"]
    assert "key" in plays.post("write", idea="A sock").json()["fault"]
    assert sorted(each.parent.name for each in tmp_path.glob("*/play.toml")) == ["duo", *names]


def test_a_page_reaches_only_the_text_of_its_own_plays(plays, duo, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (outside / "ann.md").write_text("private")
    ann = plays.thing("duo", "puppets", "ann")
    for link in ("art", "souls"):
        (duo / link).symlink_to(outside)
    refused = [
        plays.get("file", "duo", file="souls/ann.md"),
        plays.get("file", "duo", file="../outside/ann.md"),
        plays.get("view", "../duo"),
        plays.upload("save", "x", name="duo", file="souls/bob.md", digest=""),
        plays.upload("use-picture", picture("red"), file="a.png", **ann),
        plays.upload("save", "x", name="pyramus", file="souls/nobody.md", digest=""),
        plays.post("look", look=["cat"], **plays.thing("spaceship", "puppets", "fridge")),
    ]
    assert [each.status_code for each in refused] == [400] * len(refused)
    assert [each.name for each in outside.iterdir()] == ["ann.md"]
    assert "links to a file outside" in plays.view("duo")["faults"][0]["message"]
    assert plays.upload("save", "x" * 2_200_000, name="duo", file="play.toml", digest="").status_code == 413
    assert plays.http.get("studio/plays", headers={"Authorization": ""}).status_code == 401


def test_pictures_are_checked_and_kept_and_looks_keep_the_comments(plays, tmp_path):
    name = plays.post("copy", name="pyramus").json()["name"]
    folder = tmp_path / name

    def drop(section, data, file="Photo.PNG"):
        return plays.upload("use-picture", data, file=file, **plays.thing(name, section, "wall")).json()

    stale = plays.thing(name, "puppets", "wall")
    assert "really a PDF" in drop("puppets", b"%PDF-1.4")["fault"]
    drop("puppets", picture("red"))
    answer = drop("puppets", picture("blue"))
    assert (folder / answer["result"][0]).read_bytes() == picture("red")
    play = answer["view"]["staging"]["play"]
    assert play["props"]["wall"]["art"] == "stock:stone-wall"
    assert plays.get("picture", name, file=play["puppets"]["wall"]["art"]).content == picture("blue")
    assert plays.post("look", look=["cat"], **stale).status_code == 409

    svg = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><script>alert(1)</script><circle r="5"/></svg>'
    art = drop("props", svg, "wall.svg")["view"]["staging"]["play"]["props"]["wall"]["art"]
    assert "sandbox" in plays.get("picture", name, file=art).headers["Content-Security-Policy"]

    plays.post("stock", stock=None, **plays.thing(name, "puppets", "wall"))
    view = plays.post("look", look=["rock"], size=0.8, **plays.thing(name, "puppets", "wall")).json()["view"]
    wall = view["staging"]["play"]["puppets"]["wall"]
    assert (wall["art"], wall["look"], wall["size"], wall["pitch"]) == (None, ["rock"], 0.8, 0.85)
    assert view["faults"] == view["staging"]["warnings"] == []
    before, after = ((each / "play.toml").read_text().splitlines() for each in (CAST / "pyramus", folder))
    assert [old.split()[0] for old, new in zip(before, after, strict=True) if old != new] == ["wall", "wall"]


@pytest.mark.parametrize(
    ("mark", "encoding"), [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_BE, "utf-16-be")]
)
def test_a_save_keeps_the_encoding_and_the_line_endings(duo, mark, encoding):
    script = duo / "script.fountain"
    script.write_bytes(mark + DUO.replace("\n", "\r\n").encode(encoding))
    opened = read_file(duo, script.name)
    assert (opened.text, opened.caution) == (DUO, "")
    save_file(duo, script.name, f"{DUO}é\n", opened.digest)
    assert script.read_bytes() == mark + f"{DUO}é\n".replace("\n", "\r\n").encode(encoding)


def test_a_file_in_an_old_encoding_is_converted_with_a_caution_and_kept(duo):
    text = DUO.replace("my cup", "mon café crème, très âcre")
    (duo / "script.fountain").write_bytes(text.encode("cp1252"))
    opened = read_file(duo, "script.fountain")
    assert opened.text == text and "not UTF-8" in opened.caution
    save_file(duo, "script.fountain", opened.text, opened.digest)
    assert (duo / "script.fountain").read_text() == text
    assert (duo / "replaced" / "script.fountain").read_bytes() == text.encode("cp1252")


@pytest.mark.parametrize(
    "toml",
    [
        "",
        "[puppets]\nbob = { pitch = 2 } # mine\n\n# [casts.production]\n",
        "[puppets]\nann = { art = 'a.png', poses = { say = 'b.png' } } # mine\n",
        "[puppets.ann]\nart = 'a.png' # his\npitch = 2 # mine\n[props]\n[puppets.bob]\n",
        "[puppets.bob]\nlook = [\n  'cat', # mine\n\n]\n",
        "puppets = { bob = { pitch = 2 } } # mine\n",
        "[puppets]\nann.art = 'a.png'\nann.pitch = 2 # mine\n",
    ],
)
def test_a_look_can_be_set_however_the_settings_are_laid_out(toml):
    settings, expected = SettingsText(toml), tomllib.loads(toml)
    settings.update("puppets", "ann", look=["cat"], art=None)
    ann = expected.setdefault("puppets", {}).setdefault("ann", {})
    ann.pop("art", None)
    ann["look"] = ["cat"]
    assert tomllib.loads(settings.text) == expected
    assert settings.text.count("# mine") == toml.count("# mine")


def test_any_title_makes_a_name():
    titles = ["Ann's  Café: Part 2!", "🎭", "नमस्ते दुनिया", "word " * 30, "x" * 300]
    names = ["anns-café-part-2", "play", "नमस्ते-दुनिया", "-".join(["word"] * 8), "x" * 40]
    assert [folder_name(title) for title in titles] == names


def test_a_renamed_speaker_can_be_seated_and_the_old_part_removed(plays, tmp_path):
    plays.upload("import", DUO, file="duo.fountain")
    opened = plays.get("file", "duo", file="script.fountain").json()
    save = {"name": "duo", "file": "script.fountain", "digest": opened["digest"]}
    assert plays.post("remove-part", **plays.thing("duo", "puppets", "bob")).status_code == 400
    plays.upload("save", opened["text"].replace("BOB", "ROBERT"), **save)
    assert plays.upload("save", opened["text"], **save).status_code == 409
    assert "Robert" in plays.get("file", "duo", file="souls/robert.md").json()["text"]
    plays.post("seat", **plays.thing("duo", "puppets", "robert"))
    view = plays.post("remove-part", **plays.thing("duo", "puppets", "bob")).json()["view"]
    assert (list(view["staging"]["play"]["roles"]), view["faults"]) == (["ann", "robert"], [])
    assert "[roles.bob]" in (tmp_path / "duo" / "replaced" / "play.toml").read_text()


def test_a_play_is_renamed_deleted_and_put_back_with_nothing_lost(plays, duo, tmp_path):
    (duo / "play.toml").write_text("# mine\n[puppets]\nann = { pitch = 2 }\n")
    renamed = plays.post("title", name="duo", title=' The "Cup" ', was="Duo").json()["view"]
    assert (renamed["staging"]["play"]["title"], renamed["faults"]) == ('The "Cup"', [])
    assert plays.post("title", name="duo", title="From another tab", was="Duo").status_code == 409
    assert plays.post("title", name="duo", title=" ", was='The "Cup"').status_code == 400
    assert plays.post("title", name="pyramus", title="Mine", was="Pyramus and Thisbe").status_code == 400
    assert plays.post("delete", name="pyramus").status_code == 400
    files = {file.name: file.read_text() for file in duo.iterdir()}
    assert "# mine" in files["play.toml"]

    entry = plays.post("delete", name="duo").json()["entry"]
    listing = plays.http.get("studio/plays").json()
    assert [each for each in listing["plays"] if not each["bundled"]] == []
    assert listing["deleted"] == [{"entry": entry, "name": "duo", "title": 'The "Cup"'}]
    assert plays.upload("import", DUO, file="duo.fountain").json() == {"name": "duo"}
    assert plays.post("put-back", entry=entry).json() == {"name": "duo-2"}
    assert {file.name: file.read_text() for file in (tmp_path / "duo-2").iterdir()} == files
    assert [plays.post("put-back", entry=each).status_code for each in (entry, "..")] == [400, 400]
    assert plays.upload("import", DUO, file="a.txt", title="Deleted plays").json() == {"name": "deleted-plays-2"}


def test_the_bin_takes_a_link_itself_and_never_the_takes_or_a_place_elsewhere(duo, tmp_path):
    (shelf := tmp_path / "shelf").mkdir()
    (link := shelf / "linked").symlink_to("../duo")
    deleted = PlayBin(shelf, tmp_path / "logs")
    assert deleted.put_back(deleted.add(link)) == "linked"
    assert link.is_symlink() and link.samefile(duo)
    with pytest.raises(InputError, match="keeps its takes inside"):
        PlayBin(tmp_path, duo / "logs").add(duo)
    deleted.folder.symlink_to(tmp_path)
    with pytest.raises(InputError, match="is a link or a play"):
        deleted.add(link)


def test_the_bin_as_it_is_stored_is_still_read(tmp_path):
    entry = "20260504-093000000000"
    shutil.copytree(GOLDEN / "play-1", tmp_path / "deleted-plays" / entry / "old")
    deleted = PlayBin(tmp_path, tmp_path / "logs")
    assert [(each["entry"], each["name"]) for each in deleted.listing()] == [(entry, "old")]
    assert deleted.put_back(entry) == "old"
    assert (tmp_path / "old" / "play.toml").read_bytes() == (GOLDEN / "play-1" / "play.toml").read_bytes()


def test_scenes_are_called_by_their_headings(duo):
    headings = ["INT. BAKERY - NIGHT", "INT./EXT. ANN'S CAR", "EXT. BAKERY - NIGHT", ".ACT II", ".The iPhone rings"]
    (duo / "script.fountain").write_text("".join(f"{each}\n\nANN\nHello.\n\n" for each in ["", *headings]))
    titles = ["Opening", "Bakery, Night", "Ann's Car", "Bakery, Night (2)", "Act II", "The iPhone rings"]
    assert list(scene_titles(read_play_folder(duo)).values()) == titles


def test_a_model_stages_a_script(studio, stand_in, hermes, tmp_path):
    stand_in.decide = writing({"parts": [{"name": "Ann", "look": ["owl"], "soul": "You are tired."}]})
    running = studio(env=stand_in.environment())
    started = Plays(running).upload("import", DUO, file="a.txt", title="The Cup", staged=True)
    job = running.ended(started.json()["job"])
    assert (job["state"], job["details"]["name"]) == ("done", "the-cup")
    play = Plays(running).view("the-cup")["staging"]["play"]
    assert (play["title"], play["puppets"]["ann"]["look"]) == ("The Cup", ["owl"])
    assert "You are tired." in (tmp_path / "the-cup" / "souls" / "ann.md").read_text()


def test_a_folder_is_claimed_and_given_up_off_the_event_loop(tmp_path, monkeypatch):
    threads = []

    @contextmanager
    def claiming(*arguments):
        threads.append(threading.current_thread())
        try:
            with claiming_folder(*arguments) as folder:
                yield folder
        finally:
            threads.append(threading.current_thread())

    async def write():
        studio = Studio(StudioOptions(plays=tmp_path, logs=tmp_path / "logs"))
        job = await writing_jobs.start_writing(studio, writing_jobs.WritingRequest(idea=" "))
        await studio.jobs.finish()
        return job

    monkeypatch.setattr(writing_jobs, "claiming_folder", claiming)
    monkeypatch.setattr(writing_jobs, "can_be_used", lambda _: True)
    assert "say what the play is about" in asyncio.run(write()).fault
    assert len(threads) == 2 and threading.main_thread() not in threads
    assert list(tmp_path.iterdir()) == []
