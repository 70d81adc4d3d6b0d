"""A contest's SQLite file. A step and its results are committed together, so whatever is marked done is whole."""

import difflib
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from stage_server.analysis.report import Report
from stage_server.errors import InputError, TheaterError
from stage_server.log.actor_transcript import SKILL_VIEW, read_traces, transcript_path
from stage_server.log.events import Missed, Spending, Status
from stage_server.training.company import Company, joined_memory

FORMAT = 1
_MOST_VOTERS = 10_000

Row = dict[str, Any]


class ContestStore:
    def __init__(self, path: Path) -> None:
        self.path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._db = sqlite3.connect(path)
            self._db.row_factory = sqlite3.Row
            if not (written := self._db.execute("PRAGMA user_version").fetchone()[0]):
                self._db.executescript(f"BEGIN; {Path(__file__).with_name('schema.sql').read_text()} COMMIT;")
        except sqlite3.Error as error:
            raise InputError(f"{path}: this cannot be opened as a contest's evidence: {error}.") from error
        if written > FORMAT:
            raise InputError(f"{path}: this is format {written}, and this theater reads {FORMAT}. Upgrade it.")

    def close(self) -> None:
        self._db.close()

    def rows(self, table: str, **equal: object) -> list[Row]:
        """In the order that they were written."""
        where = " AND ".join(["1", *(f"{column} = :{column}" for column in equal)])
        return list(map(dict, self._db.execute(f"SELECT * FROM {table} WHERE {where} ORDER BY rowid", equal)))

    def put(self, table: str, existing: Literal["REPLACE", "IGNORE"] = "REPLACE", /, **row: object) -> None:
        """Within `writing`."""
        places = ", ".join(f":{column}" for column in row)
        self._db.execute(f"INSERT OR {existing} INTO {table} ({', '.join(row)}) VALUES ({places})", row)

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            with self._db:
                yield
        except sqlite3.Error as error:
            raise TheaterError(f"{self.path} can no longer be written: {error}.") from error

    @contextmanager
    def step(self, number: int, company: str, step: str) -> Iterator[None]:
        with self.writing():
            yield
            self.put("steps", round=number, company=company, step=step)

    def done(self, number: int, company: str, step: str) -> bool:
        return bool(self.rows("steps", round=number, company=company, step=step))

    def milestone(self, number: int, company: str, kind: str, text: str) -> None:
        """A company passes each kind once."""
        self.put("milestones", "IGNORE", round=number, company=company, kind=kind, text=text)

    def spend(self, number: int, company: str, spent: Spending, take: str | None = None) -> None:
        self.put("spending", round=number, company=company, take=take, **spent.model_dump(exclude={"refused"}))

    def latest(self, company: str, role: str, kind: str, name: str) -> Row | None:
        return next(reversed(self.rows("snapshots", company=company, role=role, kind=kind, name=name)), None)

    def witness(self, number: int, company: str, report: Report) -> None:
        """What a take spent, and each skill that Hermes really opened in it, whether or not the take was finished."""
        log = report.take.path
        self.spend(number, company, report.spending, log.stem)
        for role in report.roles:
            for place, trace in enumerate(read_traces(transcript_path(log, role))):
                if (trace.kind, trace.tool) != ("result", SKILL_VIEW):
                    continue
                own = self.latest(company, role, "skill", trace.text) or {}
                use = {"role": role, "skill": trace.text, "version": own.get("version"), "rival": own.get("rival")}
                self.put("skill_uses", round=number, company=company, take=log.stem, place=place, **use)
                self.milestone(number, company, "use", f"{role.title()} is the first to use a skill: {trace.text}")
                if rival := use["rival"]:
                    words = f"{role.title()} uses {trace.text}, a skill of former rival {rival.title()}"
                    self.milestone(number, company, f"rival-use/{role}/{trace.text}", words)

    def count(self, number: int, company: str, report: Report, *, finished: bool) -> None:
        """A scene is completed if the take was finished with no cue missed and no model lost.

        What a retake has kept is forgiven, since whatever broke off the take may have caused it.
        """
        summary, play = report.summary(), report.take.play
        own = [(played.happening, played.after.scene) for played in report.played_events if played.event.origin is None]
        missed = [scene for lapse, scene in own if isinstance(lapse, Missed)]
        lost = [status.role for status, _ in own if isinstance(status, Status) and status.state == "gone"]
        for role in lost:
            self.milestone(number, company, f"lost/{role}/{number}", f"An understudy takes over from {role.title()}")
        scenes = report.take.opening.settings.scenes or list(play.scene_named)
        completed = [scene for scene in scenes if finished and not lost and scene not in missed]
        counts = {"fidelity": summary["fidelity"], "ad_libs": summary["ad_libs"], "missed_cues": len(missed)}
        row = {"take": summary["take"], "round": number, "company": company, "scenes": ", ".join(scenes)}
        self.put("takes", scenes_completed=len(completed), **row, **counts)
        if completed:
            self.milestone(number, company, "scene", f"A first scene is completed: {completed[0]}")

    def snapshot(self, number: int, company: Company) -> None:
        """A text that differs from the last on record is a new version."""
        for role in company.roles():
            texts = {("skill", name): skill.text for name, skill in company.skills(role).items()}
            for (kind, name), text in (texts | {("memory", "memory"): joined_memory(company.memory(role))}).items():
                last = self.latest(company.name, role, kind, name) or {"version": 0, "text": "", "rival": None}
                changed = text != last["text"]
                lines = difflib.unified_diff(last["text"].splitlines(), text.splitlines(), lineterm="", n=1)
                row = {"round": number, "company": company.name, "role": role, "kind": kind, "name": name, "text": text}
                version, diff = last["version"] + changed, "\n".join(list(lines)[2:])
                self.put("snapshots", version=version, diff=diff, rival=last["rival"], **row)
                if changed and number:
                    self._note_growth(number, company.name, role.title(), kind, name, version)

    def _note_growth(self, number: int, company: str, actor: str, kind: str, name: str, version: int) -> None:
        if kind == "memory":
            self.milestone(number, company, "memory", f"{actor} is the first to write a memory")
        elif version == 1:
            self.milestone(number, company, "skill", f"{actor} writes the first skill: {name}")
        else:
            self.milestone(number, company, "revision", f"{actor} is the first to revise a skill: {name}")

    def vote(self, voter: str, company: str) -> bool:
        """A voter has one vote, and may move it. False if it is refused."""
        known = any(row["merged_after"] is None for row in self.rows("companies", name=company))
        if not known or (len(self.rows("votes")) >= _MOST_VOTERS and not self.rows("votes", voter=voter)):
            return False
        with self.writing():
            self.put("votes", voter=voter, company=company)
        return True
