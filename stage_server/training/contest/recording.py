"""Write in a contest's database what each take cost and achieved, and each company's memory and skills.

Each function here must be called within `ContestStore.writing` or `ContestStore.completing_step`.
"""

import difflib

from stage_server.analysis.report import Report
from stage_server.log.actor_transcript import SKILL_VIEW, read_traces, transcript_path
from stage_server.log.events import Missed
from stage_server.training.company import Company, memory_text
from stage_server.training.contest.authorship import unearned_kind
from stage_server.training.contest.store import ContestStore, Row
from stage_server.training.lost_seats import lost_seats

_NEVER_RECORDED: Row = {"version": 0, "text": "", "rival": None}
"""The row that is used as the previous snapshot of a memory or a skill which has never been recorded."""


def record_take_usage(store: ContestStore, round_number: int, company: str, report: Report) -> None:
    """Record what a take spent, and each time that an actor opened a skill, whether or not the take was finished.

    Recording the same take again counts nothing twice.
    """
    log = report.take.path
    store.add_spending(round_number, company, report.spending, log.stem)
    for role in report.roles:
        for place, trace in enumerate(read_traces(transcript_path(log, role))):
            if trace.kind != "result" or trace.tool != SKILL_VIEW:
                continue
            skill = trace.text
            snapshot = store.latest_snapshot(company, role, "skill", skill) or {}  # the play's own skills have none
            rival = snapshot.get("rival")
            store.insert(
                "skill_uses",
                round=round_number,
                company=company,
                role=role,
                skill=skill,
                version=snapshot.get("version"),
                rival=rival,
                take=log.stem,
                place=place,
            )
            store.add_milestone(round_number, company, "use", f"{role.title()} is the first to use a skill: {skill}")
            if rival:
                text = f"{role.title()} uses {skill}, a skill of former rival {rival.title()}"
                store.add_milestone(round_number, company, f"rival-use/{role}/{skill}", text)


def record_take_result(store: ContestStore, round_number: int, company: str, report: Report, *, finished: bool) -> None:
    """Record a take's completed scenes, fidelity to the script, ad-libs and missed cues, so that it counts for points.

    A scene is completed if the take was `finished`, no cue was missed in that scene, and no understudy took over from a
    model. Lapses in the part that a retake kept are ignored, since whatever broke off the earlier take may have caused
    them.
    """
    summary = report.summary()
    new_events = [played for played in report.played_events if played.event.origin is None]
    scenes_of_missed_cues = [played.after.scene for played in new_events if isinstance(played.happening, Missed)]
    lost_roles = lost_seats(new_events)
    for role in lost_roles:
        text = f"An understudy takes over from {role.title()}"
        store.add_milestone(round_number, company, f"lost/{role}/{round_number}", text)
    scenes = report.take.opening.settings.scenes or list(report.take.play.scene_named)
    completed = []
    if finished and not lost_roles:
        completed = [scene for scene in scenes if scene not in scenes_of_missed_cues]
    store.insert(
        "takes",
        take=summary["take"],
        round=round_number,
        company=company,
        scenes=", ".join(scenes),
        scenes_completed=len(completed),
        fidelity=summary["fidelity"],
        ad_libs=summary["ad_libs"],
        missed_cues=len(scenes_of_missed_cues),
    )
    if completed:
        store.add_milestone(round_number, company, "scene", f"A first scene is completed: {completed[0]}")


def record_snapshots(store: ContestStore, round_number: int, company: Company) -> None:
    """Record the present text of each actor's memory and skills. A text that has changed gets a new version number.

    Round 0 is what the company came with. A change in a later round may also be recorded as a milestone, which is a
    notable event such as the company's first skill.
    """
    for role in company.roles():
        texts = {("skill", name): skill.text for name, skill in company.skills(role).items()}
        texts["memory", "memory"] = memory_text(company.memory(role))
        for (kind, name), text in texts.items():
            last = store.latest_snapshot(company.name, role, kind, name) or _NEVER_RECORDED
            changed = text != last["text"]
            version = last["version"] + 1 if changed else last["version"]
            store.insert(
                "snapshots",
                round=round_number,
                company=company.name,
                role=role,
                kind=kind,
                name=name,
                version=version,
                text=text,
                diff=_diff(last["text"], text),
                rival=last["rival"],
            )
            unearned = store.rows("milestones", company=company.name, kind=unearned_kind(role, name, version))
            if changed and round_number > 0 and not (kind == "skill" and unearned):
                store.add_milestone(round_number, company.name, *_milestone_for_change(role, kind, name, version))


def _diff(old: str, new: str) -> str:
    """A unified diff of two texts, without the two lines that would name the files."""
    lines = difflib.unified_diff(old.splitlines(), new.splitlines(), lineterm="", n=1)
    return "\n".join(list(lines)[2:])


def _milestone_for_change(role: str, kind: str, name: str, version: int) -> tuple[str, str]:
    """The kind and the wording of the milestone, or notable event, for a new version of a memory or a skill."""
    actor = role.title()
    if kind == "memory":
        return "memory", f"{actor} is the first to write a memory"
    if version == 1:
        return "skill", f"{actor} writes the first skill: {name}"
    return "revision", f"{actor} is the first to revise a skill: {name}"
