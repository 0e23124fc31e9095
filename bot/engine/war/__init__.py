"""A war: its orders, its phases and its meetings. It knows of battles, and nothing of its campaign."""
