"""A contest's figures, worked out from its evidence alone."""

import json
from typing import Any

from stage_server.log.events import Spending
from stage_server.training.contest.store import ContestStore, Row

POINTS = {"scenes": 8, "skills": 5, "versions": 3}


def standings(store: ContestStore) -> dict[str, Any]:
    companies = {row["name"]: _company(store, row) for row in store.rows("companies")}
    return {
        "play": store.rows("contest")[0]["play"],
        "companies": companies,
        "milestones": [_only(row, "round", "company", "text") for row in store.rows("milestones")],
    }


def standings_in_full(store: ContestStore) -> dict[str, Any]:
    """With what each company has written down, and what its leader last said."""
    figures = standings(store)
    companies = [{"name": name, **each, **_learning(store, name)} for name, each in figures["companies"].items()]
    posters = [each["rounds"][-1]["take"] for each in companies if each["rounds"]]
    noted = [
        len(store.rows("steps", company=each["name"], step="snapshot")) for each in companies if not each["merged"]
    ]
    return figures | {"completed": min(noted), "companies": companies, "points": POINTS, "posters": posters}


def _only(row: Row, *columns: str) -> Row:
    return {column: row[column] for column in columns}


def _company(store: ContestStore, company: Row) -> dict[str, Any]:
    """What a company came in with earns nothing."""
    name, start = company["name"], company["merged_after"] or 0
    snapshots, uses = store.rows("snapshots", company=name), store.rows("skill_uses", company=name)
    takes = [take for take in store.rows("takes", company=name) if take["scenes_completed"] is not None]
    skills = [row for row in snapshots if row["kind"] == "skill"]

    def earned(last: int) -> dict[str, int]:
        def new(*columns: str) -> int:
            held = [{tuple(row[c] for c in columns) for row in skills if row["round"] <= n} for n in (last, start)]
            return len(held[0] - held[1])

        scenes = sum(take["scenes_completed"] for take in takes if take["round"] <= last)
        counts = {"scenes": scenes, "skills": new("name"), "versions": new("role", "name", "version")}
        return counts | {"points": sum(POINTS[kind] * count for kind, count in counts.items())}

    def one_round(take: Row) -> dict[str, Any]:
        number = take["round"]
        rows = store.rows("spending", company=name, round=number)
        spent = sum((Spending.model_validate(row) for row in rows), Spending())
        noted = max((row["round"] for row in snapshots if row["round"] <= number), default=0)
        memories = (row["text"] for row in snapshots if (row["round"], row["kind"]) == (noted, "memory"))
        return _only(take, "round", "take", "scenes", "fidelity", "ad_libs", "missed_cues") | {
            "points": earned(number)["points"],
            "tokens": spent.input_tokens + spent.output_tokens,
            "cost": spent.cost,
            "memory": sum(map(len, memories)),
        }

    return {
        "directive": company["directive"],
        "merged": company["merged_after"] is not None,
        **earned(max((take["round"] for take in takes), default=start)),
        "votes": len(store.rows("votes", company=name)),
        "rounds": list(map(one_round, takes)),
        "skill_uses": [_only(use, "round", "role", "skill", "version", "rival") for use in uses],
    }


def _learning(store: ContestStore, name: str) -> dict[str, Any]:
    snapshots, plans = store.rows("snapshots", company=name), store.rows("plans", company=name)
    now = [row for row in snapshots if row["round"] == snapshots[-1]["round"] and row["text"]]
    written = [
        _only(row, "role", "kind", "name", "version", "text", "rival")
        | {"changes": [_only(old, "round", "version", "diff") for old in snapshots if _same(old, row) and old["diff"]]}
        for row in now
    ]
    return {"written": written, "plan": plans[-1] | {"notes": json.loads(plans[-1]["notes"])} if plans else None}


def _same(one: Row, other: Row) -> bool:
    return all(one[column] == other[column] for column in ("role", "kind", "name"))
