"""Unite the rivals in one company."""

from itertools import accumulate

from stage_server.agents.hermes.home import MEMORIES, MEMORY_CHARACTERS, OWN_SKILLS
from stage_server.play.skills import files_of
from stage_server.training.company import Charter, Company, joined_memory
from stage_server.training.contest.standings import standings
from stage_server.training.contest.store import ContestStore


def merge(rivals: list[Company], merged: Company, roles: list[str], after: int, store: ContestStore) -> None:
    """The seats are dealt to the rivals in turn, the winner first.

    Each actor gets the highest version of every skill that was written for its role, and its own where versions tie. It
    keeps its own memory, and as much of its rivals' as there is room for.
    """
    points = standings(store)["companies"]
    ranked, files = sorted(rivals, key=lambda rival: -points[rival.name]["points"]), {}
    with store.writing():
        store.put("companies", "IGNORE", name=merged.name, directive="", merged_after=after)
        for seat, role in enumerate(roles):
            own = ranked[seat % len(ranked)]
            sources = [own, *(rival for rival in ranked if rival is not own)]
            entries = list(dict.fromkeys(entry for source in sources for entry in source.memory(role)))
            lengths = accumulate(len(joined_memory([entry, ""])) for entry in entries)
            kept = [entry for entry, length in zip(entries, lengths, strict=True) if length <= MEMORY_CHARACTERS]
            files[f"{role}/{MEMORIES[0]}"] = memory = joined_memory(kept)
            row = {"round": after, "company": merged.name, "role": role, "diff": ""}
            store.put("snapshots", kind="memory", name="memory", version=1, text=memory, **row)
            offers = [
                ((store.latest(source.name, role, "skill", name) or {"version": 1})["version"], source, skill)
                for source in sources
                for name, skill in source.skills(role).items()
                if name not in source.switched_off(role)
            ]
            for name in dict.fromkeys(skill.name for _, _, skill in offers):
                version, source, skill = max(
                    (each for each in offers if each[2].name == name), key=lambda each: each[0]
                )
                files |= {f"{role}/{OWN_SKILLS}/{path}": text for path, text in files_of({name: skill}).items()}
                about = {"version": version, "text": skill.text, "rival": None if source is own else source.name}
                store.put("snapshots", kind="skill", name=name, **about, **row)
        names = " and ".join(rival.name.title() for rival in ranked)
        store.milestone(after + 1, merged.name, "merger", f"{names} unite as {merged.name.title()}")
    merged.found(Charter(), files, "merged")
