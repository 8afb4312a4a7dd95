"""One `datasets` builder per corpus."""
