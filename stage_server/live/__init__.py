"""A running take: its log's write lock, the actors' MCP tools and the viewers' feed."""
