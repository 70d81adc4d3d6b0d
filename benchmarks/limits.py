"""Measure the CPU time and memory that the command takes to refuse input past a limit, and to accept ordinary input.

Run: .venv/bin/python -m benchmarks.limits [WORD ...]

With words, it runs only the cases whose names have one of them.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from stage_server import limits
from tests.support.oversized import ALIAS_BOMB, ENTITY_BOMB, USE_BOMB, claiming, image, log_line, nested, png, svg
from tests.support.theater import GOLDEN, ROOT, THEATER, environment

MAX_TIME_RATIO, MAX_MEMORY_RATIO = 3, 2
"""The targets: a refusal's CPU time and peak memory, as multiples of the same command's on small, clean files."""
COMMANDS = {
    "check": ["check", "play"],
    "config": ["check", "play", "--cast", "mine"],
    "report": ["report", "take.jsonl"],
    "export": ["export", "take.jsonl", "-o", "take.html"],
    "export --art": ["export", "take.jsonl", "-o", "take.html", "--art", "pictures"],
    "company": ["company", "globe", "--logs", "."],
}
# A child's peak memory starts at its parent's, so the command is started by this small program.
METER = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:], stdout=sys.stderr)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, used.ru_utime + used.ru_stime, used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
"""
HELLO = log_line('"text": "' + "Hello. " * 15 + '"')
STORED = json.loads((GOLDEN / "take-1.jsonl").read_text("utf-8").split("\n")[0])["args"]["play"]["puppets"]["ann"][
    "art"
]
LOG, TOML, SKILL = "take.jsonl", "play/play.toml", "play/skills/a/SKILL.md"
PNG, SVG = "play/art/ann.png", "play/art/ann.svg"


@dataclass(frozen=True)
class Case:
    """A command, and one file to write over the clean ones before it runs."""

    name: str
    command: str
    file: str
    content: Callable[[], str | bytes]
    says: str | None = "limit"
    """Words that the refusal must have. None for input that must be accepted."""


def photograph() -> bytes:
    """A JPEG with the pixels, and about the bytes, of one from a 50-megapixel phone."""
    with tempfile.TemporaryFile() as file:
        Image.effect_noise((2040, 1536), 40).convert("RGB").resize((8160, 6144)).save(file, "JPEG", quality=80)
        file.seek(0)
        return file.read()


def long_play() -> str:
    return "ANN\nOn and on and on I go, and never stop.\n\nBOB\nSo I see.\n\n" * 500


CASES = [
    Case("log: nested 300 deep", "export", LOG, lambda: log_line(f'"x": {nested(300)}')),
    Case("log: 31 MB, then too deep", "report", LOG, lambda: HELLO * 140_000 + log_line(f'"x": {nested(300)}')),
    Case("log: ten million lists", "report", LOG, lambda: log_line(f'"x": [{"[]," * 10_000_000}0]')),
    Case("log: a million digits", "report", LOG, lambda: log_line(f'"x": {"9" * 1_000_000}')),
    Case("log: one byte too many", "report", LOG, lambda: bytes(limits.LOG_BYTES + 1)),
    Case("log: the sample", "report", LOG, (ROOT / "logs" / "sample.jsonl").read_bytes, None),
    Case("toml: nested 500 deep", "check", TOML, lambda: f"x = {nested(500)}"),
    Case("toml: a 40 kB dotted key", "check", TOML, lambda: "a." * 20_000 + "a = 1"),
    Case("toml: 2 MB of dotted keys", "check", TOML, lambda: "".join(f"k{n}{'.a' * 99} = 1\n" for n in range(9000))),
    Case("toml: 19,000 bad keys", "check", TOML, lambda: "".join(f"k{n} = 1\n" for n in range(19_000)), "50 faults"),
    Case("config: a 40 kB dotted key", "config", "config.toml", lambda: "a." * 20_000 + "a = 1"),
    Case("skill: nested 5,000 deep", "check", SKILL, lambda: f"---\nx: {nested(5000)}\n---\n"),
    Case("skill: a billion aliases", "check", SKILL, lambda: f"---\n{ALIAS_BOMB}---\n"),
    Case("prompt: a title 2,000 times", "check", "play/prompt.mustache", lambda: "{{title}}" * 2000),
    Case("script: a line of 2 MB", "check", "play/script.fountain", lambda: "ANN\nHi.\n\n" + "[[a" * 690_000),
    Case("script: 1,000 speeches", "check", "play/script.fountain", long_play, None),
    Case("company: ten million lists", "company", "companies/globe/company.json", lambda: f"[{'[],' * 10_000_000}0]"),
    Case("picture: 13,000 px PNG", "check", PNG, lambda: png(13_000, 13_000)),
    Case("picture: 30,000 px PNG", "check", PNG, lambda: png(30_000, 30_000)),
    Case("picture: 200-megapixel JPEG", "check", "play/art/ann.jpg", lambda: claiming("JPEG", 16_320, 12_240)),
    Case("picture: 16,000 px WebP", "check", "play/art/ann.webp", lambda: claiming("WEBP", 16_000, 16_000)),
    Case("picture: 60,000 px GIF", "check", PNG, lambda: claiming("GIF", 60_000, 60_000)),
    Case("picture: SVG nested a million deep", "check", SVG, lambda: svg("<g>" * 10**6 + "</g>" * 10**6)),
    Case("picture: SVG of 5 million elements", "check", SVG, lambda: svg("<g/>" * 5_000_000)),
    Case("picture: SVG of a billion uses", "check", SVG, lambda: USE_BOMB),
    Case("picture: SVG of a billion entities", "check", SVG, lambda: ENTITY_BOMB, "made of other entities"),
    Case("picture: SVG round a 30,000 px PNG", "check", SVG, lambda: svg(image(png(30_000, 30_000)))),
    Case("picture: 13,000 px PNG", "export --art", "pictures/ann.png", lambda: png(13_000, 13_000)),
    Case("picture: stored, a billion uses", "export", f"art/{STORED}", lambda: USE_BOMB, None),
    Case("picture: 50-megapixel JPEG", "check", "play/art/ann.jpg", photograph, None),
    Case("picture: 50-megapixel JPEG", "export --art", "pictures/bob.jpg", photograph, None),
]


