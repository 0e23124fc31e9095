"""Draws star maps."""
