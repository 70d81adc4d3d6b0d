"""Read and check a play's folder: its script, play.toml, souls, skills and art."""
