"""An evaluation as a summary on a terminal, as a page, and as a table of errors."""

import csv
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from ..core.errors import UsageError
from ..core.files import StrPath, check_output, staged
from ..core.tags import Span
from ..diagnosis.errors import Error, spans_compared
from ..diagnosis.evaluating import Scores
from ..diagnosis.examples import Example
from ..diagnosis.regression import Change, Regression
from ..diagnosis.thresholds import Tradeoff
from ..formats.tables.table import as_cell
from .pages import render
from .terminal import printable, table, to_text

_HEADLINE = {
    "exact_match": "exact match",
    "intent_accuracy": "intent accuracy",
    "slot_f1": "slot F1",
}
# A terminal gets this many lines of each table. The page has them all.
_LINES = 10
# Beyond these a browser is slow, and a plot cannot be read. The CSV file has every error.
_PAGE_ERRORS, _PLOTTED_INTENTS = 500, 80
# A table's header, its rows, and how many of its columns hold names.
Table = tuple[tuple[str, ...], list[tuple[Any, ...]], int]


class Piece(NamedTuple):
    """A stretch of a text. Its label is empty outside slots."""

    text: str
    label: str = ""
    is_wrong: bool = False


@dataclass(frozen=True, repr=False)
class Evaluation(Scores):
    """What `evaluate` returns. Printing it gives the summary; a notebook shows the page."""

    # The files that were read, which `save` never replaces.
    sources: Sequence[str] = ()
    # Why the scores may be higher than they would be on new text.
    caution: str = ""
    thresholds: Sequence[Tradeoff] = ()
    # The languages that the model was trained on, and that no scored row is in.
    unscored_languages: Sequence[str] = ()
    regression: Regression | None = None

    @property
    def broken(self) -> list[Change]:
        """The rows that the baseline gets wholly right, and this model does not."""
        return self.regression.broken if self.regression else []

    @property
    def fixed(self) -> list[Change]:
        return self.regression.fixed if self.regression else []

    @property
    def is_worse(self) -> bool:
        """Whether it is clearly worse than the baseline, overall or in any one part."""
        return bool(self.regression and self.regression.worse)

    def text(self) -> str:
        scores = "  ".join(f"{name} {value}" for name, value in self.headline.items())
        parts: list[Any] = [printable(f"{self.title}: {self.rows:,} rows"), scores]
        parts += map(printable, self.notes)
        if self.out_of_scope:
            parts.append(f"{self.out_of_scope:,} rows were flagged as out of scope.")
        kinds = [(_spelt(kind), f"{len(found):,}") for kind, found in self.errors_by_kind.items()]
        tables = [(("error", "count"), kinds, 1), *self.tables()]
        if self.regression:
            broken = [
                (each.text, _answer(each.before), _answer(each.after)) for each in self.broken
            ]
            tables = [*self.shift_tables(), (("broken", "was", "now"), broken, 3)]
        for header, rows, left in (each for each in tables if each[1]):
            more = [f"... and {len(rows) - _LINES:,} more"] if len(rows) > _LINES else []
            parts += ["", table(header, rows[:_LINES], left), *more]
        return to_text(*parts, *["", printable(self.verdict)] * bool(self.regression))

    def to_dict(self) -> dict[str, Any]:
        """The figures, ready for JSON."""
        names = ("rows", "metrics", "per_intent", "out_of_scope", "caution")
        figures = {name: getattr(self, name) for name in names}
        figures["unscored_languages"] = list(self.unscored_languages)
        figures["thresholds"] = [each._asdict() for each in self.thresholds]
        figures["errors"] = {kind: len(found) for kind, found in self.errors_by_kind.items()}
        if self.regression:
            figures["is_worse"], figures["baseline"] = self.is_worse, self.regression.metrics
            figures["shifts"] = [shift._asdict() for shift in self.regression.shifts]
            for name, changes in (("broken", self.broken), ("fixed", self.fixed)):
                figures[name] = [{"id": each.id, "text": each.text} for each in changes]
        return figures

    def html(self, fragment: bool = False) -> str:
        """The page or, with `fragment`, HTML to embed in a notebook."""
        return render(
            "evaluation.html",
            result=self,
            plotted=self._plotted(),
            sides=_sides,
            spelt=_spelt,
            most_errors=_PAGE_ERRORS,
            fragment=fragment,
        )

    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Write the page, and beside it a CSV file of the same name with every error.

        Args:
            path: The page, such as `evaluation.html`.
            overwrite: Replace these files if they exist.
        """
        page, sheet = files_for(path)
        for file in (page, sheet):
            check_output(file, overwrite, self.sources)
        with (
            staged(page, overwrite=overwrite) as page_draft,
            staged(sheet, overwrite=overwrite) as sheet_draft,
        ):
            page_draft.write_text(self.html(), encoding="utf-8")
            # Without a byte order mark, Excel does not read the file as UTF-8.
            with sheet_draft.open("w", encoding="utf-8-sig", newline="") as opened:
                csv.writer(opened).writerows(self._sheet())

    @property
    def headline(self) -> dict[str, str]:
        shown = [key for key in _HEADLINE if key != "slot_f1" or self.metrics["per_label"]]
        was = self.regression.metrics if self.regression else {}
        return {
            _HEADLINE[key]: f"{self.metrics[key]:.1%}" + (f" (was {was[key]:.1%})" if was else "")
            for key in shown
            if key in self.metrics
        }

    @property
    def notes(self) -> list[str]:
        unscored = ", ".join(self.unscored_languages)
        gap = unscored and f"The model also learnt {unscored}, which none of these rows tests."
        return list(filter(None, [self.caution, gap]))

    @property
    def verdict(self) -> str:
        worse = self.regression.worse if self.regression else []
        parts = [
            each.name if each.kind == "overall" else f"{each.kind} {each.name}" for each in worse
        ]
        changed = (
            f"Rows that broke: {len(self.broken):,}. Rows that were fixed: {len(self.fixed):,}."
        )
        if not parts:
            return f"{changed} Nothing is clearly worse than in the baseline."
        return f"{changed} Clearly worse than in the baseline: {', '.join(parts)}."

    def shift_tables(self) -> list[Table]:
        if not self.regression:
            return []
        tables: list[Table] = []
        for kind, shifts in groupby(self.regression.shifts, lambda shift: shift.kind):
            rows = [(s.name, s.broken, s.fixed, f"{s.p:.2g}", "worse" * s.is_worse) for s in shifts]
            tables.append(((kind, "broke", "fixed", "p", ""), rows, 1))
        taken = self.regression.taken_by.most_common()
        return tables + [(("now wrongly taken for", "rows"), taken, 1)] * bool(taken)

    def tables(self) -> list[Table]:
        """The worst comes first in the tables of intents and labels."""
        tables: list[Table] = []
        if per_language := self.metrics.get("per_language"):
            keys = [key for key, name in _HEADLINE.items() if name in self.headline]
            rows = [
                (language, scores["rows"], *(_percent(scores.get(key)) for key in keys))
                for language, scores in per_language.items()
            ]
            tables.append((("language", "rows", *self.headline), rows, 1))
        for name, scores, confused in (
            ("intent", self.per_intent, self.confused_intents),
            ("slot label", self.metrics["per_label"], self.confused_labels),
        ):
            pairs = [(*pair, count) for pair, count in confused.most_common()]
            tables += [
                ((name, "precision", "recall", "F1", "gold"), _score_rows(scores), 1),
                ((name, "taken for", "times"), pairs, 2),
            ]
        rows = [(at or "none", *map(_percent, shares)) for at, *shares in self.thresholds]
        tables.append((("threshold", "answered", "their accuracy", "off-topic caught"), rows, 1))
        return [each for each in tables if each[1]]

    def _plotted(self) -> dict[str, int]:
        """The intents of the confusion plot, with their numbers of gold rows."""
        errors: Counter[str] = Counter()
        for pair, count in self.confused_intents.items():
            errors.update(dict.fromkeys(pair, count))
        intents = self.per_intent
        worst = sorted(intents, key=lambda intent: -errors[intent])[:_PLOTTED_INTENTS]
        return {intent: intents[intent]["support"] for intent in sorted(worst)}

    def _sheet(self) -> Iterator[list[str]]:
        yield ["kind", "expected", "predicted", "confidence", "text", "place", "id"]
        for error in self.errors:
            confidence = "" if error.confidence is None else f"{error.confidence:.3f}"
            cells = (error.expected, error.predicted, confidence, error.text, error.place, error.id)
            yield [error.kind, *map(as_cell, cells)]

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return self.html(fragment=True)


def files_for(path: StrPath) -> tuple[Path, Path]:
    """The page and the table of errors that saving to this path writes."""
    page = Path(path).expanduser()
    if page.is_dir() or not page.suffix:
        page /= "evaluation.html"
    if page.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"{page}: name an .html page or a folder. The CSV file goes beside it.")
    return page, page.with_suffix(".csv")


def _spelt(kind: str) -> str:
    return kind.replace("_", " ")


def _score_rows(scores: Mapping[str, Mapping[str, Any]]) -> list[tuple[Any, ...]]:
    """The name that loses the most gold comes first, so a rare one does not crowd it out."""
    ranked = sorted(scores.items(), key=lambda item: (item[1]["f1"] - 1) * item[1]["support"])
    return [
        (name, *(f"{row[key]:.1%}" for key in ("precision", "recall", "f1")), row["support"])
        for name, row in ranked
    ]


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def _answer(prediction: Mapping[str, Any]) -> str:
    slots = [f"[{slot['text']}]({slot['label']})" for slot in prediction["slots"]]
    return " ".join(filter(None, [prediction["intent"], *slots]))


def _sides(
    example: Example, prediction: Mapping[str, Any], error: Error | None = None
) -> list[tuple[str | None, bool, list[Piece]]]:
    """For the gold and for the prediction: the intent, whether to mark it, and the text.

    What is marked is this one error, or else all that differs.
    """
    gold, predicted = spans_compared(example, prediction)
    wrong, is_wrong = {*gold} ^ {*predicted}, example.intent not in (None, prediction["intent"])
    if error:
        wrong, is_wrong = (
            {*error.expected_spans, *error.predicted_spans},
            error.kind == "wrong_intent",
        )
    return [
        (example.intent, is_wrong, list(_pieces(example.text, gold, wrong))),
        (prediction["intent"], is_wrong, list(_pieces(example.text, predicted, wrong))),
    ]


def _pieces(text: str, spans: list[Span], wrong: set[Span]) -> Iterator[Piece]:
    position = 0
    for span in sorted(spans):
        yield Piece(text[position : span.start])
        yield Piece(text[span.start : span.end], span.label, span in wrong)
        position = span.end
    yield Piece(text[position:])
