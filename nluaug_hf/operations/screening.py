"""Running the operations over gold rows, and which of their candidates may become rows."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from xxhash import xxh3_64_intdigest

from ..core.digests import stamp_for
from ..core.rows import Identity, wording_of
from ..core.utterance import Utterance
from .base import Operation
from .listed import Lookups

# The tokens and the texts of some rows. A variant that has either is a repeat.
Seen = set[str | tuple[str, ...]]
_SEVERAL = object()


class Variant(NamedTuple):
    """`operation` is a position in the list of them. `key` is None if it may conflict."""

    utterance: Utterance
    operation: int
    id: str
    key: int | None


def key_of(utterance: Utterance) -> int:
    """Its language and wording, as a number that is the same in every process."""
    text = f"{utterance.language} {wording_of(utterance.tokens, utterance.language)}"
    return xxh3_64_intdigest(text.encode()) >> 1


class Wordings:
    """The intent of each of some rows, by its key."""

    def __init__(self, rows: Iterable[Utterance]) -> None:
        self.intents: dict[int | None, object] = {}
        for row in rows:
            self.add(row)

    def add(self, row: Utterance) -> None:
        if self.intents.setdefault(key := key_of(row), row.intent) != row.intent:
            self.intents[key] = _SEVERAL


def acceptable(
    candidates: Iterable[Utterance], source: Utterance, seen: Seen, wordings: Wordings | None
) -> Iterator[tuple[Utterance, int | None]]:
    """Those that are not `seen`, to which they are added, and spell no row of another intent.

    Each comes with its key, if `wordings` guard it. The source itself is a deliberate copy, and
    always passes.
    """
    for variant in candidates:
        if variant is source:
            yield variant, None
        elif seen.isdisjoint(spellings := (variant.tokens, variant.text)):
            key = key_of(variant) if wordings else None
            if not wordings or wordings.intents.get(key, variant.intent) == variant.intent:
                seen.update(spellings)
                yield variant, key


def ambiguous(labelled: Iterable[tuple[int | None, Any]]) -> set[int]:
    """Given each variant's key and intent, the keys that variants of several intents have."""
    intents: dict[int, Any] = {}
    return {k for k, name in labelled if k is not None and intents.setdefault(k, name) != name}


class Varier:
    """A row's variants depend on the seed, its id and the training rows, never on its batch.

    None repeats another of its family, or spells a row of another intent. Those that are
    `ambiguous` are left to the caller, who sees all the batches.

    Args:
        operations: What makes the variants.
        seed: Of every random choice.
        gold: Gives the gold training rows, each time that it is called.
        lookups: The bot's listed values.
        earlier: The variants that the rows have already, each with its family and its id.
        stamped: Whether ids name the gold rows, for variants that may outlive this split.
    """

    def __init__(
        self,
        operations: Sequence[Operation],
        seed: int,
        gold: Callable[[], Iterable[Utterance]],
        lookups: Sequence[Lookups],
        earlier: Iterable[tuple[Identity, str, Utterance]],
        stamped: bool,
    ) -> None:
        self.operations, self.seed = operations, seed
        self.prepared = [operation.prepare(gold(), lookups) for operation in operations]
        self.remarks = [
            remark
            for operation, prepared in zip(operations, self.prepared, strict=True)
            for remark in operation.remarks(prepared)
        ]
        self.wordings = Wordings(gold())
        texts: dict[str | None, list[str]] = defaultdict(list)
        for utterance in gold() if stamped else ():
            texts[utterance.language].append(wording_of(utterance.tokens, utterance.language))
        self.stamps = {language: f"@{stamp_for(texts[language])}" for language in texts}
        self.seen: dict[Identity, Seen] = defaultdict(set)
        self.last_numbers: dict[Identity, int] = defaultdict(int)
        for family, id, variant in earlier:
            self.wordings.add(variant)
            self.seen[family].update((variant.tokens, variant.text))
            if (number := id.rpartition("#")[2].partition("@")[0]).isdecimal():
                self.last_numbers[family] = max(self.last_numbers[family], int(number))

    def variants(self, sources: Sequence[tuple[Identity, Utterance]]) -> list[list[Variant]]:
        """Those of each of a batch of gold rows."""
        families: list[list[Variant]] = [[] for _ in sources]
        earlier: dict[int, Seen] = {}
        for at, operation in enumerate(self.operations):
            applying = (n for n, (_, row) in enumerate(sources) if operation.applies_to(row))
            numbers = list(applying) if operation.n else []
            rngs = (Random(f"{self.seed} {operation.name} {sources[n][0].id}") for n in numbers)
            batch = [sources[number][1] for number in numbers]
            drawn = operation.batch_candidates(batch, self.prepared[at], rngs)
            wordings = None if operation.keep_conflicts else self.wordings
            for number, candidates in zip(numbers, drawn, strict=True):
                (identity, source), family = sources[number], families[number]
                seen: Seen = {source.tokens, source.text, *self.seen.get(identity, ())}
                first = self.last_numbers.get(identity, 0) + 1
                before, stamp = earlier.get(number), self.stamps.get(source.language, "")
                # What an earlier operation made still counts toward `n`, so a mix is a union.
                for new, key in islice(acceptable(candidates, source, seen, wordings), operation.n):
                    if not before or new is source or before.isdisjoint((new.tokens, new.text)):
                        id = f"{identity.id}#{first + len(family)}{stamp}"
                        family.append(Variant(new, at, id, key))
                if at + 1 < len(self.operations):
                    earlier.setdefault(number, set()).update(seen)
        return families
