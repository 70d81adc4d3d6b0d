"""A contest: rival companies each play a take and get notes, round after round, for points kept in a SQLite file."""
