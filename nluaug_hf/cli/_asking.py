"""What the commands that ask a language model share: their flags, and how they end."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import nluaug_hf as nlu

from ..core.errors import UsageError
from ..core.typed_yaml import parse_yaml
from ..display.terminal import printable
from ._command import Command
from ._flags import SEVERAL, Overwrite, given

_OPTIONS = Option("--options", help="More fields for each request: '{temperature: 1.0}'.")
_DRY_RUN = Option("--dry-run", help="Say what would be sent where, and stop.")
_DROPPED = Option(help="A file for the lines that gave no row; by default beside --output.")
_REPLIES = Option(help="Send nothing: read these batch outputs.", metavar=SEVERAL)


class Flags(Command):
    left_out = ("augmentation", "extra", "parser", "num_proc")


@dataclass(kw_only=True)
class Asking:
    """Each field is a flag."""

    model: Annotated[str, Option(help="The language model's name on its server.")]
    output: Annotated[str | None, Option(help="A file, by its suffix, or a folder.")] = None
    base_url: Annotated[str | None, Option(help="Its server; or set OPENAI_BASE_URL.")] = None
    description: Annotated[str | None, Option(help="What the assistant is for.")] = None
    requests: Annotated[str | None, Option(help="Send nothing: write this batch file.")] = None
    replies: Annotated[list[str] | None, _REPLIES] = None
    dry_run: Annotated[bool, _DRY_RUN] = False
    context: Annotated[int | None, Option(help="The model's context; 4,096 by default.")] = None
    rows_per_request: Annotated[int | None, Option(help="The most rows in one reply.")] = None
    concurrency: Annotated[int | None, Option(help="How many requests run side by side.")] = None
    fields: Annotated[str | None, _OPTIONS] = None
    dropped: Annotated[str | None, _DROPPED] = None
    output_format: Annotated[str | None, Option(help="Where the path does not tell.")] = None
    overwrite: Overwrite = False

    @classmethod
    def add_flags(cls, command: Callable[..., None]) -> Callable[..., None]:
        """Give these flags to a command, which gets them among its `**options`."""
        *own, options = signature(command).parameters.values()
        flags: list[Parameter] = [*own, *signature(cls).parameters.values(), options]
        command.__signature__ = Signature(flags)  # type: ignore[attr-defined]
        return command

    @classmethod
    def taken_from(cls, options: dict[str, Any]) -> "Asking":
        names = signature(cls).parameters.keys() & options.keys()
        return cls(**{name: options.pop(name) for name in names})

    @property
    def channel(self) -> dict[str, Any]:
        """The arguments that say how the model is reached."""
        others = ("fields", "output", "output_format", "overwrite")
        flags = {name: value for name, value in vars(self).items() if name not in others}
        flags["dropped"] = self.dropped or self.beside_output("dropped")
        return given(**flags, options=self.fields and parse_yaml(self.fields, "--options"))

    def beside_output(self, name: str) -> str | None:
        return self.output and f"{Path(self.output)}.{name}.txt"

    def save(self, ask: Callable[[], Any], inputs: list[str], needs_output: bool = True) -> None:
        """Write the rows that `ask` returns. A wrong output is refused before anything is paid.

        `inputs` are the files that `ask` will read.
        """
        from ..api.saving import check_save
        from ..core.files import refuse_inputs
        from ..data.predicted import fitted_to
        from ..generation.channel import NotSent

        if self.output:
            refuse_inputs(Path(self.output).expanduser(), [*inputs, *(self.replies or ())])
            if self.dropped and Path(self.dropped).resolve() == Path(self.output).resolve():
                raise UsageError("--output and --dropped need a file each.")
            _, format, _ = check_save(
                None, self.output, format=self.output_format, overwrite=self.overwrite
            )
        elif needs_output and not (self.dry_run or self.requests):
            raise UsageError("Say where the rows go with --output.")
        try:
            rows = ask()
        except NotSent as stop:
            print("\n".join(map(printable, str(stop).split("\n"))))
            return
        if not self.output:
            raise UsageError("Every request has its reply. Say where the rows go with --output.")
        if not len(rows):
            raise UsageError("No row passed the checks, so none was written. Try a stronger model.")
        rows = fitted_to(rows, format)
        nlu.save(rows, self.output, format=self.output_format, overwrite=self.overwrite)
        print(printable(f"Wrote {len(rows):,} rows to {self.output}"))
