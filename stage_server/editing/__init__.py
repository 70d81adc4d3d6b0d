"""Cut takes: make a new log from pieces of others."""
