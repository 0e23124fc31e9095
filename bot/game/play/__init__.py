"""Players' actions that need the truth. They return picture types only."""
