"""The ways to get better takes: companies that learn, auditions, contests and the council."""
