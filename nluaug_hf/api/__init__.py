"""The public verbs that end in a card or a page, and so must stand above every other layer."""
