"""Answer requests with a model. An export carries a copy of this code, so it needs no torch."""
