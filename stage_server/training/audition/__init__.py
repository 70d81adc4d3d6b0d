"""An audition: versions of one actor, differing in model, soul or skills, play the same test scenes for scores."""
