"""The rules of a war, as pure functions."""
