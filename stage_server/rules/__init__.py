"""The rules of the stage, as pure code with the clock passed in, and the log they are folded from."""
