"""Change how a play's parts look, and which of them have seats."""

from pathlib import Path

from stage_server.app.studio.plays.files import save_file
from stage_server.app.studio.plays.settings import changing_settings
from stage_server.app.studio.plays.things import Thing, read_to_change
from stage_server.authoring.starter_soul import starter_souls
from stage_server.errors import InputError
from stage_server.play.look_words import Look
from stage_server.play.model import Play


def change_look(folder: Path, part: Thing, look: list[Look], size: float | None) -> None:
    """Give a part a look, and a size unless that is None."""
    read_to_change(folder, part, "puppets")
    with changing_settings(folder) as settings:
        settings.update("puppets", part.id, look=list(dict.fromkeys(look)), **({"size": size} if size else {}))


def give_seat(folder: Path, part: Thing) -> None:
    """List a new speaker under a role in play.toml, and write that role a first soul if it has none."""
    play_folder = read_to_change(folder, part, "puppets")
    play = play_folder.play
    role = play.role_of[part.id]
    with changing_settings(folder) as settings:
        settings.update("roles", role, puppets=play.roles[role].puppets)
    if role not in play_folder.souls:
        save_file(folder, f"souls/{role}.md", starter_souls(play)[role], "")


def remove_part(folder: Path, part: Thing) -> None:
    """Take a part that the script does not use out of play.toml, with its seat if that has no other. Its soul stays."""
    play = read_to_change(folder, part, "puppets").play
    if part.id in parts_in_use(play):
        raise InputError("The script still uses this part.")
    role = play.role_of[part.id]
    with changing_settings(folder) as settings:
        manifest = settings.manifest
        settings.remove("puppets", part.id)
        for prop in (name for name, each in manifest.props.items() if each.held_by == part.id):
            settings.update("props", prop, held_by=None)
        if others := [puppet for puppet in play.roles[role].puppets if puppet != part.id]:
            settings.update("roles", role, puppets=others)
        else:
            for table in (["roles"], ["runner"], *(["casts", cast] for cast in manifest.casts)):
                settings.remove(*table, role)


def parts_in_use(play: Play) -> set[str]:
    """The parts that speak, act, or are on stage as a scene opens."""
    acting = {step.puppet for beat in play.beats for step in beat.steps}
    return acting | {puppet for scene in play.scenes for puppet in scene.cast}
