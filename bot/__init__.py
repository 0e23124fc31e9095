"""Bogey: a hidden-information referee for Full Thrust."""
