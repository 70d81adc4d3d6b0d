"""Fetch Chromium, Firefox and ffmpeg for the tests, if any is missing. Run it as a program."""

import os
import shutil
import subprocess
import sys

from stage_server.errors import TheaterError
from stage_server.export import programs
from stage_server.export.browser import working_browser
from stage_server.posix import is_root
from stage_server.progress import Reporter
from tests.support.firefox import OWN_FIREFOX, find_firefox


def has_font_for(language):
    return shutil.which("fc-list") and subprocess.check_output(["fc-list", f":lang={language}"])


def install_from_debian():
    """Install whichever is missing with apt, if this is root on a system that has it."""
    packages = []
    if not programs.system_browsers():
        packages += ["chromium", "fonts-noto-color-emoji", "fonts-dejavu-core"]
    if not has_font_for("ja"):
        packages.append("fonts-droid-fallback")
    if not shutil.which("ffmpeg"):
        packages.append("ffmpeg")
    if not find_firefox():
        packages.append("firefox-esr")
    if packages and is_root() and shutil.which("apt-get"):
        print(f"Installing {', '.join(packages)} ...", flush=True)
        install = ["install", "-y", "--no-install-recommends", "-o", "Dpkg::Options::=--force-unsafe-io", *packages]
        for step in (["update"], install):
            quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
            subprocess.run(["apt-get", "-qq", *step], env=quiet, stdout=subprocess.DEVNULL, check=False)


def install_firefox_from_conda():
    """Install Firefox in the virtual environment with micromamba, if it is still missing, as it is without root."""
    if not find_firefox() and shutil.which("micromamba"):
        print("Installing Firefox ...", flush=True)
        create = ["create", "-qy", "-p", OWN_FIREFOX, "--override-channels", "-c", "conda-forge", "firefox", "gtk3"]
        subprocess.run(["micromamba", *create, "alsa-lib"], stdout=subprocess.DEVNULL, check=False)


if __name__ == "__main__":
    install_from_debian()
    install_firefox_from_conda()
    try:
        working_browser(Reporter(lambda remark: print(remark.text, flush=True)))
    except TheaterError as error:
        sys.exit(str(error))
