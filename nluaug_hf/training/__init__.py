"""Recipes, the Trainer and its tuned path, and metrics."""
