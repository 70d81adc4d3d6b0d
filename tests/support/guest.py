"""A seat driven by plain HTTP, for tests that cannot await."""

import json

import httpx2


class Guest:
    def __init__(self, stage, role):
        self.url = stage["mcp"]
        self.headers = {
            "Authorization": f"Bearer {stage['seats'][role]}",
            "Accept": "application/json, text/event-stream",
        }

    def __call__(self, tool, /, **args):
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": args}}
        reply = httpx2.post(self.url, json=request, headers=self.headers, timeout=60, trust_env=False, verify=False)
        result = json.loads(reply.text.partition("data: ")[2])["result"]
        assert not result.get("isError")
        return result["content"][0]["text"]
