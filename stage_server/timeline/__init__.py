"""When each thing in a log is shown. Pure: the same events always give the same times."""
