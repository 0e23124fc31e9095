"""One battle. It takes ships in, says what became of them, and knows nothing of the campaign."""
