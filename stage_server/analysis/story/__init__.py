"""Read a take as a story: its moments, what each depends on, where the plot turns, and what is worth keeping."""
