"""Under a launcher, each process of a study trains whole runs on its own device."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

# By these, Accelerate would join the processes into one training.
_GROUP_VARIABLES = ("RANK", "WORLD_SIZE", "LOCAL_RANK", "LOCAL_WORLD_SIZE")


@contextmanager
def on_its_own() -> Iterator[tuple[int, int]]:
    """Yield this process's rank and the number of processes. Enter it before torch is imported."""
    hidden = {name: os.environ.pop(name) for name in _GROUP_VARIABLES if name in os.environ}
    if "LOCAL_RANK" in hidden:
        local = int(hidden["LOCAL_RANK"])
        visible = os.environ.get("CUDA_VISIBLE_DEVICES")
        devices = [str(local)] if visible is None else visible.split(",")
        os.environ["CUDA_VISIBLE_DEVICES"] = devices[local % len(devices)]
    try:
        yield int(hidden.get("RANK", 0)), int(hidden.get("WORLD_SIZE", 1))
    finally:
        os.environ.update(hidden)
