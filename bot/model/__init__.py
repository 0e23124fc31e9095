"""The nouns: ships, battles, campaigns, orders and events. They hold data, and know no words."""
