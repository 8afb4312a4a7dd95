"""The rule that keeps scores honest: nothing that is scored has helped to make what trains."""

import logging
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from ..core.digests import digest_of, stamp_for, stamp_in
from ..core.errors import DataError
from ..core.rows import Role, Row, family_of, identity_of, is_gold, role_of, wording, wording_of
from ..core.segmentation import is_punctuation, without_accents
from ..core.tags import spans_of
from ..generation.silver import (
    ALL,
    EXTRA,
    KEPT_BACK,
    lot_of,
    mark_of,
    seen_by,
    source_of,
    writer_of,
)
from .bot import Bot

logger = logging.getLogger(__name__)

# Why rows do not train. `_EXPECTED` needs no warning: they only follow a row that is held out.
_EXPECTED = ""
_COPY = "they are copies or translations of scored rows"
_SEEN = "the model that made them saw rows that are now scored. Split first, then ask it again"
_STALE = "they were made from rows that have since been moved, removed or changed. Augment anew"


def trainable(
    rows: Sequence[Row],
    scored: Sequence[Row] = (),
    leaving: Collection[int] = (),
    unused: Collection[int] = (),
    bot: Bot | None = None,
) -> list[int]:
    """The positions of the `rows` that may train.

    Args:
        rows: A training split, with any variants and silver rows.
        scored: The rows of the other splits.
        leaving: The positions of gold rows that are held out now, to be scored.
        unused: The positions of gold rows that a sample leaves out.
        bot: Its listed values may occur in variants.
    """
    tested = list(filter(is_gold, scored))
    # Concatenating a set with itself gives each row a twin, which a split may put on either side.
    twins = {(identity_of(row), wording(row)) for row in tested}
    gold = {at: (identity_of(row), wording(row)) for at, row in enumerate(rows) if is_gold(row)}
    repeated = [at for at in gold if gold[at] in twins]
    if gold and len(repeated) == len(gold) < len(rows):
        raise DataError("Every training row is also a scored row. Split before augmenting.")
    # A plain set may be its own test set, and the scores then say that every row is a repeat.
    gone = {*leaving, *unused, *(repeated if len(repeated) < len(gold) else ())}
    if len(gold) == len(rows):
        return [at for at in gold if at not in gone]

    letters = set(map(_letters, [*tested, *(rows[at] for at in leaving)]))
    silver = (at for at, row in enumerate(rows) if role_of(row) is Role.SILVER)
    copies = {at for at in silver if _letters(rows[at]) in letters}
    gone |= {at for at in copies if rows[at]["augmentation"] == EXTRA}
    outside = set(map(digest_of, tested)) - {digest_of(rows[at]) for at in gold}
    held = {digest_of(rows[at]) for at in gold if at in gone and _letters(rows[at]) in letters}
    gone |= {at for at, row in enumerate(rows) if source_of(row) in held}
    variants = _Variants(rows, gone, tested, bot or Bot())
    spoilt = {name for name, seen in seen_by(rows).items() if seen & outside} | set(seen_by(scored))

    def cause(at: int, row: Row) -> str | None:
        if at in gold:
            return _EXPECTED if at in gone else None
        if role_of(row) is Role.VARIANT:
            return variants.cause(row)
        if (source := source_of(row)) in held:
            return _EXPECTED
        if not source and writer_of(row) in spoilt:
            return _SEEN
        return _COPY if source in outside or at in copies else None

    causes = [cause(at, row) for at, row in enumerate(rows)]
    for text, count in Counter(filter(None, causes)).items():
        logger.warning("%s rows do not train: %s.", f"{count:,}", text)
    return [at for at, text in enumerate(causes) if text is None]


def unscored(texts: Iterable[str], scored: Iterable[Row], language: str | None) -> list[str]:
    """The unlabelled `texts` that may train: those that are no copy of a scored row."""
    letters = set(map(_letters, scored))
    return [t for t in texts if _letters({"tokens": [t], "language": language}) not in letters]


def _letters(row: Row) -> str:
    """Its wording, however it was cut: `7:30` is one token in a corpus and three in a log."""
    return wording_of("".join("".join(row["tokens"]).split()), row["language"])


