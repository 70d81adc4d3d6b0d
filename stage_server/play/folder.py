"""A play's folder, read whole: the play as it will be performed, and what stays backstage."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from stage_server.bundled import CAST
from stage_server.errors import InputError, unknown
from stage_server.limits import SOUL_CHARACTERS
from stage_server.play.art import PictureError, Portfolio
from stage_server.play.beats import beats_of
from stage_server.play.faults import Fault, Faults, PlayError, line_of
from stage_server.play.looks import USUAL_BACKDROP, guess_backdrop, guess_looks
from stage_server.play.manifest import PuppetTable, RunnerLimits, SceneTable, read_manifest
from stage_server.play.model import Play, Prop, Puppet, Scene
from stage_server.play.script import Direction, Heading, Words, parse_script
from stage_server.play.seating import seat
from stage_server.play.skills import Skill, read_skills
from stage_server.template import names_in
from stage_server.text import identifier, read_text

SCRIPT = "script.fountain"
UNDERSTUDIES = "understudies"
PROMPT = "prompt.mustache"
_PROMPT_SECTIONS = ("court", "prompted", "hermes", "resumed", "skills")
PROMPT_NAMES = ("title", "role", "puppets", "company", "prefix", "script", "note", *_PROMPT_SECTIONS)


@dataclass(frozen=True)
class PlayFolder:
    folder: Path
    play: Play
    souls: dict[str, str]
    casts: dict[str, dict[str, list[str]]]
    """Cast name, then role, to its model and that model's fallbacks. A role with no model in a cast is left out."""
    portfolio: Portfolio
    soul_files: dict[str, Path]
    speakers: Counter[str]
    """Each label as the script spells it, and its number of speeches."""
    warnings: list[str]
    running: dict[str, RunnerLimits] = field(default_factory=dict)
    skills: dict[str, Skill] = field(default_factory=dict)
    prompt: str | None = None
    """The play's own template, in place of the usual one."""
    council: str | None = None
    """A model."""
    synopses: dict[str, str] = field(default_factory=dict)
    """By scene, for those that the script sums up."""


def bundled_plays() -> list[str]:
    return sorted(path.parent.name for path in CAST.glob(f"*/{SCRIPT}"))


def bundled_play_like(play: Play) -> PlayFolder | None:
    bundled = (read_play_folder(CAST / name) for name in bundled_plays())
    return next((each for each in bundled if each.play.same_as(play)), None)


def find_play(name: str) -> Path:
    """The folder that a path, or the name of a bundled play, stands for."""
    if (Path(name) / SCRIPT).exists():
        return Path(name)
    if name in bundled_plays():
        return CAST / name
    if Path(name).exists():
        advice = f" To make one from it: theater new my-play --script {name}" * Path(name).is_file()
        raise InputError(f"{name}: a play is a folder with a {SCRIPT} in it, and this is not one.{advice}")
    raise InputError(f"{name} is not a folder, and {unknown('bundled play', name, bundled_plays())}")


def read_play_folder(folder: Path, faults: Faults | None = None) -> PlayFolder:
    return _Loader(folder, faults or Faults()).play_folder()


def read_brief(path: Path, faults: Faults, kind: str = "soul") -> str:
    text = read_text(path).rstrip()
    if len(text) > SOUL_CHARACTERS:
        faults.stop(path, None, f"this has {len(text):,} characters, and a {kind} may have {SOUL_CHARACTERS:,}.")
    return text.lstrip() if kind == "soul" else text


