"""Write a new play's folder round a script."""

import json
import re
import tempfile
from collections import Counter
from pathlib import Path

from stage_server.bundled import CAST
from stage_server.errors import InputError
from stage_server.play.folder import SCRIPT, PlayFolder, read_play_folder
from stage_server.play.model import Play
from stage_server.template import render
from stage_server.text import one_line, read_text, shorten

STARTER = CAST / "starter"


def write_folder(folder: Path, fountain: str, source: Path) -> PlayFolder:
    """All of its files, or none. `source` is where the script came from, for messages."""
    with tempfile.TemporaryDirectory(prefix="theater-") as scratch:
        (trial := Path(scratch, folder.resolve().name or "play")).mkdir()
        (trial / SCRIPT).write_text(fountain, "utf-8")
        try:
            play = (play_folder := read_play_folder(trial)).play
        except InputError as error:
            raise InputError(str(error).replace(str(trial / SCRIPT), str(source))) from error
    files = {SCRIPT: fountain, "play.toml": _manifest(play)} | {
        f"souls/{role}.md": _soul(play, role) for role in play.roles
    }
    if source.resolve() == (folder / SCRIPT).resolve() and read_text(source).strip() == fountain.strip():
        del files[SCRIPT]
    if taken := [name for name in files if (folder / name).exists() or (folder / name).is_symlink()]:
        raise InputError(f"{folder / taken[0]} exists, and nothing is written over. Choose another folder.")
    written: list[Path] = []
    try:
        for name in ("souls", "art"):
            (folder / name).mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            with (folder / name).open("x", encoding="utf-8") as file:
                written.append(folder / name)
                file.write(text)
    except OSError as error:
        for path in written:
            path.unlink()
        raise InputError(f"{folder}: the play cannot be written here: {error.strerror}.") from error
    return play_folder


def _render(name: str, values: dict[str, object]) -> str:
    return render(read_text(STARTER / name), values)


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _quoted(name)


def _manifest(play: Play) -> str:
    roles = [
        {"key": _key(name), "puppets": _quoted(role.puppets), "wakes": _quoted(role.wakes_on or ["named"])}
        for name, role in play.roles.items()
    ]
    puppets = [
        {"key": _key(name), "name": _quoted(puppet.name), "look": _quoted(puppet.look)}
        for name, puppet in play.puppets.items()
    ]
    scenes = [{"key": _key(scene.name), "backdrop": scene.backdrop} for scene in play.scenes]
    first = next(iter(play.puppets))
    values = {"title": _quoted(play.title), "roles": roles, "puppets": puppets, "scenes": scenes, "first": first}
    return _render("play.toml.mustache", {**values, "scene": play.scenes[0].name})


def _soul(play: Play, role: str) -> str:
    """It is made of the role's own lines and company, and is meant to be written over."""
    lines = [line for beat in play.beats for step in beat.steps if step.role == role for line in step.text.split("\n")]
    whole = [line for line in lines if 25 < len(line) < 120 and line[0].isupper() and line[-1] in ".!?"] or lines
    voice = [shorten(one_line(line), 120) for line in whole[:: -(-len(whole) // 3) or 1] if line]
    beside = Counter(
        other.steps[-1].puppet
        for beat, other in zip(play.beats, play.beats[1:], strict=False)
        if beat.roles == [role] and other.kind == "speech" and role not in other.roles
    )
    first, *others = (one_line(play.puppets[puppet].name) for puppet in play.roles[role].puppets)
    partner = one_line(play.puppets[beside.most_common(1)[0][0]].name) if beside else "the audience"
    values = {"name": first, "title": one_line(play.title), "others": ", ".join(others), "partner": partner}
    return _render("soul.mustache", {**values, "voice": [{"line": line} for line in voice]})
