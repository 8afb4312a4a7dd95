"""Rasa's training data, and the bots that hold it."""
