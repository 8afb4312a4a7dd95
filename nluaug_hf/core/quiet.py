"""Hide messages that would only repeat others."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def quietly(logger_name: str, level: int) -> Iterator[None]:
    """Hide this logger's messages below `level`."""
    logger = logging.getLogger(logger_name)
    before = logger.level
    logger.setLevel(max(level, logger.getEffectiveLevel()))
    try:
        yield
    finally:
        logger.setLevel(before)
