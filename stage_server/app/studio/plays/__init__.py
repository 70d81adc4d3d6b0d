"""Start the user's plays, describe them, and change their files, looks and pictures."""
