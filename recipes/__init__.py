"""Training recipes and the script that runs them."""
