"""Usage: python -m benchmarks NAME [ARGUMENTS]

A benchmark is a file in this folder with a function `main`, or with several in `COMMANDS`. Their
annotated parameters are its arguments and flags, and `NAME --help` shows them. Measurements that
its result file already has are skipped, so delete a line to repeat it.

BENCHMARK_DATA     the corpora, laid out as in corpora.py (default: ../shared/data)
BENCHMARK_WORK     models and other files that runs share (default: outputs/benchmarks)
BENCHMARK_RESULTS  the result files (default: benchmarks/results)
"""

import ast
import re
import sys
from importlib import import_module
from pathlib import Path

import typer


def benchmarks():
    """Each one's first line, by name. Importing them all would take many seconds."""
    sources = {path.stem: path.read_text("utf-8") for path in Path(__file__).parent.glob("*.py")}
    return {
        name: ast.get_docstring(ast.parse(source)).partition("\n")[0]
        for name, source in sorted(sources.items())
        if re.search(r"^(def main\(|COMMANDS =)", source, re.MULTILINE)
    }


def run(name=None, *arguments):
    known = benchmarks()
    if name not in known:
        print(__doc__, *(f"{stem:24} {line}" for stem, line in known.items()), sep="\n")
        sys.exit(0 if name in (None, "--help") else f"\nThere is no benchmark {name!r}.")
    module = import_module(f"{__package__}.{name}")
    app = typer.Typer(help=module.__doc__, add_completion=False, pretty_exceptions_enable=False)
    for command in getattr(module, "COMMANDS", None) or [module.main]:
        app.command(help=command.__doc__ or module.__doc__)(command)
    app(list(arguments), prog_name=f"python -m benchmarks {name}")


if __name__ == "__main__":
    run(*sys.argv[1:])
