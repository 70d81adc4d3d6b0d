"""Call a seat's tools as a guest does."""

import json

import httpx2


async def call(client, tool, /, **args):
    """Call a tool through the SDK's client, and return the answer, which must be plain text and no error."""
    result = await client.call_tool(tool, args)
    assert not result.is_error
    assert result.structured_content is None
    return result.content[0].text


class Guest:
    """A seat driven by plain HTTP, for tests that cannot await."""

    def __init__(self, stage, role):
        self.url = stage["mcp"]
        self.headers = {
            "Authorization": f"Bearer {stage['seats'][role]}",
            "Accept": "application/json, text/event-stream",
            "Content-Type": "application/json",
        }

    def request(self, method, params):
        body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
        reply = httpx2.post(self.url, content=body, headers=self.headers, timeout=60, trust_env=False, verify=False)
        return json.loads(reply.text.partition("data: ")[2])["result"]

    def __call__(self, tool, /, **args):
        result = self.request("tools/call", {"name": tool, "arguments": args})
        assert not result.get("isError")
        return result["content"][0]["text"]
