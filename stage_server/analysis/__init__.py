"""Analyse a take: match what was said to the script, count ad-libs, heckles and the like, and write a transcript."""
