"""What one side knows of a war, and may order in it."""
