"""Whoever fills the seats, and the supervision of a take."""
