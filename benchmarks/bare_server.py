"""The least that an act could cost: one SDK tool that appends a line and syncs it. Usage: bare_server.py PORT FILE"""

import json
import os
import sys

import uvicorn
from mcp.server import MCPServer


def main() -> None:
    server = MCPServer("bare", log_level="ERROR")
    log = os.open(sys.argv[2], os.O_WRONLY | os.O_CREAT | os.O_APPEND)

    @server.tool(structured_output=False)
    async def say(text: str) -> str:
        os.write(log, json.dumps({"text": text}).encode() + b"\n")
        os.fsync(log)
        return "ok"

    uvicorn.run(
        server.streamable_http_app(stateless_http=True),
        port=int(sys.argv[1]),
        log_level="error",
        timeout_keep_alive=600,
    )


if __name__ == "__main__":
    main()
