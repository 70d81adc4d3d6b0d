"""Choose a take, estimate it and record it, and hold the key that pays for it."""
