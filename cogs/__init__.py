"""Slash commands: read the options, call the game, reply."""
