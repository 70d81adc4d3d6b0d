"""Find a play's folder and read all of it: the script, play.toml, souls, skills, pictures and prompt template."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from stage_server.bundled import CAST
from stage_server.errors import InputError, unknown
from stage_server.files import name_as_text
from stage_server.limits import SOUL_CHARACTERS
from stage_server.messages import Hint
from stage_server.play.beats import Unstaged, stage_script
from stage_server.play.design import Designer
from stage_server.play.directions.business import Stager
from stage_server.play.faults import Fault, Faults, PlayError
from stage_server.play.inline_speeches import warn_of_inline_speeches
from stage_server.play.manifest import RunnerLimits, read_manifest
from stage_server.play.model import Play
from stage_server.play.play_pictures import PlayPictures
from stage_server.play.prompt_template import check_template
from stage_server.play.script import parse_script
from stage_server.play.seating import assign_roles
from stage_server.play.skills import Skill, read_skills
from stage_server.text import without_controls
from stage_server.text_files import read_text

SCRIPT = "script.fountain"
UNDERSTUDIES = "understudies"
"""The name of the built-in cast (a choice of who fills each seat) in which no model plays, only understudies."""
PROMPT = "prompt.mustache"


@dataclass(frozen=True, repr=False)
class PlayFolder:
    """Everything that was read from a play's folder."""

    folder: Path
    play: Play
    souls: dict[str, str]
    """The text of each role's soul. A role that has none is left out."""
    casts: dict[str, dict[str, list[str]]]
    """Each cast (a named choice of models) in play.toml: by role, the model and then its fallbacks.

    A role with no model in a cast is left out.
    """
    pictures: PlayPictures
    """The play's pictures."""
    soul_files: dict[str, Path]
    """The file that each role's soul was read from."""
    speakers: Counter[str]
    """Each speaker's number of speeches, by the speaker's name as the script spells it."""
    warnings: list[str]
    """A message for each problem that does not prevent a performance, with the file that it is in."""
    limits: dict[str, RunnerLimits] = field(default_factory=dict)
    """By role, play.toml's limits on its agent: minutes, model calls, and whether it may have memory and skills."""
    skills: dict[str, Skill] = field(default_factory=dict)
    """The Hermes skills (written advice) in the play's `skills/`, which every actor is offered, by name."""
    prompt: str | None = None
    """The play's own template for its actors' prompt, or None to use the default one."""
    council: str | None = None
    """The model that play.toml chooses to play a council's critics, or None if it chooses none."""
    headings: dict[str, str] = field(default_factory=dict)
    """Each scene's heading as the script has it, by the scene's id. It is empty for a scene that has none."""
    synopses: dict[str, str] = field(default_factory=dict)
    """The synopsis of each scene that the script sums up, by the scene's id."""
    unstaged: list[Unstaged] = field(default_factory=list)
    """The stage directions that nothing will act."""

    @property
    def title(self) -> str:
        """The play's title."""
        return self.play.title

    @property
    def roles(self) -> list[str]:
        """The ids of the play's roles."""
        return list(self.play.roles)

    @property
    def scenes(self) -> list[str]:
        """The ids of the play's scenes, in order."""
        return list(self.play.scene_named)

    def __repr__(self) -> str:
        return f"<PlayFolder {self.title!r} in {self.folder}>"


def bundled_plays() -> list[str]:
    """List the names of the plays that ship with the theater."""
    return sorted(path.parent.name for path in CAST.glob(f"*/{SCRIPT}"))


def bundled_play_like(play: Play) -> PlayFolder | None:
    """Find the bundled play with the same title, roles, puppets and scenes as `play`, or return None."""
    bundled = (read_play_folder(CAST / name) for name in bundled_plays())
    return next((each for each in bundled if each.play.same_as(play)), None)


def find_play(name: str) -> Path:
    """Find the folder that a path, or the name of a bundled play, stands for. Raises InputError if there is none."""
    if (Path(name) / SCRIPT).exists():
        return Path(name)
    if name in bundled_plays():
        return CAST / name
    if Path(name).exists():
        complaint = f"{name}: a play is a folder with a {SCRIPT} in it, and this is not one."
        if Path(name).is_file():
            complaint += f" To make one from it: theater new my-play --script {name}"
        raise InputError(complaint)
    raise InputError(f"{name} is not a folder, and {unknown('bundled play', name, bundled_plays())}")


def read_play_folder(folder: Path, faults: Faults | None = None) -> PlayFolder:
    """Read a play's folder. Raises InputError at the first serious fault, unless `faults` collects them."""
    return _FolderReader(folder, faults or Faults()).play_folder()


def read_soul_or_prompt(path: Path, faults: Faults, kind: str = "soul") -> str:
    """Read a soul, or a prompt template if `kind` is "prompt", and report one that is too long to `faults`."""
    text = read_text(path).rstrip()
    if len(text) > SOUL_CHARACTERS:
        faults.error(path, None, f"this has {len(text):,} characters, and a {kind} may have {SOUL_CHARACTERS:,}.")
    return text.lstrip() if kind == "soul" else text


