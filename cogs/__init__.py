"""Slash commands: options to an order, a receipt to a reply. No rules, and no SQL."""
