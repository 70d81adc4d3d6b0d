"""The tests need a browser and ffmpeg. Run as a program, this fetches whichever is missing."""

import os
import shutil
import subprocess
import sys

from stage_server.errors import TheaterError
from stage_server.export import dependencies


def from_debian():
    packages = [] if dependencies.system_browser() else ["chromium", "fonts-noto-color-emoji", "fonts-dejavu-core"]
    packages += [] if shutil.which("ffmpeg") else ["ffmpeg"]
    if packages and os.geteuid() == 0 and shutil.which("apt-get"):
        print(f"Installing {', '.join(packages)} ...", flush=True)
        install = ["install", "-y", "--no-install-recommends", "-o", "Dpkg::Options::=--force-unsafe-io", *packages]
        for step in (["update"], install):
            quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
            subprocess.run(["apt-get", "-qq", *step], env=quiet, stdout=subprocess.DEVNULL, check=False)


if __name__ == "__main__":
    from_debian()
    try:
        next(dependencies.browsers(print))
    except TheaterError as error:
        sys.exit(str(error))
