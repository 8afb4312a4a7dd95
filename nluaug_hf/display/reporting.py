"""A study's report, built from its records alone: for a terminal, a notebook or a browser."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from textwrap import fill

import yaml

from ..core.files import StrPath, check_output, write_whole
from ..core.grouping import grouped
from ..study.analysis import Comparison, comparisons, protocol
from ..study.run_log import Record
from ..study.verdict import verdict
from .pages import render
from .sections import SECTIONS, Section
from .terminal import printable, table, to_text

PAGE = "report.html"
_TITLE = b"<title>Does the augmentation help?</title>"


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
        built = [build(self.comparisons) for build in SECTIONS]
        failed = [[cause] for cause in self.failures]
        built.append(Section("Failed runs", "The same call tries them again.", ["run"], failed, 1))
        return [section for section in built if section.rows or section.plot]

    def text(self) -> str:
        tables = [
            to_text(s.title, table(s.header, s.without_repeats(), s.names), fill(s.note, 100))
            for s in self.sections
            if s.rows
        ]
        return "\n\n".join([*tables, printable(self.verdict)])

    def html(self, fragment: bool = True) -> str:
        """A part of a page, as for a notebook, or with `fragment=False` a whole one."""
        settings = {}
        for corpus, group in grouped(self.comparisons, lambda each: each.corpus).items():
            runs = [record for each in group for record in each.records]
            used = {str(run.get("versions")): run.get("versions") for run in runs}
            settings[corpus] = yaml.safe_dump(protocol(runs[0]) | {"versions": list(used.values())})
        return render("study.html", report=self, settings=settings, fragment=fragment)

    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Write one self-contained page. An earlier report is replaced without being asked."""
        target = Path(path).expanduser()
        check_page(target, overwrite)
        write_whole(target, self.html(fragment=False))

    __repr__ = text
    _repr_html_ = html


def check_page(path: Path, overwrite: bool) -> None:
    check_output(path, overwrite or (path.is_file() and _TITLE in path.read_bytes()[:500]))
