"""One module for each check. Its `find` yields the findings of the kinds in its `KINDS`."""

from . import (
    conflicts,
    duplicates,
    leaks,
    look_alikes,
    mislabelled,
    rare,
    slot_edges,
    slot_values,
    unknown_words,
)

# Findings of equal severity are listed in this order.
CHECKS = (
    conflicts,
    look_alikes,
    leaks,
    slot_values,
    slot_edges,
    unknown_words,
    mislabelled,
    rare,
    duplicates,
)
KINDS = tuple(dict.fromkeys(kind for check in CHECKS for kind in check.KINDS))
