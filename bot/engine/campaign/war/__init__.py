"""Where a campaign meets its war: who plays it, its clocks, and the battles that it causes."""
