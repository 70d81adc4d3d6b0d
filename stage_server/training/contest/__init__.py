"""A contest: rival companies rehearse round after round, and the evidence of what they learn is kept."""