def clean_files() -> dict[str, str | bytes]:
    """The small files with which every command gets as far as reading all its input."""
    return {
        "play/script.fountain": f"Title: {'Duo ' * 2000}\n\nANN\nHello.\n\nBOB\nHello.\n",
        "config.toml": "",
        LOG: (GOLDEN / "take-1.jsonl").read_bytes(),
        "pictures/ann.png": png(100, 100),
    }


def measure(command: str, files: dict[str, str | bytes]) -> tuple[int, float, float, str]:
    """Run a command among these files. Returns its exit status, its CPU seconds, its peak MB and what it said."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(GOLDEN / "company-1", folder / "companies" / "globe")
        for file, content in (clean_files() | files).items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_bytes(content if isinstance(content, bytes) else content.encode())
        done = subprocess.run(
            [sys.executable, "-c", METER, THEATER, *COMMANDS[command]],
            cwd=folder,
            env=environment(THEATER_CONFIG="config.toml"),
            capture_output=True,
            text=True,
            check=True,
        )
    status, seconds, megabytes = done.stdout.split()
    return int(status), float(seconds), float(megabytes), " ".join(done.stderr.split())


def main() -> None:
    """Print each case beside its command's clean run, and exit with an error if any misses a target."""
    cases = [case for case in CASES if not sys.argv[1:] or any(word in case.name for word in sys.argv[1:])]
    clean = {command: measure(command, {}) for command in dict.fromkeys(case.command for case in cases)}
    missed = []
    print(f"{'Input':36} {'Command':13} {'Result':9} {'CPU s':>6} {'clean':>6} {'MB':>5} {'clean':>6}")
    for case in cases:
        status, seconds, megabytes, words = measure(case.command, {case.file: case.content()})
        _, clean_seconds, clean_megabytes, _ = clean[case.command]
        result = {0: "accepted", 2: "refused"}.get(status, "crashed")
        figures = f"{seconds:6.2f} {clean_seconds:6.2f} {megabytes:5.0f} {clean_megabytes:6.0f}"
        print(f"{case.name:36} {case.command:13} {result:9} {figures}", flush=True)
        if case.says is None:
            met = result == "accepted"
        else:
            cheap = seconds <= MAX_TIME_RATIO * clean_seconds and megabytes <= MAX_MEMORY_RATIO * clean_megabytes
            met = cheap and result == "refused" and case.says in words and Path(case.file).name in words
        if not met:
            missed.append(case.name)
    sys.exit(f"Missed: {'; '.join(missed)}." if missed else 0)


if __name__ == "__main__":
    main()
