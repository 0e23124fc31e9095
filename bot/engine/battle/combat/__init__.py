"""The phases of a fight. They see the truth, and tell each side only what it has earned."""
