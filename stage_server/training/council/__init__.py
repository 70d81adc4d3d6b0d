"""A council: critics composed for one question debate it, and a chair sums up where they agree and differ."""
