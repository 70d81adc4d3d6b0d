"""Write a new play's play.toml, with comments on how to edit it."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import get_args

import tomlkit

from stage_server.play.look_words import Colour, Dress, Feature, Kind
from stage_server.play.looks import Guess, usual_size
from stage_server.play.model import COURT, Play
from stage_server.play.places import BACKDROPS, Setting
from stage_server.template import fill

_COMMENT_WIDTH = 112


@dataclass(frozen=True)
class PuppetSettings:
    """What play.toml is to say of one puppet. Its look is not checked until the play is."""

    name: str
    look: Sequence[str]
    size: float | None = None


@dataclass(frozen=True)
class PlaySettings:
    """All that a new play's play.toml is to say. There is no place in it for a file, a command or an endpoint."""

    title: str
    roles: dict[str, list[str]]
    """Each role's puppets."""
    puppets: dict[str, PuppetSettings]
    scenes: dict[str, Setting]
    are_scenes_guessed: bool = True
    """If so they are only listed in comments, so that a picture in `art/` can still take a scene's place."""
    props: list[str] = field(default_factory=list)
    model: str | None = None
    """The OpenRouter model for every seat, if one is chosen."""

    @classmethod
    def guessed(cls, play: Play, guesses: Mapping[str, Guess]) -> "PlaySettings":
        """The settings of a play that has been read from its script alone, with these guesses at its puppets."""
        puppets = {
            name: PuppetSettings(
                play.puppets[name].name, each.look, None if each.size == usual_size(each.look) else each.size
            )
            for name, each in guesses.items()
        }
        scenes = {scene.name: Setting(scene.backdrop or "", scene.night, scene.rain) for scene in play.scenes}
        return cls(play.title, {name: role.puppets for name, role in play.roles.items()}, puppets, scenes)

    def as_toml(self) -> str:
        """The text of play.toml."""
        wakes = ["named", "heckle"] if COURT in self.roles else ["named"]
        roles = [
            {"key": _key(name), "puppets": _value(puppets), "wakes": _value(["speech"] if name == COURT else wakes)}
            for name, puppets in self.roles.items()
        ]
        puppets = [
            {"key": _key(name), "table": _table(name=each.name, look=list(each.look), size=each.size)}
            for name, each in self.puppets.items()
        ]
        scenes = [
            {"key": _key(name), "table": _table(backdrop=each.backdrop, night=each.night, rain=each.rain)}
            for name, each in self.scenes.items()
        ]
        look_words = (", ".join(get_args(words)) for words in (Kind, Dress, Colour, Feature))
        text = fill(
            "starter/play.toml",
            title=_value(self.title),
            roles=roles,
            has_court=COURT in self.roles,
            puppets=puppets,
            first=next(iter(self.puppets), "ann"),
            look_words=[
                row for words in look_words for row in textwrap.wrap(words, _COMMENT_WIDTH, subsequent_indent="  ")
            ],
            props=[{"key": _key(name)} for name in self.props],
            scenes=scenes,
            scene=next(iter(self.scenes), "opening"),
            are_scenes_guessed=self.are_scenes_guessed,
            backdrops=", ".join(BACKDROPS[:8]) + ",\n#   " + ", ".join(BACKDROPS[8:]),
            model=self.model and _value(self.model),
        )
        return f"{text}\n"


def _key(name: str) -> str:
    return tomlkit.key(name).as_string()


def _value(value: str | float | list[str]) -> str:
    return tomlkit.item(value).as_string()


def _table(**values: str | float | list[str] | None) -> str:
    """Write an inline table of those values that are not None."""
    return f"{{ {', '.join(f'{key} = {_value(value)}' for key, value in values.items() if value is not None)} }}"
