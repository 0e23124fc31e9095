"""Words and images."""
