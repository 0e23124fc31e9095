"""A campaign: its people, its fleets, and all that happens between battles."""
