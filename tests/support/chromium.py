"""Find a Chromium for the browser tests. Run as a program, it fetches one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def system_chromium():
    return next((path for name in [*NAMES, MAC] if (path := shutil.which(name))), None)


def playwright_chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def succeeds(*command):
    return subprocess.run(command, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}, check=False).returncode == 0


def fetch():
    print("Fetching Chromium for the browser tests ...", flush=True)
    if os.geteuid() == 0 and shutil.which("apt-get"):
        packages = ["chromium", "fonts-noto-color-emoji", "fonts-dejavu-core"]
        if succeeds("apt-get", "update", "-qq") and succeeds("apt-get", "install", "-y", "-qq", *packages):
            return True
    return succeeds(sys.executable, "-m", "playwright", "install", "chromium")


if __name__ == "__main__" and not (system_chromium() or playwright_chromium() or fetch()):
    sys.exit("The browser tests need Chromium or Chrome. Install one, and run this again.")
