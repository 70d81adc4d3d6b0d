"""Read takes, and cut them: the transcript, the report, and a new log from pieces of others."""