class _Loader:
    def __init__(self, folder: Path, faults: Faults) -> None:
        self.folder, self.faults, self.portfolio = folder, faults, Portfolio(folder)
        self.toml = self.inside(folder / "play.toml")
        self.written = read_text(self.toml) if self.toml.exists() else ""
        self.manifest = read_manifest(self.written, self.toml, faults)
        self.script = parse_script(read_text(self.inside(folder / SCRIPT)), folder / SCRIPT, faults)
        if not self.script.speakers():
            advice = "A speech is a name in capitals after a blank line, with the words on the next."
            raise PlayError(
                Fault(self.script.path, None, f"nobody speaks. {advice} 'theater new' reads other layouts.")
            )

    def play_folder(self) -> PlayFolder:
        manifest, script = self.manifest, self.script
        roles = seat(manifest, script, self.faults, self.blame)
        if not roles:
            raise PlayError(Fault(script.path, None, "no speaker has a name that can be used."))
        role_of = {puppet: name for name, role in roles.items() for puppet in role.puppets}
        self.check_names(list(roles), list(role_of), list(script.scenes()))
        puppets, scenes = self.puppets(list(role_of)), self.scenes()
        play = Play(
            title=manifest.title or script.title or self.folder.resolve().name,
            author=script.author,
            roles=roles,
            puppets=puppets,
            props={name: self.prop(name, list(role_of)) for name in manifest.props},
            scenes=scenes,
            beats=beats_of(script, scenes, role_of, puppets, self.faults),
        )
        files = {role: path for role in roles if (path := self.soul_file(role))}
        casts = {
            name: {role: model for role in roles if (model := table.get(role, table.get("default")))}
            for name, table in manifest.casts.items()
        }
        souls = {role: read_brief(path, self.faults) for role, path in files.items()}
        running = {role: manifest.running(role) for role in roles}
        skills, prompt = read_skills(self.inside(self.folder / "skills")), self.prompt()
        warnings = [str(fault) for fault in self.faults.found] + self.stray_pictures(play)
        return PlayFolder(
            self.folder,
            play,
            souls,
            casts,
            self.portfolio,
            files,
            script.speakers(),
            warnings,
            running,
            skills,
            prompt,
            manifest.council,
            script.synopses_by_scene(),
        )

    def stray_pictures(self, play: Play) -> list[str]:
        """These may be only drafts, so they are no fault."""
        names = [*play.puppets, *play.scene_named, *play.props]
        return [
            f"{self.folder / 'art' / picture} is not used: {unknown('part, scene or prop', Path(picture).stem, names)}"
            for picture in self.portfolio.unused()
        ]

    def blame(self, key: tuple[str, ...], message: str) -> None:
        self.faults.stop(self.toml, line_of(self.written, key), f"{'.'.join(key)}: {message}")

    def inside(self, path: Path) -> Path:
        """Plays come from strangers, and a soul is sent to a model: a link must not fetch a file from elsewhere."""
        if not path.resolve().is_relative_to(self.folder.resolve()):
            raise PlayError(Fault(path, None, "this links to a file outside the play's folder. Copy the file in."))
        return path

    def picture(self, name: str | None, *key: str) -> str | None:
        try:
            return self.portfolio.add(name) if name else None
        except PictureError as error:
            report = self.faults.warn if error.missing else self.faults.stop
            report(self.toml, line_of(self.written, key), f"{'.'.join(key)}: {error}")
            return None

    def check_names(self, roles: list[str], puppets: list[str], scenes: list[str]) -> None:
        manifest = self.manifest
        uses: list[tuple[tuple[str, ...], str, str | None, list[str]]] = []
        uses += [(("puppets", name), "puppet", name, puppets) for name in manifest.puppets]
        uses += [(("props", name, "held_by"), "puppet", prop.held_by, puppets) for name, prop in manifest.props.items()]
        uses.append((("souls",), "bundled play", manifest.souls, bundled_plays()))
        for name, scene in manifest.scenes.items():
            uses.append((("scenes", name), "scene", name, scenes))
            uses += [(("scenes", name, "props", prop), "prop", prop, list(manifest.props)) for prop in scene.props]
        for name, cast in manifest.casts.items():
            uses += [(("casts", name, role), "role", role, [*roles, "default"]) for role in cast]
        uses += [(("runner", role), "role", role, [*roles, "default"]) for role in manifest.runner]
        for key, kind, used, known in uses:
            if used is not None and used not in known:
                self.blame(key, unknown(kind, used, known))
        if UNDERSTUDIES in manifest.casts:
            self.blame(("casts", UNDERSTUDIES), "that cast always exists. Give this one another name.")

    def puppets(self, names: list[str]) -> dict[str, Puppet]:
        labels = {identifier(label): label for label in self.script.speakers()}
        directions: dict[str, list[str]] = {name: [] for name in names}
        for passage in self.script.passages:
            if isinstance(passage, Direction):
                directions.get(identifier(passage.speaker), []).append(passage.text)
        text = " ".join(passage.text for passage in self.script.passages if not isinstance(passage, Heading))
        puppets, guesses = {}, guess_looks(directions, text)
        for name in names:
            table, label = self.manifest.puppets.get(name, PuppetTable()), labels.get(name, name.replace("-", " "))
            art = self.picture(table.art or self.portfolio.named(name), "puppets", name, "art")
            poses = {pose: self.picture(file, "puppets", name, "poses", pose) for pose, file in table.poses.items()}
            guess = [] if art else guesses[name]
            puppets[name] = Puppet(
                name=table.name or (label.title() if label.isupper() or label.islower() else label).replace("'S", "'s"),
                art=art,
                poses={pose: picture for pose, picture in poses.items() if picture},
                look=guess if table.look is None else table.look,
                pitch=table.pitch,
                pace=table.pace,
            )
        return puppets

    def prop(self, name: str, puppets: list[str]) -> Prop:
        table = self.manifest.props[name]
        return Prop(
            name=table.name or name.replace("-", " "),
            art=self.picture(table.art or self.portfolio.named(name), "props", name, "art"),
            states={
                state: self.picture(file, "props", name, "states", state) or "" for state, file in table.states.items()
            },
            held_by=table.held_by if table.held_by in puppets else None,
        )

    def scenes(self) -> list[Scene]:
        """A chosen backdrop stays until the next. Before the first, each is guessed from its scene's opening."""
        scenes, chosen, guessed = [], None, USUAL_BACKDROP
        for name, passages in self.script.scenes().items():
            table = self.manifest.scenes.get(name, SceneTable())
            own = (
                None
                if name in self.manifest.props or name in map(identifier, self.script.speakers())
                else self.portfolio.named(name)
            )
            chosen = self.picture(table.backdrop or own, "scenes", name, "backdrop") or chosen
            spoken = next((at for at, passage in enumerate(passages) if isinstance(passage, Words)), len(passages))
            opening = (each.title if isinstance(each, Heading) else each.text for each in passages[:spoken])
            guessed = guess_backdrop(" ".join(opening)) or guessed
            props = {prop: x for prop, x in table.props.items() if prop in self.manifest.props}
            scenes.append(Scene(name=name, backdrop=chosen or guessed, props=props))
        return scenes

    def soul_file(self, role: str) -> Path | None:
        borrowed = [CAST / name / "souls" / f"{role}.md" for name in bundled_plays() if name == self.manifest.souls]
        return next(
            (path for path in (self.inside(self.folder / "souls" / f"{role}.md"), *borrowed) if path.exists()), None
        )

    def prompt(self) -> str | None:
        path = self.inside(self.folder / PROMPT)
        if not path.exists():
            return None
        template = read_brief(path, self.faults, "prompt")
        if not template:
            self.faults.stop(path, None, "this is empty. Delete it, to have the usual prompt.")
        try:
            for name in (name for name in names_in(template) if name not in (*PROMPT_NAMES, ".")):
                line = next(
                    (n for n, text in enumerate(template.split("\n"), 1) if name in text.partition("{{")[2]), None
                )
                self.faults.stop(path, line, unknown("name", name, PROMPT_NAMES))
        except ValueError as error:
            self.faults.stop(path, None, f"this is not a Mustache template: {error}.")
            return None
        return template
