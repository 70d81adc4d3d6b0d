"""A production: its manifest, script, souls and art."""
