"""Install, configure and run real Hermes Agent processes, in an environment of their own."""
