"""Facts about a dataset as a whole, such as its source file's layout.

They ride in `dataset.info.description`, which `datasets` carries through every transform, and
joins when sets are concatenated.
"""

import json
from typing import Any

from datasets import DatasetInfo

_PREFIX = "nluaug-hf "


def read_all(info: DatasetInfo, name: str) -> list[Any]:
    start = f"{_PREFIX}{name}: "
    lines = dict.fromkeys(info.description.split("\n"))
    return [json.loads(line.removeprefix(start)) for line in lines if line.startswith(start)]


def read(info: DatasetInfo, name: str) -> Any:
    """None if there is no such note, or if concatenation left several."""
    found = read_all(info, name)
    return found[0] if len(found) == 1 else None


def write(info: DatasetInfo, name: str, value: Any) -> None:
    """Replace the note; None removes it."""
    start = f"{_PREFIX}{name}: "
    lines = [line for line in info.description.split("\n") if not line.startswith(start)]
    if value is not None:
        lines.append(start + json.dumps(value))
    info.description = "\n".join(lines).strip()
