"""What one side knows and may order: its own objects, its contacts and what is public."""
