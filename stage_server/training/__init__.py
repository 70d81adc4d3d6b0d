"""Getting better takes: companies that learn, auditions, contests and the council."""
