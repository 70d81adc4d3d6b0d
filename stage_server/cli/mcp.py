"""`theater mcp`: let a desktop MCP client play a role in whichever take is running on this machine."""

import sys
from typing import Annotated

from typer import Argument


def command(role: Annotated[str, Argument(metavar="ROLE", help="The seat that the client takes.")]) -> None:
    """Run an MCP server on standard input and output that forwards the role's tool calls to the running take."""
    import asyncio

    from stage_server.app.mcp_bridge import serve_bridge
    from stage_server.errors import InputError

    if sys.stdin.isatty():
        raise InputError(
            "This command is for an MCP client to start. In the client's settings, give it the command "
            f"{sys.argv[0]} with the arguments: mcp {role}"
        )
    asyncio.run(serve_bridge(role))
