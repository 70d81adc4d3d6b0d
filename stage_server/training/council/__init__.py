"""A council: critics composed for one question debate it, and the chair draws the landscape."""
