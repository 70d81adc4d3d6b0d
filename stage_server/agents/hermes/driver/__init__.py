"""The program that drives one Hermes agent.

It runs under Hermes's own interpreter, so it imports nothing else of the theater's. `start.py` starts it. Its
supervisor is the `Agent` in the theater's process, which sends it jobs and permits each of its model calls.
"""
