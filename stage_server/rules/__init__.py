"""The rules of a take in progress: whose cue it is, who may speak out of turn, and the answer to each tool call.

Pure: nothing here waits, writes or reads a clock. Other packages use the rules through `performance.py`.
"""
