"""Hermes Puppet Theater. The public surface is the `theater` command, not these modules."""
