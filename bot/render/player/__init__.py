"""Everything that players read. It is handed pictures, never the truth."""
