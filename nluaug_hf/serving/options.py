"""A server's settings. They are apart so that `--help` and `export` need not import FastAPI."""

from dataclasses import dataclass
from pathlib import Path

from ..core.errors import check_integer

TOKEN_VARIABLE = "NLUAUG_TOKEN"
PAGE = Path(__file__).parent / "templates" / "page.html"


@dataclass(frozen=True)
class ServerOptions:
    host: str = "127.0.0.1"
    # Rasa has 5005 and Duckling 8000, often on the same machine.
    port: int = 8080
    wyoming_port: int | None = None
    max_queue: int = 2048
    log_text: bool = False

    def __post_init__(self) -> None:
        check_integer("--port", self.port, 0, 65535)
        check_integer("--wyoming-port", self.wyoming_port or 0, 0, 65535)
        check_integer("--max-queue", self.max_queue, 1, 1_000_000)
