"""The rules of a take in progress: whose cue it is, who may butt in, and what each call is answered.

Pure: nothing here waits, writes or reads a clock. Other packages come in through `performance.py`.
"""
