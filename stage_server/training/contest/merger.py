"""Unite a contest's rivals in one new company, whose actors have the best of what each rival learnt."""

from dataclasses import dataclass
from itertools import accumulate

from stage_server.agents.hermes.home import MEMORIES, MEMORY_CHARACTERS, OWN_SKILLS
from stage_server.play.skills import Skill, skill_files
from stage_server.text import joined_with_and
from stage_server.training.company import Charter, Company, memory_text
from stage_server.training.contest.standings import standings
from stage_server.training.contest.store import ContestStore


@dataclass(frozen=True)
class _RivalSkill:
    """A skill that may go into the merged company, with its version number and the rival company that has it."""

    skill: Skill
    version: int
    rival: Company


def merge(rivals: list[Company], merged: Company, roles: list[str], after_round: int, store: ContestStore) -> None:
    """Create the `merged` company from the rivals' memories and skills, and record in `store` what it starts with.

    The roles are dealt to the rivals in turn, the one with most points first. Each actor gets the highest version of
    every skill that any rival has for its role, and its own company's where versions tie. It keeps its own memory, and
    as much of its rivals' as there is room for. `after_round` is the last round that was played.
    """
    figures = standings(store)["companies"]
    ranked = sorted(rivals, key=lambda rival: -figures[rival.name]["points"])
    files = {}
    with store.writing():
        store.insert_if_new("companies", name=merged.name, directive="", merged_after=after_round)
        for seat, role in enumerate(roles):
            own = ranked[seat % len(ranked)]
            own_first = [own, *(rival for rival in ranked if rival is not own)]
            shared_columns = {"round": after_round, "company": merged.name, "role": role, "diff": ""}
            memory = _merged_memory(own_first, role)
            files[f"{role}/{MEMORIES[0]}"] = memory
            store.insert("snapshots", kind="memory", name="memory", version=1, text=memory, **shared_columns)
            for name, best in _best_skills(own_first, role, store).items():
                for path, text in skill_files({name: best.skill}).items():
                    files[f"{role}/{OWN_SKILLS}/{path}"] = text
                store.insert(
                    "snapshots",
                    kind="skill",
                    name=name,
                    version=best.version,
                    text=best.skill.text,
                    rival=None if best.rival is own else best.rival.name,
                    **shared_columns,
                )
        names = joined_with_and(rival.name.title() for rival in ranked)
        store.add_milestone(after_round + 1, merged.name, "merger", f"{names} unite as {merged.name.title()}")
    merged.create(Charter(), files, "merged")


def _merged_memory(rivals: list[Company], role: str) -> str:
    """Join the rivals' memory entries for a role into one memory file's text, in order and without duplicates.

    Entries beyond Hermes's limit on the length of a memory are dropped.
    """
    entries = list(dict.fromkeys(entry for rival in rivals for entry in rival.memory(role)))
    running_lengths = accumulate(len(memory_text([entry, ""])) for entry in entries)  # each with its separator
    return memory_text(
        [entry for entry, length in zip(entries, running_lengths, strict=True) if length <= MEMORY_CHARACTERS]
    )


def _best_skills(rivals: list[Company], role: str, store: ContestStore) -> dict[str, _RivalSkill]:
    """The highest version of each skill that is switched on for a role, by name. The earlier rival wins a tie."""
    best: dict[str, _RivalSkill] = {}
    for rival in rivals:
        for name, skill in rival.skills(role).items():
            if name in rival.switched_off(role):
                continue
            snapshot = store.latest_snapshot(rival.name, role, "skill", name)
            version = snapshot["version"] if snapshot else 1
            if skill.name not in best or version > best[skill.name].version:
                best[skill.name] = _RivalSkill(skill, version, rival)
    return best
