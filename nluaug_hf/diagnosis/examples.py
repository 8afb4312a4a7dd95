"""A labelled row as a diagnosis shows it: with its split, and its file and line."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import repeat

from datasets import Dataset

from ..core.grouping import grouped
from ..core.rows import Role, Row, role_of, wording
from ..core.segmentation import is_punctuation, lower
from ..core.tags import Span, spans_of
from ..data.tables import batches
from ..formats import markup

Words = tuple[str, ...]


@dataclass(slots=True, eq=False)
class Example:
    row: Row
    split: str
    # `file:line`, or the split and id of a row that came from no file.
    place: str = ""
    # Equal for texts of one language that differ only in case, spacing or punctuation.
    wording: tuple[str, str] = field(init=False, repr=False)
    # The tokens in lower case.
    words: Words = field(init=False, repr=False)
    spans: tuple[Span, ...] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.place = self.place or f"{self.split} row {self.id}"
        self.wording = self.language, wording(self.row)
        self.words = tuple(lower(token, self.language) for token in self.row["tokens"])
        self.spans = spans_of(tuple(self.row["slots"]))

    @property
    def id(self) -> str:
        return self.row["id"]

    @property
    def text(self) -> str:
        return self.row["text"]

    @property
    def intent(self) -> str | None:
        return self.row["intent"]

    @property
    def language(self) -> str:
        return self.row["language"]

    @property
    def marked(self) -> str:
        """The text with its slots: `to [Roma](city)`."""
        return markup.render(self.row, markup.as_link)

    @property
    def slots(self) -> tuple[tuple[int, int, str], ...]:
        """Its slots, in a form that is equal for rows of one wording that are labelled alike."""
        letters = [0]
        for word in self.words if self.spans else ():
            letters.append(letters[-1] + (0 if is_punctuation(word) else len(word)))
        return tuple((letters[start], letters[end], label) for start, end, label in self.spans)


def examples_in(
    splits: Mapping[str, Dataset], places: Mapping[str, list[str]], *roles: Role
) -> Iterator[Example]:
    """The rows that have one of these roles. `places` is what `read_places` gives."""
    for split, dataset in splits.items():
        rows = (row for table in batches(dataset) for row in table.to_pylist())
        for row, place in zip(rows, places.get(split) or repeat(""), strict=False):
            if role_of(row) in roles:
                yield Example(row, split, place)


def by_name(examples: list[Example]) -> dict[str, dict[str, list[Example]]]:
    """The rows of each `intent`, and of each `slot label`."""
    labels: dict[str, list[Example]] = {}
    for example in examples:
        for label in dict.fromkeys(span.label for span in example.spans):
            labels.setdefault(label, []).append(example)
    intents = grouped((e for e in examples if e.intent), lambda example: str(example.intent))
    return {"intent": intents, "slot label": labels}
