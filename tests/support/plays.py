"""Small plays for tests of the cast."""

from collections import Counter

from tests.support.theater import events_in


def round_robin(folder, roles, rounds=2):
    """Write a play in which each role has a line in each round, and return its folder."""
    folder.mkdir()
    speeches = [f"{role.upper()}\nThis is {role} in round {n}.\n" for n in range(rounds) for role in roles]
    (folder / "script.fountain").write_text("\n".join(speeches))
    return folder


def lines_by(log):
    """Count the lines of a round robin that each role said in a log."""
    return Counter(event["agent_id"] for event in events_in(log) if event["args"].get("text", "").startswith("This is"))