def scorable(rows: Sequence[Row], trained: Collection[str] = frozenset()) -> list[int]:
    """The positions of the gold `rows` that can still be scored, since no model has seen them.

    Args:
        rows: A training split, with any silver rows.
        trained: The digests of the rows that trained the model which this run starts from.
    """
    writers = seen_by(rows)
    seen = set(trained).union(*writers.values())
    return [
        at
        for at, row in enumerate(rows if ALL not in seen else ())
        if is_gold(row)
        and not (writers and lot_of(row) >= KEPT_BACK)
        and not (seen and not seen.isdisjoint((digest_of(row), mark_of(row))))
    ]


class _Variants:
    """Judges variants by their stamps, which name the rows that they could draw on.

    Args:
        rows: The training split.
        gone: The positions of the rows that leave it now.
        tested: The gold rows of the other splits.
        bot: Its listed values come from no row.
    """

    def __init__(self, rows: Sequence[Row], gone: set[int], tested: list[Row], bot: Bot) -> None:
        variants = [row for row in rows if role_of(row) is Role.VARIANT]
        if not variants:
            return
        given = {
            at: row
            for at, row in enumerate(rows)
            if is_gold(row) or row["augmentation"] == EXTRA or source_of(row)
        }
        pools: dict[object, list[str]] = defaultdict(list)
        for row in given.values():
            pools[row["language"], row["augmentation"]].append(wording(row))
        self.stamps = set(map(stamp_for, pools.values()))
        staying = [row for at, row in given.items() if at not in gone]
        known = {part for row in staying for part in _parts(row)}
        self.left = _Traces([rows[at] for at in gone], known)
        self.tested = _Traces(tested, known)
        listed = (text for name, texts in bot.tables + bot.synonyms for text in (name, *texts))
        self.values = {value for row in staying for _, value in _values(row)}
        self.values |= {_folded(text) for text in listed}
        # Correcting one variant's intent is allowed. If none has its source's, the source changed.
        intents = {
            ((family_of if source_of(row) else identity_of)(row), row["intent"])
            for row in given.values()
        }
        self.families = {family_of(v) for v in variants if (family_of(v), v["intent"]) in intents}
        sources = {identity for identity, _ in intents}
        self.has_sources, self.lost_some = bool(given), not sources >= set(map(family_of, variants))

    def cause(self, variant: Row) -> str | None:
        """Why it may not train, if it may not."""
        if self.left.are_in(variant):
            return _EXPECTED
        if self.has_sources and family_of(variant) not in self.families:
            return _STALE
        if (stamp := stamp_in(variant["id"])) in self.stamps:
            return None
        # With no stamp, as in an integer id, only a missing source shows that rows have left.
        has_changed = bool(stamp) or self.lost_some
        if self.tested.are_in(variant, by_family=has_changed):
            return _STALE
        # The rows that left may be scored later, so a value must be known to come from elsewhere.
        is_known = self.values.issuperset(value for _, value in _values(variant))
        return _STALE if has_changed and self.has_sources and not is_known else None


class _Traces:
    """What some rows have and no training row has: a variant with any of it drew on them."""

    def __init__(self, rows: Sequence[Row], known: set[object]) -> None:
        self.families, self.wordings = set(map(family_of, rows)), set(map(wording, rows))
        self.parts = {part for row in rows for part in _parts(row)} - known

    def are_in(self, variant: Row, by_family: bool = True) -> bool:
        return bool(self.families) and (
            (by_family and family_of(variant) in self.families)
            or wording(variant) in self.wordings
            or not self.parts.isdisjoint(_parts(variant))
        )


@lru_cache(maxsize=1 << 14)
def _folded(text: str) -> str:
    """A variant may have borrowed words in another case, or without their accents."""
    return without_accents("".join(text.split())).casefold()


def _values(row: Row) -> list[tuple[str, str]]:
    spans = spans_of(tuple(row["slots"]))
    return [(label, _folded("".join(row["tokens"][start:end]))) for start, end, label in spans]


def _parts(row: Row) -> set[object]:
    """Its slot values, its other words, and each pair of neighbours, where a slot is its label."""
    frame: list[object] = list(map(_folded, row["tokens"]))
    for start, end, label in reversed(spans_of(tuple(row["slots"]))):
        frame[start:end] = [frozenset([label])]
    # Each value also counts without its label, since `share=` lends it to other labels.
    values = [(name, (value,)) for label, value in _values(row) for name in (label, "")]
    # A comma or a typo can part a borrowed word from both its neighbours.
    words = [part for part in frame if isinstance(part, str) and not is_punctuation(part)]
    return {(row["language"], part) for part in (*values, *words, *pairwise([None, *frame, None]))}
