"""Export a trained model to a small folder that runs without torch, and open either kind."""
