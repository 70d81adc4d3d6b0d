"""A take's log: its events, the verbs, the state of the stage that they add up to, and reading and writing it."""
