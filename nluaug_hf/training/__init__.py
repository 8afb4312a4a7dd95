"""Recipes, the Trainer and its tuned path, metrics, and parser training."""
