"""A stand-in for OpenRouter, on loopback. It speaks the OpenAI streaming protocol, and is the tests' only model.

It is also given to the processes under test as their proxy, so that any reach for another host is seen and refused.
"""

import atexit
import json
import shutil
import ssl
import tempfile
import threading
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.support.acting import Reply, act, role_of

KEY = "sk-or-v1-0123456789abcdef0123456789abcdef"
MISTRAL = "mistralai/mistral-small-2603"
# List prices in July 2026, in dollars for a million tokens in and out.
PRICES = {
    "z-ai/glm-5": (0.60, 1.92),
    "openai/gpt-5.4": (2.50, 15),
    "google/gemini-3-flash-preview": (0.50, 3),
    "mistralai/mistral-small-2603": (0.15, 0.60),
    "minimax/minimax-m2.7": (0.18, 0.72),
    "anthropic/claude-sonnet-4.6": (3, 15),
    "moonshotai/kimi-k2.5": (0.375, 2.025),
}


@cache
def little_trust():
    """Hermes reads its certificates again for every call. Nothing here speaks TLS, and one is quicker than 140."""
    certificates = ssl.create_default_context().get_ca_certs(binary_form=True)
    if not certificates:
        return {}
    folder = tempfile.mkdtemp(prefix="theater-trust-")
    atexit.register(shutil.rmtree, folder)
    (path := Path(folder, "one.pem")).write_text(ssl.DER_cert_to_PEM_cert(certificates[0]))
    return {"SSL_CERT_FILE": str(path)}


@dataclass
class Call:
    request: dict
    authorization: str
    reply: Reply
    input_tokens: int
    output_tokens: int


class StandIn(ThreadingHTTPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.origin}/api/v1"
        self.decide = act
        """From a request to a Reply."""
        self.key = KEY
        self.credit = None
        self.trouble = None
        self.models = [
            {
                "id": slug,
                "pricing": {"prompt": f"{prompt / 1e6:.12f}", "completion": f"{completion / 1e6:.12f}"},
                "supported_parameters": ["max_tokens", "tools"],
            }
            for slug, (prompt, completion) in PRICES.items()
        ]
        self.calls = []
        self.strays = []
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def environment(self):
        proxies = dict.fromkeys(["HTTP_PROXY", "HTTPS_PROXY"], self.origin)
        return {"OPENROUTER_API_KEY": KEY, "OPENROUTER_BASE_URL": self.url, **proxies, **little_trust()}

    def calls_by(self, role):
        return [call for call in self.calls if role_of(call.request) == role]


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):  # an actor was stopped in mid-reply
            super().handle()

    def send_json(self, status, body):
        data = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def refuse(self, status, message):
        self.send_json(status, {"error": {"code": status, "message": message}})

    def has_key(self):
        return self.server.key is None or self.headers.get("Authorization") == f"Bearer {self.server.key}"

    def do_CONNECT(self):
        self.server.strays.append(self.path)
        self.refuse(403, "Tests reach nothing but loopback")

    def do_GET(self):
        if not self.path.startswith("/"):
            self.do_CONNECT()
        elif self.path not in ("/api/v1/models", "/api/v1/key"):
            self.refuse(404, "Not found")
        elif self.server.trouble:
            self.refuse(self.server.trouble, "Unavailable")
        elif not self.has_key():
            self.refuse(401, "No auth credentials found")
        else:
            key = {"limit_remaining": self.server.credit}
            self.send_json(200, {"data": self.server.models if self.path.endswith("models") else key})

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path != "/api/v1/chat/completions":
            return self.refuse(404, "Not found")
        request = json.loads(body)
        roles = [message["role"] for message in request["messages"]]
        if not self.has_key():
            reply = Reply(status=401, prose="No auth credentials found")
        elif "tool user" in " ".join(roles):  # as Mistral does
            reply = Reply(status=400, prose="Unexpected role 'user' after role 'tool'")
        else:
            reply = self.server.decide(request)
        calls = [
            {
                "index": index,
                "id": f"call_{len(roles)}_{index}_{reply.memo}",
                "type": "function",
                "function": {"name": name, "arguments": args if isinstance(args, str) else json.dumps(args)},
            }
            for index, (name, args) in enumerate(reply.calls)
        ]
        delta = {"role": "assistant", "content": reply.prose} | ({"tool_calls": calls} if calls else {})
        read, written = tokens([request["messages"], request.get("tools")]), tokens(delta)
        self.server.calls.append(Call(request, self.headers.get("Authorization", ""), reply, read, written))
        if reply.status != 200:
            return self.refuse(reply.status, reply.prose)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        frame = {"id": "gen-1", "object": "chat.completion.chunk", "created": 0, "model": request["model"]}
        usage = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
        chunks = [
            {"choices": [{"index": 0, "delta": delta}]},
            {"choices": [{"index": 0, "delta": {}, "finish_reason": "tool_calls" if calls else "stop"}]},
            *([] if reply.stream == "unmetered" else [{"choices": [], "usage": usage}]),
        ]
        if reply.stream == "stalled":
            self.wfile.write(b": OPENROUTER PROCESSING\n\n")
            return self.server.closing.wait()
        if reply.stream == "broken":
            ending = [{"index": 0, "delta": {"content": ""}, "finish_reason": "error"}]
            chunks[1:] = [{"error": {"code": 502, "message": "Provider disconnected"}, "choices": ending}]
        for chunk in chunks:
            self.wfile.write(f"data: {json.dumps(frame | chunk)}\n\n".encode())
        return self.wfile.write(b"data: [DONE]\n\n")


def tokens(value):
    """Four characters of JSON to a token."""
    return len(json.dumps(value, ensure_ascii=False, separators=(",", ":"))) // 4
