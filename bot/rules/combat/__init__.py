"""Weapons, damage and defence, as pure functions of the dice that they are handed."""
