"""Work out a contest's points and other figures from its database alone."""

import json
from typing import Any

from stage_server.log.events import Spending
from stage_server.training.contest.authorship import unearned_kind
from stage_server.training.contest.store import ContestStore, Row

POINTS = {"scenes": 8, "skills": 5, "versions": 3}
"""The points for each scene completed, each new name of a skill, and each new version of an actor's skill."""


def standings(store: ContestStore) -> dict[str, Any]:
    """A contest's JSON output: the play, each company's points and figures by round, the leaders and the milestones.

    The leaders are the rivals with the most points, so two or more are a tie. A milestone is a notable event, such as a
    company's first skill.
    """
    companies = {row["name"]: _company_figures(store, row) for row in store.rows("companies")}
    return {
        "play": store.rows("contest")[0]["play"],
        "companies": companies,
        "leaders": _leaders(companies),
        "milestones": [_pick(row, "round", "company", "text") for row in store.rows("milestones")],
    }


def standings_in_full(store: ContestStore) -> dict[str, Any]:
    """The standings for the scoreboard and the report, with each company's memory, skills and leader's last plan."""
    figures = standings(store)
    companies = [
        {"name": name, **company, "written": _memories_and_skills(store, name), "plan": _last_plan(store, name)}
        for name, company in figures["companies"].items()
    ]
    last_take_ids = [company["rounds"][-1]["take"] for company in companies if company["rounds"]]
    rivals = [company["name"] for company in companies if not company["merged"]]
    rounds_completed = min(len(store.rows("steps", company=rival, step="snapshot")) for rival in rivals)
    return figures | {"completed": rounds_completed, "companies": companies, "points": POINTS, "posters": last_take_ids}


def _leaders(companies: dict[str, dict[str, Any]]) -> list[str]:
    """The names of the rivals that have the most points. Empty until a rival has played a take."""
    rivals = {name: company for name, company in companies.items() if not company["merged"]}
    if not any(company["rounds"] for company in rivals.values()):
        return []
    most = max(company["points"] for company in rivals.values())
    return [name for name, company in rivals.items() if company["points"] == most]


def _pick(row: Row, *columns: str) -> Row:
    """A copy of a row with only these columns."""
    return {column: row[column] for column in columns}


def _company_figures(store: ContestStore, company: Row) -> dict[str, Any]:
    """One company's points, votes, figures by round and uses of skills.

    Skills that it entered with earn no points, and nor do those that were added or changed outside the contest.
    """
    name = company["name"]
    entered_after = company["merged_after"] or 0
    snapshots = store.rows("snapshots", company=name)
    skill_snapshots = [row for row in snapshots if row["kind"] == "skill"]
    marks = {row["kind"] for row in store.rows("milestones", company=name)}
    earned = [row for row in skill_snapshots if unearned_kind(row["role"], row["name"], row["version"]) not in marks]
    takes = store.counted_takes(company=name)
    skill_uses = store.rows("skill_uses", company=name)

    def earned_by(round_number: int) -> dict[str, int]:
        """The scenes completed, new skills and new versions of skills up to the end of a round, and their points."""
        so_far = [row for row in earned if row["round"] <= round_number]
        came_with = [row for row in skill_snapshots if row["round"] <= entered_after]
        counts = {
            "scenes": sum(take["scenes_completed"] for take in takes if take["round"] <= round_number),
            "skills": _count_new([row for row in so_far if row["version"] == 1], came_with, "name"),
            "versions": _count_new(so_far, came_with, "role", "name", "version"),
        }
        return counts | {"points": sum(POINTS[kind] * count for kind, count in counts.items())}

    def round_figures(take: Row) -> dict[str, Any]:
        round_number = take["round"]
        spending = store.rows("spending", company=name, round=round_number)
        spent = sum((Spending.model_validate(row) for row in spending), Spending())
        return _pick(take, "round", "take", "scenes", "fidelity", "ad_libs", "missed_cues") | {
            "points": earned_by(round_number)["points"],
            "tokens": spent.input_tokens + spent.output_tokens,
            "cost": spent.cost,
            "memory": _memory_characters(snapshots, round_number),
        }

    last_round = max((take["round"] for take in takes), default=entered_after)
    return {
        "directive": company["directive"],
        "merged": company["merged_after"] is not None,
        **earned_by(last_round),
        "votes": len(store.rows("votes", company=name)),
        "rounds": [round_figures(take) for take in takes],
        "skill_uses": [_pick(use, "round", "role", "skill", "version", "rival") for use in skill_uses],
    }


def _count_new(rows: list[Row], old_rows: list[Row], *columns: str) -> int:
    """How many different combinations of these columns are in `rows` but not in `old_rows`."""
    values = {tuple(row[column] for column in columns) for row in rows}
    old_values = {tuple(row[column] for column in columns) for row in old_rows}
    return len(values - old_values)


def _memory_characters(snapshots: list[Row], round_number: int) -> int:
    """The total characters in a company's memories, as last recorded in or before this round."""
    latest_round = max((row["round"] for row in snapshots if row["round"] <= round_number), default=0)
    return sum(len(row["text"]) for row in snapshots if row["round"] == latest_round and row["kind"] == "memory")


def _memories_and_skills(store: ContestStore, company: str) -> list[Row]:
    """A company's memories and skills as last recorded, each with its history of diffs. Empty ones are left out."""
    snapshots = store.rows("snapshots", company=company)
    latest = [row for row in snapshots if row["round"] == snapshots[-1]["round"] and row["text"]]
    return [
        _pick(row, "role", "kind", "name", "version", "text", "rival") | {"changes": _changes_to(row, snapshots)}
        for row in latest
    ]


def _changes_to(snapshot: Row, snapshots: list[Row]) -> list[Row]:
    """The round, version and diff of each change to the memory or skill that `snapshot` is of."""
    subject = _pick(snapshot, "role", "kind", "name")
    history = [row for row in snapshots if _pick(row, "role", "kind", "name") == subject]
    return [_pick(row, "round", "version", "diff") for row in history if row["diff"]]


def _last_plan(store: ContestStore, company: str) -> Row | None:
    """The scene and the notes that a company's leader last gave, if it has given any."""
    plans = store.rows("plans", company=company)
    if not plans:
        return None
    return plans[-1] | {"notes": json.loads(plans[-1]["notes"])}
