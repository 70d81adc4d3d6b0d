"""A council: an AI chair invents critics for a question, they debate it, and it sums up where they agree and differ."""
