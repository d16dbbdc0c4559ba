"""Count models: count, weigh, reduce."""
