"""The program that drives one Hermes agent.

It runs under Hermes's own interpreter, so it imports nothing else of the theater's. `start.py` starts it.
"""
