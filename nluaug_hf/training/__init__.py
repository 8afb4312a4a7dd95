"""Recipes, the Trainer and its tuned path, and the scores."""

# What a run writes beside its model.
METRICS_FILE = "metrics.json"
RUN_FILE = "run.json"
