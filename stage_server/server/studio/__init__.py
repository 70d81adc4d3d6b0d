"""The studio's routes. `serving.py` puts them together, and `app/studio/` does the work."""
