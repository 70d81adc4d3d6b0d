"""The two things that a playwright can be asked for, and the play's files that are made of its reply to each."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Protocol, get_args

from stage_server.agents.offstage_jobs import parse_reply
from stage_server.authoring.playwright.replies import Part, Place, Staging, Voice, WrittenPlay
from stage_server.authoring.settings import PlaySettings, PuppetSettings
from stage_server.durations import format_duration
from stage_server.errors import unknown
from stage_server.log.verbs import EMOTIONS, GESTURES
from stage_server.play.directions.nouns import PICTURES
from stage_server.play.faults import Faults, PlayError
from stage_server.play.folder import SCRIPT, PlayFolder
from stage_server.play.labels import is_everyone, joint_parts
from stage_server.play.look_words import Colour, Dress, Feature, Kind
from stage_server.play.model import COURT, Play
from stage_server.play.places import BACKDROPS, Setting
from stage_server.play.script import Script, parse_script
from stage_server.template import fill
from stage_server.text import counted, identifier
from stage_server.timeline.running_time import running_time

_SPEECHES_A_MINUTE, _WORDS_A_MINUTE = 15, 145
"""How much is said in a minute of a sketch that has some business in it."""
_LEEWAY = 1.7
"""How many times longer or shorter than was asked a play may run."""
_MOST_SHOWN = 60_000
"""The most characters of a script that the playwright is shown."""


@dataclass(frozen=True)
class Manuscript:
    """The files that are made of one reply, and what is wrong with the reply that checking them would not find."""

    files: dict[str, str]
    faults: list[str] = field(default_factory=list)


class Commission(Protocol):
    """Something to ask of a playwright."""

    def prompt(self) -> str:
        """The words that ask for it."""

    def manuscript(self, reply: str) -> Manuscript:
        """Make a play's files of a reply. Raises ValueError if it is not of the shape that was asked for."""

    def shortcomings(self, play: Play) -> list[str]:
        """Say how a play that can be performed differs from what was asked for."""


@dataclass(frozen=True)
class FromIdea:
    """A commission for a whole new play."""

    idea: str
    minutes: float
    parts: int | None
    """How many speaking parts it has. None leaves that to the playwright."""
    model: str | None
    """The OpenRouter model to name as its cast, if any."""

    def prompt(self) -> str:
        """The words that ask for the play."""
        return fill(
            "playwright/write",
            idea=self.idea,
            parts=counted(self.parts, "speaking part") if self.parts else "three or four speaking parts",
            minutes=counted(self.minutes, "minute"),
            speeches=round(self.minutes * _SPEECHES_A_MINUTE),
            words=round(self.minutes * _WORDS_A_MINUTE),
            props=", ".join(noun for noun, art in PICTURES.items() if art.endswith((f":{noun}", f"-{noun}"))),
            emotions=", ".join(f"({emotion})" for emotion in EMOTIONS),
            design=_design_rules(),
        )

    def manuscript(self, reply: str) -> Manuscript:
        """Make the script, play.toml and souls of a reply. Raises ValueError if it is not of the right shape."""
        written = parse_reply(reply, WrittenPlay)
        script = f"{written.script.strip()}\n"
        voices = written.court.voices if written.court else []
        roles = {identifier(part.name): [identifier(part.name)] for part in written.parts}
        roles |= {COURT: [identifier(voice.name) for voice in voices]} if voices else {}
        puppets = {identifier(each.name): _puppet(each, PuppetSettings("", [])) for each in (*written.parts, *voices)}
        parsed = _parsed(script)
        scenes, faults = _scenes(list(parsed.scenes()) if parsed else [], written.scenes)
        speakers = {label for label in parsed.speakers() if not is_everyone(label)} if parsed else set()
        strangers = sorted(
            label for label in speakers if identifier(label) not in puppets and not joint_parts(label, puppets)
        )
        faults += [f'{label} speaks, and "parts" has nobody of just that name.' for label in strangers]
        settings = PlaySettings(written.title, roles, puppets, scenes, are_scenes_guessed=False, model=self.model)
        souls = _souls({identifier(part.name): part for part in written.parts})
        souls |= {f"souls/{COURT}.md": f"# The court\n\n{written.court.soul.strip()}\n"} if written.court else {}
        faults += [f"The part {part.name} has no soul." for part in written.parts if not part.soul.strip()]
        return Manuscript({SCRIPT: script, "play.toml": settings.as_toml(), **souls}, faults)

    def shortcomings(self, play: Play) -> list[str]:
        """Say if the play is far from the length that was asked for, has the wrong number of parts, or has no court."""
        found, seconds = [], running_time(play, [])
        if not 1 / _LEEWAY <= seconds / 60 / self.minutes <= _LEEWAY:
            found.append(f"It runs {format_duration(seconds)}, and {format_duration(self.minutes * 60)} was asked for.")
        speaking = {step.role for beat in play.beats for step in beat.steps if step.text} - {COURT}
        if self.parts and len(speaking) != self.parts:
            found.append(f"It has {counted(len(speaking), 'speaking part')}, and {self.parts} were asked for.")
        return found if COURT in play.roles else [*found, "It has no court."]


