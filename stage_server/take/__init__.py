"""Plan a take, run it, and play on from part of an earlier one."""