class _FolderReader:
    """Builds a `PlayFolder` from a folder's script, play.toml and other files."""

    def __init__(self, folder: Path, faults: Faults) -> None:
        self.folder, self.faults = folder, faults
        self.toml = self.confined(folder / "play.toml")
        self.toml_text = read_text(self.toml) if self.toml.exists() else ""
        self.manifest = read_manifest(self.toml_text, self.toml, faults)
        self.script = parse_script(read_text(self.confined(folder / SCRIPT)), folder / SCRIPT, faults)
        if not self.script.speakers():
            advice = "A speech is a name in capitals after a blank line, with the words on the next."
            hint = Hint("'theater new' reads other layouts.", "For other layouts, paste the script on the Plays page.")
            raise PlayError(Fault(self.script.path, None, f"nobody speaks. {advice}", hint))
        self.designer = Designer(self.script, self.manifest, self.toml, self.toml_text, faults)
        self.pictures = self.designer.pictures

    def play_folder(self) -> PlayFolder:
        """Build the play, and read the files that go with it."""
        manifest, script = self.manifest, self.script
        roles = assign_roles(manifest, script, self.faults, self.report_key)
        if not roles:
            raise PlayError(Fault(script.path, None, "no speaker has a name that can be used."))
        role_of = {puppet: name for name, role in roles.items() for puppet in role.puppets}
        self.check_names(list(roles), list(role_of), list(script.scenes()))
        named = [*role_of, *script.scenes(), *manifest.props]
        self.pictures.match(named)
        puppets = self.designer.puppets(list(role_of))
        props = {name: self.designer.declared_prop(name, list(role_of)) for name in manifest.props}
        stager = Stager(role_of, puppets, self.designer.nouns, props)
        staged = stage_script(script, self.designer.scenes(), role_of, stager, self.faults)
        self.pictures.match([*named, *staged.found_props])
        for name, prop in staged.found_props.items():
            props[name] = prop if name in named else self.designer.found_prop(name, prop)
        folder_name = name_as_text(self.folder.resolve().name)
        titles = (without_controls(title) for title in (manifest.title or "", script.title, folder_name))
        play = Play(
            title=next(filter(None, titles), ""),
            author=script.author,
            roles=roles,
            puppets=puppets,
            props=props,
            scenes=staged.scenes,
            beats=staged.beats,
            squeezes_in=True,
        )
        files = {role: path for role in roles if (path := self.soul_file(role))}
        casts = {
            name: {role: model for role in roles if (model := table.get(role, table.get("default")))}
            for name, table in manifest.casts.items()
        }
        souls = {role: read_soul_or_prompt(path, self.faults) for role, path in files.items()}
        limits = {role: manifest.limits_for(role) for role in roles}
        skills = read_skills(self.confined(self.folder / "skills"), self.faults)
        prompt = self.prompt(play)
        inline = warn_of_inline_speeches(script, self.faults)
        warnings = [str(fault) for fault in self.faults.found] + self.pictures.warnings()
        return PlayFolder(
            folder=self.folder,
            play=play,
            souls=souls,
            casts=casts,
            pictures=self.pictures,
            soul_files=files,
            speakers=script.speakers(),
            warnings=warnings,
            limits=limits,
            skills=skills,
            prompt=prompt,
            council=manifest.council,
            headings=script.headings_by_scene(),
            synopses=script.synopses_by_scene(),
            unstaged=[each for each in staged.unstaged if each.line not in inline],
        )

    def report_key(self, key: tuple[str, ...], message: str) -> None:
        """Report a fault that prevents a performance, at the line of this key in play.toml."""
        self.faults.error_at_key(self.toml, self.toml_text, key, f"{'.'.join(key)}: {message}")

    def confined(self, path: Path) -> Path:
        """Return the path, or raise PlayError if it links outside the play's folder.

        Plays come from strangers, and a soul is sent to a model, so a link must not fetch a file from elsewhere.
        """
        if not path.resolve().is_relative_to(self.folder.resolve()):
            raise PlayError(Fault(path, None, "this links to a file outside the play's folder. Copy the file in."))
        return path

    def check_names(self, roles: list[str], puppets: list[str], scenes: list[str]) -> None:
        """Report as an error each puppet, role, scene, prop or bundled play that play.toml names and does not exist."""
        manifest = self.manifest
        uses: list[tuple[tuple[str, ...], str, str | None, list[str]]] = []
        uses += [(("puppets", name), "puppet", name, puppets) for name in manifest.puppets]
        uses += [(("props", name, "held_by"), "puppet", prop.held_by, puppets) for name, prop in manifest.props.items()]
        uses.append((("souls",), "bundled play", manifest.souls, bundled_plays()))
        for name, scene in self.designer.scene_tables().items():
            uses.append((("scenes", name), "scene", name, scenes))
            uses += [(("scenes", name, "props", prop), "prop", prop, list(manifest.props)) for prop in scene.props]
        for name, cast in manifest.casts.items():
            uses += [(("casts", name, role), "role", role, [*roles, "default"]) for role in cast]
        uses += [(("runner", role), "role", role, [*roles, "default"]) for role in manifest.runner]
        for key, kind, used, known in uses:
            if used is not None and used not in known:
                self.report_key(key, unknown(kind, used, known))
        if UNDERSTUDIES in manifest.casts:
            self.report_key(("casts", UNDERSTUDIES), "that cast always exists. Give this one another name.")

    def soul_file(self, role: str) -> Path | None:
        """Find the file that describes a role's character, or return None if it has none.

        It is `souls/ROLE.md` in this play, or else in the bundled play that the `souls` key of play.toml names.
        """
        borrowed = [CAST / name / "souls" / f"{role}.md" for name in bundled_plays() if name == self.manifest.souls]
        own = self.confined(self.folder / "souls" / f"{role}.md")
        return next((path for path in (own, *borrowed) if path.exists()), None)

    def prompt(self, play: Play) -> str | None:
        """Read and check the play's own prompt template, or return None if it has none or that is too long."""
        path = self.confined(self.folder / PROMPT)
        if not path.exists():
            return None
        template = read_soul_or_prompt(path, self.faults, "prompt")
        if len(template) > SOUL_CHARACTERS:
            return None
        check_template(template, path, play, self.faults)
        return template
