"""Attempts, their results, and the contacts that follow from them."""
