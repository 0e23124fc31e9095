"""The two sensor systems and movement, as pure functions."""
