"""Dependency trees from Stanza, and training a parser."""
