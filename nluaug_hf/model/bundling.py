"""Copy the code that a model needs into its folder, so that it runs without this package."""

import re
from importlib.util import resolve_name
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_RELATIVE_IMPORT = re.compile(r"^( *from )(\.[\w.]+)( import )", re.MULTILINE)


def flat_name(module: str) -> str:
    """`nluaug_core_tags` for `core.tags`: transformers fetches code from no subfolder."""
    return f"nluaug_{module.replace('.', '_')}"


def copy_code(module: str, folder: Path) -> None:
    """Write a module, such as `model.pipeline`, and all that it imports of this package."""
    waiting, done = [module], set()
    while waiting:
        module = waiting.pop()
        if module not in done:
            done.add(module)
            source, imported = _flattened(module)
            (folder / f"{flat_name(module)}.py").write_text(source, encoding="utf-8")
            waiting += imported


def _flattened(module: str) -> tuple[str, list[str]]:
    """The module's source with its imports under their flat names, and those modules."""
    imported = []

    def flatten(match: re.Match[str]) -> str:
        absolute = resolve_name(match[2], f"package.{module}".rpartition(".")[0])
        imported.append(absolute.removeprefix("package."))
        return f"{match[1]}.{flat_name(imported[-1])}{match[3]}"

    source = _PACKAGE.joinpath(*module.split(".")).with_suffix(".py").read_text(encoding="utf-8")
    return _RELATIVE_IMPORT.sub(flatten, source), imported
