"""The `nluaug` command line.

Each module here whose name has no leading underscore is a command, run by its function of the same
name. All are imported for `--help`, so they import heavy libraries only inside that function.
"""

import io
import logging
import os
import pkgutil
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Annotated, Any

import typer

from .. import __version__
from ..core.errors import UsageError
from ._command import register
from ._messages import with_flags


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status.

    Args:
        argv: The words after `nluaug`; by default those of this process.
    """
    words = sys.argv[1:] if argv is None else list(argv)
    _use_utf8()
    if not sys.stderr.isatty():
        # Bars are noise in a log, and would bury an error's message.
        # The libraries read these when they are imported, so they are set first.
        for name in ("HF_DATASETS_DISABLE_PROGRESS_BARS", "HF_HUB_DISABLE_PROGRESS_BARS"):
            os.environ.setdefault(name, "1")
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback(invoke_without_command=True, no_args_is_help=True)(_nluaug)
    for name, function in commands().items():
        register(app, name, function, words)
    program = typer.main.get_command(app)
    logger = logging.getLogger("nluaug_hf")
    handler, level = _Handler(program, words), logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        return program.main(words, prog_name="nluaug")
    except SystemExit as stop:
        return int(stop.code or 0)
    except (UsageError, OSError) as error:
        logger.error("nluaug: error: %s", error)
        return 1
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


def commands() -> dict[str, Callable[..., None]]:
    """Each command's function, by the command's name."""
    return {
        name.replace("_", "-"): getattr(import_module(f".{name}", __name__), name)
        for _, name, _ in pkgutil.iter_modules(__path__)
        if not name.startswith("_")
    }


def run_recipe(command: str) -> int:
    """For the scripts in `recipes/`, whose first argument is the recipe."""
    words = sys.argv[1:]
    has_recipe = bool(words) and not words[0].startswith("-")
    return main([command, *["--recipe"] * has_recipe, *words])


def _use_utf8() -> None:
    """Pipes carry UTF-8, as files do, whatever the console's code page (cp1252, on Windows)."""
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.encoding != "utf-8-sig":
        sys.stdin.reconfigure(encoding="utf-8-sig")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _nluaug(version: Annotated[bool, typer.Option("--version", help="Print it.")] = False) -> None:
    """Augment intent and slot data, and train a joint model on it."""
    if version:
        print(__version__)


class _Handler(logging.Handler):
    """Writes messages above any progress bar, with flags in place of Python arguments."""

    def __init__(self, program: Any, words: list[str]) -> None:
        super().__init__()
        command = program.commands.get(words[0], program) if words else program
        self.declared = {flag for parameter in command.params for flag in parameter.opts}
        self.typed = {word.partition("=")[0].replace("_", "-") for word in words}

    def emit(self, record: logging.LogRecord) -> None:
        from tqdm import tqdm

        from ..display.terminal import printable

        message = with_flags(record.getMessage(), self.declared, self.typed)
        tqdm.write("\n".join(map(printable, message.split("\n"))), file=sys.stderr)
