"""The outbox, and who may read a channel."""
