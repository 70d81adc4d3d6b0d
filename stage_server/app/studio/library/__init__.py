"""Name, star, search and delete the takes that have been recorded."""
