"""Everything that only referees read."""
