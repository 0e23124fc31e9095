"""A ship's sheet drawn as an image."""
