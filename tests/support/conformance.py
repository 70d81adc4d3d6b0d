"""Run the official MCP conformance scenarios that apply to a product server.

The suite cannot send a bearer token, so it talks through a relay that adds one and changes nothing else.
"""

import http.client
import subprocess
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.theater import Theater

SUITE = "@modelcontextprotocol/conformance@0.1.16"
# The others need tools, prompts or resources with the suite's own names, sessions, or capabilities not claimed here.
SCENARIOS = [
    "server-initialize",
    "ping",
    "tools-list",
    "prompts-list",
    "dns-rebinding-protection",
]


class Relay(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def relay(self):
        stage = http.client.HTTPConnection(urlsplit(self.server.stage["mcp"]).netloc)
        headers = dict(self.headers) | {"Authorization": f"Bearer {self.server.stage['seats']['bottom']}"}
        stage.request(self.command, self.path, self.rfile.read(int(self.headers.get("Content-Length", 0))), headers)
        reply = stage.getresponse()
        self.send_response_only(reply.status)
        for name, value in reply.getheaders():
            if name.lower() not in ("transfer-encoding", "connection"):
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.read())
        stage.close()

    do_GET = do_POST = do_DELETE = relay


def main():
    with tempfile.TemporaryDirectory() as folder, ThreadingHTTPServer(("127.0.0.1", 0), Relay) as relay:
        running = Theater(Path(folder), "serve", "--headless", "--json", "--port", "0")
        try:
            relay.stage = running.record()
            threading.Thread(target=relay.serve_forever, daemon=True).start()
            command = [
                "npx",
                "--yes",
                SUITE,
                "server",
                "--url",
                f"http://127.0.0.1:{relay.server_port}/mcp",
                "--scenario",
            ]
            failed = [
                name for name in SCENARIOS if subprocess.run([*command, name], cwd=folder, check=False).returncode
            ]
        finally:
            running.close()
    print(f"{len(SCENARIOS) - len(failed)} passed, {len(failed)} failed", *failed)
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
