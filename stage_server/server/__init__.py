"""The stage on a socket: MCP tools for actors, a WebSocket and a page for viewers."""
