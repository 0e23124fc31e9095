"""Referees' actions."""
