"""Keep cutouts on disk from one export to the next. A cutout is a picture that the browser has made into paper pieces.

Each is one file in the user's cache, named by a hash of its picture, its resolution, the browser and the code that
baked it. So none can be out of date. A file that is lost or damaged is baked again, even in the middle of an export.

A file has a line with checksums, a line with the cutout's JSON, and then the RGBA pixels of each piece in turn.
"""

import hashlib
import io
import json
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from stage_server.installer import user_cache
from stage_server.limits import MB
from stage_server.scratch import scratch_folder, temporary_folder

MOST_BYTES = 1000 * MB
"""The size that the cache is brought down to after an export. The cutouts that were used longest ago go first."""


class CutoutCache:
    """The cutouts that one browser has baked, by the keys that `web/js/art/store.js` gives them."""

    def __init__(self, folder: Path, spare_folder: Path, browser_version: str) -> None:
        """What cannot be written in `folder`, because it is full or read-only, is kept in `spare_folder`."""
        self._folders = folder, spare_folder
        self._browser_version = browser_version

    def description(self, key: str) -> bytes | None:
        """The JSON of a cutout's pieces and their measurements, or None if it is not here."""
        for path in self._paths(key):
            with suppress(OSError, ValueError), path.open("rb") as file:
                description, _ = _read_head(file)
                with suppress(OSError):
                    os.utime(path)
                return description
        return None

    def piece(self, key: str, index: int) -> tuple[int, bytes] | None:
        """The width and the RGBA pixels of one piece of a cutout, or None if they have been lost or damaged."""
        for path in self._paths(key):
            with suppress(OSError, ValueError, IndexError), path.open("rb") as file:
                description, checksums = _read_head(file)
                sizes = _sizes(description)
                file.seek(sum(4 * width * height for width, height in sizes[:index]), os.SEEK_CUR)
                width, height = sizes[index]
                pixels = file.read(4 * width * height)
                if zlib.crc32(pixels) == checksums[index]:
                    return width, pixels
        return None

    def keep(self, key: str, sent: bytes) -> None:
        """Keep a cutout, which is sent as a line of JSON and then its pixels. Raises OSError if there is no room."""
        start = sent.index(b"\n") + 1
        checksums = [zlib.crc32(sent[:start])]
        for width, height in _sizes(sent[:start]):
            checksums.append(zlib.crc32(memoryview(sent)[start : start + 4 * width * height]))
            start += 4 * width * height
        data = json.dumps(checksums).encode() + b"\n", sent
        path, spare_path = self._paths(key)
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with scratch_folder(path.parent) as scratch:  # not synced, since the checksums would show any loss
                _write(scratch / path.name, data)
                (scratch / path.name).replace(path)
        except OSError:
            _write(spare_path, data)

    def trim(self) -> None:
        """Delete the cutouts that were used longest ago, until the rest fit in `MOST_BYTES`."""
        with suppress(OSError):  # another export may be trimming it too
            files = [(path.stat(), path) for path in self._folders[0].glob("*.cutout")]
            total = 0
            for found, path in sorted(files, key=lambda file: -file[0].st_mtime):
                total += found.st_size
                if total > MOST_BYTES:
                    path.unlink()

    def _paths(self, key: str) -> list[Path]:
        name = hashlib.sha256(f"{self._browser_version} {key}".encode()).hexdigest()[:32]
        return [folder / f"{name}.cutout" for folder in self._folders]


def _write(path: Path, parts: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(parts)


def _read_head(file: io.BufferedReader) -> tuple[bytes, list[int]]:
    """Read a cutout's JSON, and the checksum of each of its pieces. Raises ValueError if they are damaged."""
    checksums, description = json.loads(file.readline(MB)), file.readline(MB)
    if not isinstance(checksums, list) or checksums[:1] != [zlib.crc32(description)]:
        raise ValueError("The cutout is damaged.")
    return description, checksums[1:]


def _sizes(description: bytes) -> list[tuple[int, int]]:
    """The width and height, in pixels, of each piece of a cutout."""
    return [(piece["sprite"]["columns"], piece["sprite"]["rows"]) for piece in json.loads(description)["pieces"]]


@contextmanager
def open_cutout_cache(browser_version: str) -> Iterator[CutoutCache]:
    """Yield the user's cache of cutouts for one browser, and trim it after the block."""
    with temporary_folder() as spare_folder:
        cache = CutoutCache(user_cache() / "cutouts", spare_folder, browser_version)
        yield cache
        cache.trim()
