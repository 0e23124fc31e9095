"""What runs campaigns for the bot: transactions, worker processes and the clock."""
