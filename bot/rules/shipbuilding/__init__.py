"""What a design costs, and whether it could be built."""
