"""Requests and replies as the files of OpenAI's Batch API, which vLLM and others also read."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ..core.errors import DataError, UsageError
from ..core.files import is_taken, staged
from ..core.text_files import parse_json, read_lines, to_json, write_text
from .replies import Reply, reason_in


def write_requests(path: Path, bodies: Mapping[str, Any]) -> None:
    """Write each body under its id. Only an earlier file of requests is ever replaced."""
    if is_taken(path) and not _holds_requests(path):
        raise UsageError(f"{path} already exists, and holds no requests. Choose another path.")
    lines = (
        to_json({"custom_id": id, "method": "POST", "url": "/v1/chat/completions", "body": body})
        for id, body in bodies.items()
    )
    with staged(path) as draft:
        write_text(draft, "".join(f"{line}\n" for line in lines))


def _holds_requests(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return all(line.startswith(b'{"custom_id": "nluaug-') and b'"url"' in line for line in file)


def read_replies(paths: Iterable[Path]) -> dict[str, list[Reply]]:
    """All the replies to each request, by its id. One that failed has only a reason."""
    replies: dict[str, list[Reply]] = {}
    for path in paths:
        if not path.is_file():
            raise DataError(f"{path}: no such file of replies.")
        for number, line in enumerate(read_lines(path), start=1):
            try:
                if line.strip():
                    id, reply = _reply_in(parse_json(line))
                    replies.setdefault(id, []).append(reply)
            except DataError as error:
                raise DataError(f"{path}:{number}: {error}") from None
    return replies


def _reply_in(record: Any) -> tuple[str, Reply]:
    match record:
        case {"custom_id": str(id), "response": {"body": {"choices": _} as completion}}:
            return id, Reply.joined([completion])
        case {"custom_id": str(id), "response": {"body": error}} if error:
            return id, Reply(reason=reason_in(error))
        case {"custom_id": str(id), "error": error}:
            return id, Reply(reason=reason_in(error))
        case {"custom_id": _, "body": _}:
            raise DataError("this is a request; give the batch's output file, not its input")
    raise DataError("not a line of a batch's output, which has a custom_id and a response")
