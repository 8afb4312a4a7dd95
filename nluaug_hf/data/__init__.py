"""The `datasets` layer: describe a source, then load, sample, hold out, augment and save it."""
