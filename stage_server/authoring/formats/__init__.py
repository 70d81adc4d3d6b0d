"""Open a script's file, whatever its format, as a `Document`. Each module reads one format."""
