"""Read and write a contest's evidence: one SQLite file, whose tables are in schema.sql.

A step is one piece of a company's round: `take`, `plan`, `notes/ROLE` or, last, `snapshot`. A step and its results are
committed together, so whatever is marked done is whole.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from stage_server.errors import InputError, TheaterError
from stage_server.log.events import Spending

FORMAT = 1
"""The version of the schema, which the file holds as its `user_version`."""
_MOST_VOTERS = 10_000

Row = dict[str, Any]
"""One row of a table, by the names of its columns."""


class ContestStore:
    """A connection to the SQLite file that holds a contest's evidence: its takes, spending, notes, skills and votes.

    The methods that insert or add a row must be called within `writing`.
    """

    def __init__(self, path: Path) -> None:
        """Open the file, or create it. Raises InputError if it cannot be opened, or is of a later format."""
        self.path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with ExitStack() as on_failure:
                self._db = on_failure.enter_context(closing(sqlite3.connect(path)))
                self._db.row_factory = sqlite3.Row
                self._prepare_tables()
                on_failure.pop_all()
        except sqlite3.Error as error:
            raise InputError(f"{path}: this cannot be opened as a contest's evidence: {error}.") from error

    def _prepare_tables(self) -> None:
        """Create the tables in a new file. Raises InputError for a file of a later format."""
        found = self._db.execute("PRAGMA user_version").fetchone()[0]
        if found > FORMAT:
            raise InputError(f"{self.path}: this is format {found}, and this theater reads {FORMAT}. Upgrade it.")
        if found == 0:
            self._db.executescript(f"BEGIN; {Path(__file__).with_name('schema.sql').read_text()} COMMIT;")

    def close(self) -> None:
        """Close the connection to the file."""
        self._db.close()

    def rows(self, table: str, **equal: object) -> list[Row]:
        """The rows of a table whose columns have these values, in the order that they were written."""
        where = " AND ".join(["1", *(f"{column} = :{column}" for column in equal)])
        return list(map(dict, self._db.execute(f"SELECT * FROM {table} WHERE {where} ORDER BY rowid", equal)))

    def counted_takes(self, **equal: object) -> list[Row]:
        """The rows of `takes` that have these values and count towards the standings. One that broke off does not."""
        return [take for take in self.rows("takes", **equal) if take["scenes_completed"] is not None]

    def latest_snapshot(self, company: str, role: str, kind: str, name: str) -> Row | None:
        """The newest row that records the text and version of an actor's memory or skill. None if there is none.

        `kind` is `memory` or `skill`, and `name` is the skill's name or else `memory`.
        """
        snapshots = self.rows("snapshots", company=company, role=role, kind=kind, name=name)
        return snapshots[-1] if snapshots else None

    def is_step_done(self, round_number: int, company: str, step: str) -> bool:
        """Whether a company has completed this step of a round, in this command or an earlier one."""
        return bool(self.rows("steps", round=round_number, company=company, step=step))

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Commit all that the block writes, or none of it if it raises. Raises TheaterError if SQLite fails."""
        try:
            with self._db:
                yield
        except sqlite3.Error as error:
            raise TheaterError(f"{self.path} can no longer be written: {error}.") from error

    @contextmanager
    def completing_step(self, round_number: int, company: str, step: str) -> Iterator[None]:
        """Commit what the block writes, as `writing` does, and mark a step as done in the same transaction."""
        with self.writing():
            yield
            self.insert("steps", round=round_number, company=company, step=step)

    def insert(self, table: str, /, **row: object) -> None:
        """Write a row, in place of any that has the same key."""
        self._insert("REPLACE", table, row)

    def insert_if_new(self, table: str, /, **row: object) -> None:
        """Write a row, unless there is already one with the same key."""
        self._insert("IGNORE", table, row)

    def add_milestone(self, round_number: int, company: str, kind: str, text: str) -> None:
        """Record a notable event, such as a first skill, unless the company already has one of this `kind`."""
        self.insert_if_new("milestones", round=round_number, company=company, kind=kind, text=text)

    def add_spending(self, round_number: int, company: str, spent: Spending, take_id: str | None = None) -> None:
        """Record what a company spent on a take, or on notes if there is no `take_id`. A take has only one row."""
        amounts = spent.model_dump(exclude={"refused"})
        self.insert("spending", round=round_number, company=company, take=take_id, **amounts)

    def vote(self, voter: str, company: str) -> bool:
        """Save a viewer's vote for a company, in place of any earlier vote of theirs, and return whether it counted.

        It is refused if the company is not one of the rivals, or if the voter is new and there are `_MOST_VOTERS`
        already.
        """
        is_rival = any(row["merged_after"] is None for row in self.rows("companies", name=company))
        if not is_rival or (len(self.rows("votes")) >= _MOST_VOTERS and not self.rows("votes", voter=voter)):
            return False
        with self.writing():
            self.insert("votes", voter=voter, company=company)
        return True

    def vote_of(self, voter: str) -> str | None:
        """The company that a viewer has voted for in this contest. None if that viewer has not voted."""
        return next((row["company"] for row in self.rows("votes", voter=voter)), None)

    def _insert(self, on_conflict: str, table: str, row: Row) -> None:
        placeholders = ", ".join(f":{column}" for column in row)
        self._db.execute(f"INSERT OR {on_conflict} INTO {table} ({', '.join(row)}) VALUES ({placeholders})", row)
