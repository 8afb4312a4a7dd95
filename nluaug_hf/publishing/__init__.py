"""Dataset and model cards, and the Hub."""
