"""A stand-in for OpenRouter, on loopback. It answers as OpenRouter documents, and is the tests' only model.

It is also given to the processes under test as their proxy, so that any reach for another host is seen and refused.
"""

import atexit
import json
import shutil
import ssl
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path

from tests.support import other_apis
from tests.support.acting import Reply, act, role_of
from tests.support.catalogue import CATALOGUE
from tests.support.metering import Meter, objection, thought_tokens, tokens

KEY = "sk-or-v1-0123456789abcdef0123456789abcdef"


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
    headers: dict
    reply: Reply
    usage: dict | None
    """None if it was turned away."""
    at: float

    @property
    def input_tokens(self):
        return self.usage["prompt_tokens"]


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
        self.account = {
            "is_free_tier": False,
            "free_model_daily_requests": {"used": 0, "limit": 1000, "remaining": 1000},
        }
        self.trouble = None
        self.wrong_address = (404, {"error": {"code": 404, "message": "Not found"}})
        self.models = [entry.listing(slug) for slug, entry in CATALOGUE.items()]
        self.meter = Meter()
        self.calls_per_minute = None
        """For each model, in a fixed window."""
        self.calls = []
        self.strays = []
        self.closing = threading.Event()
        self._windows, self._ids, self._lock = Counter(), count(1), threading.Lock()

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

    @property
    def served(self):
        return [call for call in self.calls if call.usage]

    @property
    def bill(self):
        return sum(call.usage["cost"] for call in self.served)

    def listing(self, slug):
        return next((model for model in self.models if model["id"] == slug), {})

    def answer(self, request, headers, *, has_key):
        """The reply to a request, and unless that is an error, its message and its usage."""
        listing = self.listing(request["model"])
        reply = self._refusal(request, listing, has_key) or self.decide(request)
        message = usage = None
        if reply.status == 200:
            thought = thought_tokens(request, listing)
            message = self._message(request, reply, thought)
            written, room = tokens([reply.prose, reply.calls]), request.get("max_tokens", 10**6)
            if reply.ending == "truncated" or written + thought > room:
                reply = Reply(reply.calls, reply.prose, ending="truncated")
                written, thought = max(room - thought, 0), min(thought, room)
                for call in message.get("tool_calls", [])[:1]:
                    call["function"]["arguments"] = call["function"]["arguments"][:-1]
                    message["tool_calls"] = [call]
            with self._lock:
                usage = self.meter.usage(request, listing, written, thought)
        self.calls.append(Call(request, headers, reply, usage, time.monotonic()))
        return reply, message, usage

    def _refusal(self, request, listing, has_key):
        if not has_key:
            return Reply(status=401, prose="No auth credentials found")
        if cause := objection(request, listing):
            raw = json.dumps({"error": {"code": 400, "message": cause}})
            return Reply(
                status=400, prose="Provider returned error", metadata={"raw": raw, "provider_name": "Upstream"}
            )
        minute = int(time.time() // 60)
        with self._lock:
            self._windows[request["model"], minute] += 1
            if self.calls_per_minute is None or self._windows[request["model"], minute] <= self.calls_per_minute:
                return None
        limit = {"Limit": self.calls_per_minute, "Remaining": 0, "Reset": (minute + 1) * 60_000}
        headers = {f"X-RateLimit-{name}": str(value) for name, value in limit.items()}
        return Reply(
            status=429, prose="Rate limit exceeded", headers=headers, metadata={"error_type": "rate_limit_exceeded"}
        )

    def _message(self, request, reply, thought):
        message = {"role": "assistant", "content": reply.prose or None}
        if reply.calls:
            message["tool_calls"] = [
                {
                    "id": f"call_{next(self._ids)}",
                    "type": "function",
                    "function": {"name": name, "arguments": args if isinstance(args, str) else json.dumps(args)},
                }
                for name, args in reply.calls
            ]
        if thought:
            message["reasoning"] = "Let me see."
        if reply.calls and request["model"].startswith("google/"):
            signature = {
                "type": "reasoning.encrypted",
                "data": f"signed-{next(self._ids)}",
                "format": "google-gemini-v1",
            }
            message["reasoning_details"] = [signature | {"id": message["tool_calls"][0]["id"], "index": 0}]
        return reply.rewrite(message) if reply.rewrite else message


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):  # an actor was stopped in mid-reply
            super().handle()

    def send(self, status, text, kind="application/json", headers=None):
        self.send_response(status)
        length = {"Content-Length": len(text.encode())} if text else {}
        for name, value in {"Content-Type": kind, **length, **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def send_json(self, status, body, headers=None):
        self.send(status, json.dumps(body), headers=headers)

    def refuse(self, reply):
        error = {"code": reply.status, "message": reply.prose} | (
            {"metadata": reply.metadata} if reply.metadata else {}
        )
        self.send_json(200 if reply.ending == "late" else reply.status, {"error": error}, reply.headers)

    def has_key(self):
        given = self.headers.get("x-api-key") or self.headers.get("Authorization", "").removeprefix("Bearer ")
        return self.server.key in (None, given)

    def do_CONNECT(self):
        self.server.strays.append(self.path)
        self.refuse(Reply(status=403, prose="Tests reach nothing but loopback"))

    def do_GET(self):
        server = self.server
        if not self.path.startswith("/"):
            self.do_CONNECT()
        elif self.path not in ("/api/v1/models", "/api/v1/key"):
            self.send_json(*server.wrong_address)
        elif server.trouble:
            self.refuse(Reply(status=server.trouble, prose="Unavailable"))
        elif not self.has_key():
            self.refuse(Reply(status=401, prose="No auth credentials found"))
        else:
            key = {"limit": server.credit, "limit_remaining": server.credit, "usage": 0, **server.account}
            self.send_json(200, {"data": server.models if self.path.endswith("models") else key})

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        read, write = {
            "/api/v1/chat/completions": (dict, None),
            "/anthropic/v1/messages": (other_apis.from_messages, other_apis.as_message),
            other_apis.GEMINI_PATH: (other_apis.from_gemini, other_apis.as_gemini),
            "/api/v1/responses": (other_apis.from_responses, other_apis.as_response_stream),
        }.get(self.path, (None, None))
        if read is None:
            return self.send_json(*self.server.wrong_address)
        request = read(json.loads(body))
        reply, message, usage = self.server.answer(request, dict(self.headers), has_key=self.has_key())
        if reply.status != 200:
            return self.refuse(reply)
        if reply.ending == "stalled":
            return self.server.closing.wait()
        if write and reply.ending == "broken":
            return self.send(200, "", "text/event-stream", {"Transfer-Encoding": "chunked"})
        if write:
            return self.send(200, *write(request, message, usage))
        return self.complete(request, reply, message, usage)

    def complete(self, request, reply, message, usage):
        finish = {"truncated": "length", "broken": "error"}.get(reply.ending)
        choice = {"index": 0, "finish_reason": finish or ("tool_calls" if message.get("tool_calls") else "stop")}
        if reply.ending == "broken":
            choice["error"] = {"code": 502, "message": "Provider disconnected"}
        frame = {"id": "gen-1", "created": 0, "model": request["model"]}
        metered = {} if reply.ending == "unmetered" else {"usage": usage}
        if not request.get("stream"):
            whole = {"object": "chat.completion", "choices": [choice | {"message": message}]}
            return self.send_json(200, frame | whole | metered)
        for index, call in enumerate(message.get("tool_calls", [])):
            call["index"] = index
        chunks = [{"choices": [{"index": 0, "delta": message}]}, {"choices": [choice | {"delta": {}}]} | metered]
        events = [json.dumps(frame | {"object": "chat.completion.chunk"} | chunk) for chunk in chunks]
        return self.send(200, "".join(f"data: {event}\n\n" for event in [*events, "[DONE]"]), "text/event-stream")
