"""What is wrong with the data, what a model gets wrong, and what to label next."""
