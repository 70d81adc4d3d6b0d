"""Real Hermes Agent processes, in an environment of their own."""
