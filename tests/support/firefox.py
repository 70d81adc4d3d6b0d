"""A page in the system's Firefox, which Playwright cannot drive. It is spoken to in WebDriver BiDi."""

import base64
import io
import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image
from websockets.sync.client import connect

from stage_server.posix import DETACHED, kill_process_group
from tests.support.theater import eventually

OWN_FIREFOX = Path(sys.prefix) / "firefox"
"""Where `programs.py` installs Firefox if the system's packages cannot be used."""
_NAMES = ("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox", OWN_FIREFOX / "bin" / "firefox")
_QUIET = {
    "app.normandy.enabled": False,
    "app.update.enabled": False,
    "browser.newtab.preload": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.region.update.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
"""Preferences that switch off Firefox's own use of the network."""
_ABORTED = "status=2152398850"
"""What Firefox logs of a font that was still on its way when the page was left."""


def find_firefox():
    return next(filter(None, map(shutil.which, _NAMES)), None)


@contextmanager
def running_firefox(profile, proxy):
    """Start Firefox with a new profile. A request for anything but loopback goes to `proxy`, and no further."""
    program = find_firefox()
    assert program, "The tests need Firefox. Install it, or run scripts/test where it can use apt or micromamba."
    preferences = _QUIET | {"network.proxy.type": 1, "layout.frame_rate": 10}  # with no GPU, sixty take both cores
    for scheme in ("http", "ssl"):
        preferences[f"network.proxy.{scheme}"] = urlsplit(proxy).hostname
        preferences[f"network.proxy.{scheme}_port"] = urlsplit(proxy).port
    profile.mkdir()
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    # Without the last, a release of Firefox ignores the preference for its settings server.
    environment = os.environ | {
        "HOME": str(profile),
        "MOZ_CRASHREPORTER_DISABLE": "1",
        "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1",
    }
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with ExitStack() as stack:
        output = stack.enter_context((profile / "output.txt").open("wb"))
        process = stack.enter_context(
            subprocess.Popen(command, env=environment, stdout=output, stderr=output, **DETACHED)
        )
        stack.callback(kill_process_group, process.pid)
        address = profile / "WebDriverBiDiServer.json"
        eventually(lambda: process.poll() is not None or (address.exists() and address.read_text().endswith("}")))
        assert process.poll() is None, (profile / "output.txt").read_text()
        url = "ws://{ws_host}:{ws_port}/session".format(**json.loads(address.read_text()))
        yield Firefox(
            stack.enter_context(connect(url, proxy=None, max_size=None, open_timeout=120, ping_interval=None))
        )


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self.faults = []
        """Each uncaught error, and each that a page has logged."""
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = self._send("browsingContext.create", type="tab")["context"]
        self._send("browsingContext.setViewport", context=self._tab, viewport={"width": 960, "height": 540})

    def _send(self, method, **params):
        asked = next(self._ids)
        self._socket.send(json.dumps({"id": asked, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(120))).get("id") != asked:
            entry = message["params"] if message.get("method") == "log.entryAdded" else {}
            if entry.get("level") == "error" and _ABORTED not in entry["text"]:
                self.faults.append(entry["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def __call__(self, expression):
        """The value of an expression in the page, which may act as if the user had just clicked."""
        script = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        target = {"context": self._tab}
        answer = self._send("script.evaluate", expression=script, target=target, awaitPromise=True, userActivation=True)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def until(self, expression):
        eventually(lambda: self(expression) or self.faults, 120)
        assert self.faults == [], self.faults

    def wait_for(self, selector):
        self.until(f"document.querySelector({json.dumps(selector)})?.checkVisibility()")

    def picture(self):
        png = base64.b64decode(self._send("browsingContext.captureScreenshot", context=self._tab)["data"])
        return Image.open(io.BytesIO(png)).convert("RGB")
