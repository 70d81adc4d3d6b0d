"""Decide how a play's puppets, props and scenes look: as play.toml says, from `art/`, or else by a guess."""

from pathlib import Path

from stage_server.play.directions.props import stock_picture
from stage_server.play.faults import Faults, PlayError, line_of_key
from stage_server.play.looks import guess_looks, usual_size
from stage_server.play.manifest import Manifest, PuppetTable, SceneTable
from stage_server.play.model import Prop, Puppet, Scene
from stage_server.play.places import Setting, guess_setting, has_time, is_exterior, is_indoors
from stage_server.play.play_pictures import PictureError, PlayPictures
from stage_server.play.script import FIRST_SCENE, Passage, SceneHeading, Script, SpokenLine
from stage_server.text import identifier


class Designer:
    """Builds a play's puppets, props and scenes, each with its pictures."""

    def __init__(self, script: Script, manifest: Manifest, toml: Path, toml_text: str, faults: Faults) -> None:
        self.script, self.manifest, self.faults = script, manifest, faults
        self.toml, self.toml_text = toml, toml_text
        self.pictures = PlayPictures(toml.parent)
        self.nouns: dict[str, tuple[str, ...]] = {}
        """What the script calls each puppet besides its name. `puppets` fills this in."""

    def scene_tables(self) -> dict[str, SceneTable]:
        """The tables of play.toml's scenes, by id. `opening` stands for the first scene, even if that has a heading."""
        tables, scenes = dict(self.manifest.scenes), list(self.script.scenes())
        if FIRST_SCENE in tables and FIRST_SCENE not in scenes and scenes[0] not in tables:
            tables[scenes[0]] = tables.pop(FIRST_SCENE)
        return tables

    def puppets(self, ids: list[str]) -> dict[str, Puppet]:
        """Build these puppets from play.toml, guessing from the script whatever it leaves out."""
        names = self._names_in_script(ids)
        guesses = guess_looks(self.script, names)
        self.nouns = {name: guess.nouns for name, guess in guesses.items()}
        puppets = {}
        for name in ids:
            table = self.manifest.puppets.get(name, PuppetTable())
            art = self.add_picture(table.art, "puppets", name, "art", called_after=name)
            poses = {pose: self.add_picture(file, "puppets", name, "poses", pose) for pose, file in table.poses.items()}
            size = guesses[name].size if table.look is None else usual_size(table.look)
            puppets[name] = Puppet(
                name=table.name or names[name],
                art=art,
                poses={pose: picture for pose, picture in poses.items() if picture},
                look=guesses[name].look if table.look is None else table.look,
                pitch=table.pitch,
                pace=table.pace,
                size=table.size or (1 if art else size),
                counts_as_made=True if art else None,
            )
        return puppets

    def declared_prop(self, name: str, puppets: list[str]) -> Prop:
        """Build one prop from its table in play.toml. With no picture, it gets any stock one of its name."""
        table = self.manifest.props[name]
        art = self.add_picture(table.art, "props", name, "art", called_after=name)
        return Prop(
            name=table.name or name.replace("-", " "),
            art=art or stock_picture(table.name or name) or stock_picture(name),
            states={
                state: self.add_picture(file, "props", name, "states", state) or ""
                for state, file in table.states.items()
            },
            held_by=table.held_by if table.held_by in puppets else None,
        )

    def found_prop(self, name: str, prop: Prop) -> Prop:
        """Give a prop that only the script's directions name any picture in `art/` that is called after it."""
        return prop.model_copy(update={"art": self.add_picture(None, "props", called_after=name) or prop.art})

    def scenes(self) -> list[Scene]:
        """Build the scenes, each with its backdrop, its weather and the props that play.toml sets out.

        A backdrop that the author chose is kept for later scenes, until the author chooses another, but an interior is
        not kept for an exterior. Any other is guessed from the scene's heading and opening directions.
        """
        scenes = []
        tables = self.scene_tables()
        chosen, is_interior, guess = None, False, Setting()
        speakers = {identifier(label) for label in self.script.speakers()}
        for name, passages in self.script.scenes().items():
            table = tables.get(name, SceneTable())
            heading, description = _opening_words(passages)
            # A picture with a name that a prop or a speaker shares is theirs, and no backdrop.
            name_is_shared = name in self.manifest.props or name in speakers
            own = self.add_picture(
                table.backdrop, "scenes", name, "backdrop", called_after=None if name_is_shared else name
            )
            if own:
                chosen, is_interior = own, is_indoors(own, heading)
            guess = guess_setting(heading, description, guess)
            backdrop = own or (None if is_interior and is_exterior(heading) else chosen) or guess.backdrop
            # A picture that the author chose may show the weather already, so only a heading can add to a stock one.
            weather = guess if not chosen or (backdrop.startswith("stock:") and has_time(heading)) else Setting()
            scenes.append(
                Scene(
                    name=name,
                    backdrop=backdrop,
                    props={prop: place for prop, place in table.props.items() if prop in self.manifest.props},
                    night=weather.night if table.night is None else table.night,
                    rain=weather.rain if table.rain is None else table.rain,
                )
            )
        return scenes

    def add_picture(self, name: str | None, *key: str, called_after: str | None = None) -> str | None:
        """Load the picture `name`, or else the one in `art/` that is called after a thing. Return its name in a log.

        Returns None if there is neither, or if the picture is unusable. That is reported at `key` in play.toml if the
        name is from there. A picture that is past a limit is reported at its own file.
        """
        file = name or (called_after and self.pictures.named_after(called_after))
        try:
            return self.pictures.add(file, is_figure=key[0] != "scenes") if file else None
        except PlayError as error:
            self.faults.error(error.fault.file, error.fault.line, error.fault.message)
            return None
        except PictureError as error:
            report = self.faults.warn if error.missing else self.faults.error
            if name:
                report(self.toml, line_of_key(self.toml_text, key), f"{'.'.join(key)}: {error}")
            else:
                report(self.pictures.art, None, str(error))
            return None

    def _names_in_script(self, ids: list[str]) -> dict[str, str]:
        """The name of each of these puppets as the script spells it, with capitals as in a sentence."""
        labels = {identifier(label): label for label in self.script.speakers()}
        spelt = {name: labels.get(name, name.replace("-", " ")) for name in ids}
        return {
            name: (label.title() if label.isupper() or label.islower() else label).replace("'S", "'s")
            for name, label in spelt.items()
        }


def _opening_words(passages: list[Passage]) -> tuple[str, str]:
    """A scene's heading, and all else that comes before its first speech."""
    spoken = next((at for at, passage in enumerate(passages) if isinstance(passage, SpokenLine)), len(passages))
    headings = [at for at, passage in enumerate(passages[:spoken]) if isinstance(passage, SceneHeading)]
    words = [each.title if isinstance(each, SceneHeading) else each.text for each in passages[:spoken]]
    start = headings[-1] if headings else 0
    return words.pop(start) if headings else "", " ".join([*words[start:], *words[:start]])
