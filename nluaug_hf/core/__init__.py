"""Utterances, spans and tags, words, row identity and errors. Nothing here loads `datasets`."""
