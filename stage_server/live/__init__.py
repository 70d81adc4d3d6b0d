"""Host a running take: write its log under a lock, serve the actors' MCP tools, and stream it to viewers."""
