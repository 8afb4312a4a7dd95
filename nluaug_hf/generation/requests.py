"""A request to a language model, and its reply, whichever way they travel."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..core.files import digest


class Request(NamedTuple):
    instructions: str
    prompt: str
    # How many rows the reply should have.
    rows: int

    @property
    def id(self) -> str:
        """From its words alone, so that a stored reply is found again on any machine."""
        return f"nluaug-{digest(self.instructions, self.prompt)[:20]}"

    def body(self, model: str, options: Mapping[str, Any]) -> dict[str, Any]:
        messages = [
            {"role": "system", "content": self.instructions},
            {"role": "user", "content": self.prompt},
        ]
        return {**options, "model": model, "messages": messages}


class Reply(NamedTuple):
    text: str
    # The model stopped before the end, so its last line may be half of a row.
    is_cut_off: bool

    @classmethod
    def from_completion(cls, completion: Any) -> "Reply | None":
        """From the JSON of a chat completion, or None if that is something else."""
        match completion:
            case {"choices": [{"message": {"content": str() | None as text}} as choice, *_]}:
                is_cut_off = choice.get("finish_reason") in ("length", "content_filter")
                # JSON can spell half of a character, which no file can hold.
                return cls((text or "").encode(errors="replace").decode(), is_cut_off)
        return None

    def lines(self) -> list[str]:
        """Its whole lines, without the thoughts that a reasoning model puts first."""
        text = self.text.rpartition("</think>")[2].partition("<think>")[0]
        lines = text.split("\n")
        return [line.strip() for line in lines[: len(lines) - self.is_cut_off] if line.strip()]
