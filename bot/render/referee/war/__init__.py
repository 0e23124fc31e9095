"""The truth of a war in words, for its referees and, when it ends, for everyone."""
