"""Match what was said in a take to the script, and count."""
