"""A play's folder, read whole: the play as it will be performed, and what stays backstage."""

from dataclasses import dataclass
from pathlib import Path

from stage_server.bundled import CAST
from stage_server.errors import InputError, unknown
from stage_server.limits import SOUL_CHARACTERS
from stage_server.play.art import Portfolio
from stage_server.play.beats import beats_of
from stage_server.play.manifest import Manifest, PuppetTable, SceneTable, read_manifest
from stage_server.play.model import COURT, Play, Prop, Puppet, Role, Scene, Wake
from stage_server.play.script import Script, Words, read_script
from stage_server.text import identifier, read_text

SCRIPT = "script.fountain"
UNDERSTUDIES = "understudies"


@dataclass(frozen=True)
class Production:
    folder: Path
    play: Play
    souls: dict[str, str]
    casts: dict[str, dict[str, str]]
    """Cast name, then role, to model. A role with no model in a cast is left out."""
    portfolio: Portfolio


def find_play(name: str) -> Path:
    """The folder that a path, or the name of a bundled play, stands for."""
    bundled = sorted(path.parent.name for path in CAST.glob(f"*/{SCRIPT}"))
    if (Path(name) / SCRIPT).exists():
        return Path(name)
    if name in bundled:
        return CAST / name
    if Path(name).exists():
        raise InputError(f"{name}: a play is a folder with a {SCRIPT} in it, and this is not one.")
    raise InputError(f"{name} is not a folder, and {unknown('bundled play', name, bundled)}")


def load_production(folder: Path) -> Production:
    toml = folder / "play.toml"
    manifest = read_manifest(_inside(folder, toml))
    script = read_script(_inside(folder, folder / SCRIPT))
    roles = _roles(manifest, script, toml)
    role_of = {puppet: name for name, role in roles.items() for puppet in role.puppets}
    beats = beats_of(script, role_of)
    scenes = list(dict.fromkeys(beat.scene for beat in beats))
    _check_names(manifest, list(roles), list(role_of), scenes, toml)
    art = _Pictures(Portfolio(folder), toml)
    play = Play(
        title=manifest.title or script.title or folder.resolve().name,
        author=script.author,
        roles=roles,
        puppets={name: _puppet(name, manifest.puppets.get(name, PuppetTable()), art) for name in role_of},
        props={
            name: Prop(
                name=table.name or name.replace("-", " "),
                art=art.one(table.art, f"props.{name}.art"),
                states={state: art.one(file, f"props.{name}.states") or "" for state, file in table.states.items()},
                held_by=table.held_by,
            )
            for name, table in manifest.props.items()
        },
        scenes=_scenes(scenes, manifest, art),
        beats=beats,
    )
    soul_files = {role: _inside(folder, folder / "souls" / f"{role}.md") for role in roles}
    souls = {role: _soul(path) for role, path in soul_files.items() if path.exists()}
    casts = {
        name: {role: model for role in roles if (model := table.get(role, table.get("default")))}
        for name, table in manifest.casts.items()
    }
    return Production(folder, play, souls, casts, art.portfolio)


@dataclass(frozen=True)
class _Pictures:
    portfolio: Portfolio
    toml: Path

    def one(self, name: str | None, key: str) -> str | None:
        return self.portfolio.add(name, f"{self.toml}: {key}")


def _inside(folder: Path, path: Path) -> Path:
    """Plays come from strangers, and a soul is sent to a model: a link must not fetch a file from elsewhere."""
    if not path.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{path}: this links to a file outside the play's folder. Copy the file in.")
    return path


def _soul(path: Path) -> str:
    soul = read_text(path).strip()
    if len(soul) > SOUL_CHARACTERS:
        raise InputError(f"{path}: this has {len(soul):,} characters, and a soul may have {SOUL_CHARACTERS:,}.")
    return soul


def _roles(manifest: Manifest, script: Script, toml: Path) -> dict[str, Role]:
    """The manifest's roles, and one for each speaker in the script whom none of those plays."""
    roles: dict[str, Role] = {}
    owners: dict[str, str] = {}

    def add(name: str, puppets: list[str], wakes_on: list[Wake] | None) -> None:
        for puppet in puppets:
            if puppet != identifier(puppet):
                raise InputError(f"{toml}: roles.{name}: write the puppet '{puppet}' as '{identifier(puppet)}'.")
            if owners.setdefault(puppet, name) != name:
                raise InputError(f"{toml}: roles.{name}: the puppet '{puppet}' already belongs to {owners[puppet]}.")
        usual: list[Wake] = ["speech"] if name == COURT else []
        roles[name] = Role(puppets=puppets, wakes_on=usual if wakes_on is None else wakes_on)

    for name, table in manifest.roles.items():
        add(name, table.puppets or [name], table.wakes_on)
    for words in script.passages:
        if not isinstance(words, Words) or (speaker := identifier(words.speaker)) in owners:
            continue
        if not 0 < len(speaker) <= 64 or speaker in roles:
            raise InputError(f"{script.path}:{words.speech}: {unknown('puppet', words.speaker, owners)}")
        add(speaker, [speaker], None)
    if "stage" in roles:
        raise InputError(
            f"{toml}: the log keeps the name 'stage' for itself. Give that puppet to a role of another name."
        )
    return roles


def _check_names(manifest: Manifest, roles: list[str], puppets: list[str], scenes: list[str], toml: Path) -> None:
    uses = [(f"puppets.{name}", "puppet", name, puppets) for name in manifest.puppets]
    uses += [
        (f"props.{name}", "puppet", prop.held_by, puppets) for name, prop in manifest.props.items() if prop.held_by
    ]
    for name, scene in manifest.scenes.items():
        uses.append((f"scenes.{name}", "scene", name, scenes))
        uses += [(f"scenes.{name}.props", "prop", prop, list(manifest.props)) for prop in scene.props]
    for name, cast in manifest.casts.items():
        uses += [(f"casts.{name}", "role", role, [*roles, "default"]) for role in cast]
    for key, kind, name, known in uses:
        if name not in known:
            raise InputError(f"{toml}: {key}: {unknown(kind, name, known)}")
    if UNDERSTUDIES in manifest.casts:
        raise InputError(f"{toml}: casts.{UNDERSTUDIES}: that cast always exists. Give this one another name.")


def _puppet(name: str, table: PuppetTable, art: _Pictures) -> Puppet:
    poses = {pose: art.one(file, f"puppets.{name}.poses") for pose, file in table.poses.items()}
    return Puppet(
        name=table.name or name.replace("-", " ").title(),
        art=art.one(table.art, f"puppets.{name}.art"),
        poses={pose: picture for pose, picture in poses.items() if picture},
        pitch=table.pitch,
        pace=table.pace,
    )


def _scenes(names: list[str], manifest: Manifest, art: _Pictures) -> list[Scene]:
    """A scene that names no backdrop keeps the one before it."""
    scenes, backdrop = [], None
    for name in names:
        table = manifest.scenes.get(name, SceneTable())
        backdrop = art.one(table.backdrop, f"scenes.{name}.backdrop") or backdrop
        scenes.append(Scene(name=name, backdrop=backdrop, props=table.props))
    return scenes
