"""The things that a user does, with typed results and no printing."""
