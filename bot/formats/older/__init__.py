"""Converters for what earlier releases stored. Nothing else knows an older format."""
