"""An audition: variants of one actor play the same trials, and are scored from their logs."""