@dataclass(frozen=True)
class FromScript:
    """A commission for the souls, looks and business of a script whose words are not to change."""

    files: dict[str, str]
    """The play's files as the rules alone would write them."""
    settings: PlaySettings
    play_folder: PlayFolder
    """The play as it is read from its script alone."""

    def prompt(self) -> str:
        """The words that ask for the staging. A long script is cut short, and only that much gets business."""
        play = self.play_folder.play
        numbered = (f"{number}: {line}" for number, line in enumerate(self._lines(), 1) if line.strip())
        shown = "\n".join(numbered)
        shown = shown if len(shown) <= _MOST_SHOWN else shown[: shown.rfind("\n", 0, _MOST_SHOWN)]
        last = int(shown.rpartition("\n")[2].partition(":")[0])
        unstaged = [str(each.line) for each in self.play_folder.unstaged if each.line <= last]
        return fill(
            "playwright/stage",
            script=shown,
            puppets=[
                {"name": each.name, "look": json.dumps(each.look), "size": each.size or "usual"}
                for each in self.settings.puppets.values()
            ],
            scenes=[
                {"number": number, "name": name, "backdrop": each.backdrop.removeprefix("stock:")}
                | {"night": json.dumps(each.night), "rain": json.dumps(each.rain)}
                for number, (name, each) in enumerate(self.settings.scenes.items(), 1)
            ],
            found_props=", ".join(play.props) or "none",
            leads=", ".join(play.puppets[role.puppets[0]].name for role in play.roles.values()),
            has_unstaged=bool(unstaged),
            unstaged=", ".join(unstaged),
            gestures="|".join(GESTURES),
            design=_design_rules(),
        )

    def manuscript(self, reply: str) -> Manuscript:
        """Add a reply's notes, looks and souls to the play's files. Raises ValueError if it has another shape."""
        staging, settings = parse_reply(reply, Staging), self.settings
        parts = {identifier(part.name): part for part in staging.parts}
        faults = [unknown("part", name, settings.puppets) for name in parts if name not in settings.puppets]
        puppets = {
            name: replace(_puppet(parts[name], guess), name=guess.name) if name in parts else guess
            for name, guess in settings.puppets.items()
        }
        scenes, scene_faults = _scenes(list(settings.scenes), staging.scenes)
        is_guessed = not scenes or scenes == settings.scenes
        props = [
            name for name in dict.fromkeys(map(identifier, staging.props)) if name not in self.play_folder.play.props
        ]
        settings = replace(
            settings, puppets=puppets, props=props, scenes=scenes or settings.scenes, are_scenes_guessed=is_guessed
        )
        lines, unstaged = self._lines(), {each.line for each in self.play_folder.unstaged}
        for business in staging.business:
            if business.line in unstaged:  # any other line is spoken, or is acted already
                lines[business.line - 1] += f" [[{business.calls}]]"
        souls = _souls({role: parts[own[0]] for role, own in settings.roles.items() if own[0] in parts})
        return Manuscript(
            self.files | {SCRIPT: "\n".join(lines), "play.toml": settings.as_toml(), **souls}, faults + scene_faults
        )

    def shortcomings(self, play: Play) -> list[str]:
        """A staging that can be performed has none."""
        return []

    def _lines(self) -> list[str]:
        return self.files[SCRIPT].split("\n")


def _design_rules() -> str:
    """The part of a prompt that says what a look, a soul and a backdrop may be."""
    words = {"kinds": Kind, "dress": Dress, "colours": Colour, "features": Feature}
    lists = {name: ", ".join(get_args(each)) for name, each in words.items()}
    return fill("playwright/design", backdrops=", ".join(BACKDROPS), **lists)


def _puppet(voice: Voice, guess: PuppetSettings) -> PuppetSettings:
    """The settings for one of a reply's puppets, with `guess` for its look if the reply gives none."""
    name = voice.name.title() if voice.name.isupper() else voice.name
    if voice.look is None:
        return PuppetSettings(name, guess.look, voice.size or guess.size)
    return PuppetSettings(name, [identifier(word) for word in voice.look], voice.size)


def _souls(parts: dict[str, Part]) -> dict[str, str]:
    """The file of each soul that a reply has, given the part that each role plays first."""
    return {
        f"souls/{role}.md": f"# {part.name.title()}\n\n{part.soul.strip()}\n"
        for role, part in parts.items()
        if part.soul.strip()
    }


def _parsed(script: str) -> Script | None:
    """Parse a script. None if it cannot be read, which checking the play will report."""
    try:
        return parse_script(script, Path(SCRIPT), Faults(collect_all=True))
    except PlayError:
        return None


def _scenes(ids: list[str], places: list[Place]) -> tuple[dict[str, Setting], list[str]]:
    """Match a reply's places to a script's scenes, and return their settings, or else none and the faults."""
    names = [place.backdrop.lower().removeprefix("stock:") for place in places]
    faults = [unknown("backdrop", name, BACKDROPS) for name in names if name not in BACKDROPS]
    if places and len(places) != len(ids):
        faults.append(
            f'"scenes" has {len(places)} entries, and the script has {counted(len(ids), "scene")} with speeches.'
        )
    if faults or not places:
        return {}, faults
    settings = (Setting(f"stock:{name}", place.night, place.rain) for name, place in zip(names, places, strict=True))
    return dict(zip(ids, settings, strict=True)), []
