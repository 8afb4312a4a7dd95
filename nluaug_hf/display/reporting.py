"""A study's report, built from its records alone: for a terminal, a notebook or a browser."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from pathlib import Path
from textwrap import wrap

import yaml

from ..core.errors import DataError
from ..core.files import StrPath, refuse_existing, staged
from ..study.analysis import Comparison, comparisons, group_by, protocol
from ..study.run_log import FILE, Record, read_records
from ..study.verdict import verdict
from . import sections
from .sections import Section
from .terminal import printable

PAGE = "report.html"
_HEAD = """<!doctype html>
<html lang="en">
<meta name="generator" content="nluaug-hf report">
"""
_STYLE = """
.nluaug-report { font: 15px/1.5 system-ui, sans-serif; max-width: 62em; margin: auto; padding: 1em }
.nluaug-report h2 { font-size: 1.15em; margin: 2em 0 .2em }
.nluaug-report p { margin: .2em 0 .8em; opacity: .75 }
.nluaug-report .verdict { font-size: 1.2em; opacity: 1; border-left: 4px solid #0072b2;
  padding: .5em .9em; background: #0072b218; overflow-wrap: anywhere }
.nluaug-report .table, .nluaug-report pre { overflow-x: auto }
.nluaug-report table { border-collapse: collapse; font-variant-numeric: tabular-nums }
.nluaug-report th, .nluaug-report td { padding: .25em .7em; text-align: right; white-space: nowrap }
.nluaug-report .name { text-align: left }
.nluaug-report .first > * { border-top: 1px solid #8886 }
.nluaug-report figure { margin: 0 0 1em; max-width: 680px }
.nluaug-report figcaption span { margin-right: 1em; white-space: nowrap }
.nluaug-report text { font-size: 13px; fill: currentColor }
.nluaug-report path { fill: none; stroke-width: 1.5 }
.nluaug-report .grid { stroke: #8883; stroke-width: 1 }
.nluaug-report .zero { stroke: #888 }
"""


@dataclass(frozen=True, repr=False)
class Report:
    """`failures` are the runs that ended in an error, each with its cause."""

    records: list[Record]
    failures: list[str] = field(default_factory=list)

    @cached_property
    def comparisons(self) -> list[Comparison]:
        return comparisons(self.records)

    @property
    def verdict(self) -> str:
        return verdict(self.comparisons)

    @cached_property
    def sections(self) -> list[Section]:
        builders = (
            *(sections.scores, sections.differences, sections.by_share, sections.by_size),
            *(sections.novel_rows, sections.labels, sections.data_sizes),
        )
        built = [build(self.comparisons) for build in builders]
        failed = [[cause] for cause in self.failures]
        built.append(Section("Failed runs", "The same call tries them again.", ["run"], failed, 1))
        return [section for section in built if section.rows]

    def text(self) -> str:
        return "\n\n".join([*map(_as_text, self.sections), printable(self.verdict)])

    def html(self) -> str:
        parts = [f'<p class="verdict">{escape(self.verdict)}</p>', *map(_as_html, self.sections)]
        parts.append("<h2>Settings</h2>")
        for corpus, group in group_by(self.comparisons, lambda each: each.corpus).items():
            runs = [record for each in group for record in each.records]
            used = {str(run.get("versions")): run.get("versions") for run in runs}
            facts = yaml.safe_dump(protocol(runs[0]) | {"versions": list(used.values())})
            parts.append(
                f"<details><summary>{escape(corpus)}</summary><pre>{escape(facts)}</pre></details>"
            )
        body = "\n".join(parts)
        classes = "nluaug-report tex2jax_ignore mathjax_ignore"
        return f'<style>{_STYLE}</style><div class="{classes}">\n{body}\n</div>'

    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Write one self-contained page. An earlier report is replaced without being asked."""
        target = Path(path).expanduser()
        refuse_foreign_page(target, overwrite)
        page = (
            f'{_HEAD}<meta charset="utf-8">\n<meta name="color-scheme" content="light dark">\n'
            '<meta name="viewport" content="width=device-width">\n'
            f"<title>Does the augmentation help?</title>\n{self.html()}\n"
        )
        with staged(target) as draft:
            draft.write_text(page, encoding="utf-8", newline="")

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return self.html()


def report(*studies: StrPath) -> Report:
    """The report on all records in these study folders or `runs.jsonl` files."""
    records = []
    for path in record_files(studies):
        found = read_records(path)
        if not found:
            raise DataError(f"{path}: {'no finished runs' if path.exists() else 'no such file'}")
        records += found
    return Report(records)


def record_files(studies: Sequence[StrPath]) -> list[Path]:
    paths = [Path(study).expanduser() for study in studies]
    return [path / FILE if path.is_dir() else path for path in paths]


def refuse_foreign_page(path: Path, overwrite: bool) -> None:
    is_ours = path.is_file() and path.read_bytes().startswith(_HEAD.encode())
    refuse_existing(path, overwrite or is_ours)


def _without_repeats(section: Section) -> list[list[str]]:
    """A name is left out where it is that of the row above, as are all names before it."""
    rows = []
    for above, row in zip([[], *section.rows], section.rows, strict=False):
        same = 0
        while same < section.names - 1 and above[: same + 1] == row[: same + 1]:
            same += 1
        rows.append([""] * same + row[same:])
    return rows


def _as_text(section: Section) -> str:
    table = [list(map(printable, row)) for row in (section.header, *_without_repeats(section))]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = [
        "  ".join(
            cell.ljust(width) if at < section.names else cell.rjust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in table
    ]
    return "\n".join([section.title, *lines, *wrap(section.note, 100)])


def _as_html(section: Section) -> str:
    def row(cells: list[str], tag: str) -> str:
        kinds = [' class="name"' * (at < section.names) for at in range(len(cells))]
        inner = "".join(
            f"<{tag}{kind}>{escape(cell)}</{tag}>" for kind, cell in zip(kinds, cells, strict=True)
        )
        return (
            f'<tr class="first">{inner}</tr>' if tag == "td" and cells[0] else f"<tr>{inner}</tr>"
        )

    rows = [row(section.header, "th"), *(row(cells, "td") for cells in _without_repeats(section))]
    return (
        f"<h2>{escape(section.title)}</h2><p>{escape(section.note)}</p>"
        f"{section.plot.html() if section.plot else ''}"
        f'<div class="table"><table>{"".join(rows)}</table></div>'
    )
