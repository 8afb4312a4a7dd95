"""Which folders an export may be written to. This loads no torch, so a refusal comes at once."""

from pathlib import Path

from ..core.errors import UsageError
from ..core.files import refuse_existing, refuse_unwritable
from ..inference.exported import CONFIG_FILE, MODEL_FILES, exported_config

RUNTIME_PACKAGE = "nluaug_runtime"
SERVING_FILES = ("serve.py", "handler.py", "Dockerfile", "requirements-server.txt")


def refuse_output(folder: Path, overwrite: bool) -> None:
    """A trained model, or a bot's own code, has files of the same names as an export's."""
    refuse_unwritable(folder)
    has_runtime = (folder / RUNTIME_PACKAGE).is_dir()
    is_export = has_runtime and (exported_config(folder) or not (folder / CONFIG_FILE).exists())
    for name in (
        () if is_export else (*MODEL_FILES, *SERVING_FILES, "predict.py", "requirements.txt")
    ):
        if (folder / name).exists():
            raise UsageError(
                f"{folder / name} is not part of an export, so it is never overwritten. "
                "Choose another path."
            )
    refuse_existing(folder, overwrite)


def files_in(folder: Path) -> dict[str, Path]:
    """By their names within it."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in paths}
