"""The application: one function for each thing that a user does.

Each takes typed options, returns a typed result, and tells of its progress through a callback. Nothing here prints,
names a flag or handles a signal, so the command line, the server and a user's Python can all call it.
"""
