"""The values that each slot can take: those of the training rows, the bot's and the user's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from ..core.errors import DataError, unknown
from ..core.grouping import grouped
from ..core.schema import UNKNOWN_LANGUAGE
from ..core.segmentation import SEGMENTERS
from ..core.tags import Span, scheme_of, span_tags
from ..core.utterance import Utterance, gaps_of, segmentation_of
from .listed import MAX_VALUE_CHARACTERS, Lookups, ValueLists, labels_named, last_part
from .seams import FREE, Seams, referent, seams_of
from .telling_values import Allowed

# Language, label, role, and whatever else Rasa says of the entity.
Kind = tuple[str | None, str, str | None, str | None]
Sharing = bool | tuple[tuple[str, ...], ...]

_ROWS_TO_TELL_STYLE = 200


@dataclass(slots=True)
class Value:
    """A value that a slot can take. `seams` are the articles and suffixes that it was seen with."""

    piece: Utterance
    text: str
    referents: tuple[str, ...]
    seams: tuple[Seams, ...] = ()

    @classmethod
    def of(cls, piece: Utterance, language: str | None) -> "Value":
        text = piece.written(piece.spans[0])
        return cls(piece, text, referents_of(text, synonym_of(piece, 0), language))


@dataclass
class Pools:
    by_kind: dict[Kind, list[Value]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    # In place of `by_kind`, for an intent that may take only some of those values.
    by_intent: dict[Kind, dict[object, list[Value]]] = field(default_factory=dict)

    def narrow(self, allowed: Allowed) -> None:
        for kind, values in self.by_kind.items():
            if rivals := allowed.get(kind[:2]):
                spelt = grouped(values, lambda value: value.text.casefold())
                self.by_intent[kind] = {
                    intent: [value for text in sorted(texts) for value in spelt.get(text, ())]
                    for intent, texts in rivals.items()
                }

    def values(self, kind: Kind, intent: object) -> list[Value]:
        return self.by_intent.get(kind, {}).get(intent, self.by_kind.get(kind, []))


def kind_of(utterance: Utterance, number: int, label: str) -> Kind:
    attributes = utterance.attributes and utterance.attributes[number]
    if not attributes:
        return utterance.language, label, None, None
    return utterance.language, label, attributes.get("role"), attributes.get("extra")


def synonym_of(utterance: Utterance, number: int) -> str | None:
    attributes = utterance.attributes and utterance.attributes[number]
    return attributes.get("value") if attributes else None


@lru_cache(maxsize=1 << 14)
def referents_of(text: str, synonym: str | None, language: str | None) -> tuple[str, ...]:
    """What a value names, which a row should not name twice. Numbers may repeat: `2 at 2`."""
    if text.isdecimal():
        return ()
    return (referent(text, language), *([referent(synonym, language)] if synonym else []))


def referents_at(utterance: Utterance, number: int, span: Span) -> tuple[str, ...]:
    return referents_of(utterance.written(span), synonym_of(utterance, number), utterance.language)


def build_pools(
    gold: Iterable[Utterance],
    lookups: Sequence[Lookups],
    values: ValueLists | None,
    share: Sharing,
) -> Pools:
    builder = _Builder(gold)
    for bot in lookups:
        builder.add_lookups(bot)
    if values:
        builder.add_values(values)
    return Pools(builder.shared(share), builder.remarks)


class _Builder:
    def __init__(self, gold: Iterable[Utterance]) -> None:
        self.known: dict[Kind, dict[tuple[str, ...], Value]] = {}
        self.remarks: list[str] = []
        self.examples: list[Utterance] = []
        for utterance in gold:
            if len(self.examples) < _ROWS_TO_TELL_STYLE:
                self.examples.append(utterance)
            for number, span in enumerate(utterance.spans):
                known = self.known.setdefault(kind_of(utterance, number, span.label), {})
                tokens = utterance.tokens[span.start : span.end]
                if tokens not in known:
                    known[tokens] = Value.of(utterance.value(number), utterance.language)
                seams, value = seams_of(utterance, span), known[tokens]
                if seams is not FREE and seams not in value.seams:
                    value.seams += (seams,)
        self.labels = sorted({kind[1] for kind in self.known})
        self.scheme = scheme_of(
            known.piece.tags[-1] for pool in self.known.values() for known in pool.values()
        )

    def add_values(self, values: ValueLists) -> None:
        unused = []
        for name, texts in values.by_label:
            kinds = self._kinds_named(name)
            self._add(kinds, texts)
            if not kinds:
                unused.append(str(unknown("slot label", name, self.labels)))
        if len(unused) == len(values.by_label):
            raise DataError(f"{values.path or 'values'}: no list can be used. {unused[0]}")
        self.remarks += [f"A list of values is not used. {cause}" for cause in unused]

    def add_lookups(self, bot: Lookups) -> None:
        def in_bot(kinds: Iterable[Kind]) -> list[Kind]:
            spoken = {*bot.languages, None}
            return [kind for kind in kinds if kind[0] in spoken or UNKNOWN_LANGUAGE in spoken]

        synonyms = {text.casefold(): name for name, texts in bot.synonyms for text in texts}
        for name, texts in bot.tables:
            kinds = in_bot(self._kinds_named(name))
            self._add(kinds, texts, synonyms)
            if not kinds:
                self.remarks.append(f"The lookup table {name!r} is not used: no slot has its name.")
        # A synonym names no entity. It goes where one of its forms already is.
        homes: dict[str, dict[Kind, None]] = {}
        for kind in in_bot(self.known) if synonyms else ():
            for value in self.known[kind].values():
                meaning = synonym_of(value.piece, 0) or synonyms.get(value.text.casefold())
                homes.setdefault((meaning or value.text).casefold(), {})[kind] = None
        for name, texts in bot.synonyms:
            self._add(list(homes.get(name.casefold(), ())), texts, synonyms)

    def shared(self, share: Sharing) -> dict[Kind, list[Value]]:
        """Each kind's own values, then those of the kinds that it shares with."""
        groups = [] if isinstance(share, bool) else [self._group(names) for names in share]
        pools = {}
        for kind, own in self.known.items():
            language, label = kind[:2]
            partners = {name for group in groups if label in group for name in group}
            if share is True:
                partners = {name for name in self.labels if last_part(name) == last_part(label)}
            pool = dict(own)
            for other in self.known if partners else ():
                if other[0] == language and other[1] in partners:
                    for tokens, value in self.known[other].items():
                        pool[tokens] = self._borrowed(value, label, pool.get(tokens))
            pools[kind] = list(pool.values())
        return pools

    def _borrowed(self, value: Value, label: str, own: Value | None) -> Value:
        if own:
            return replace(own, seams=tuple(dict.fromkeys(own.seams + value.seams)))
        tags = span_tags(label, len(value.piece.tokens), self.scheme)
        return replace(value, piece=replace(value.piece, tags=tags))

    def _group(self, names: Sequence[str]) -> set[str]:
        for name in names:
            if not self._kinds_named(name):
                self.remarks.append(f"Not shared. {unknown('slot label', name, self.labels)}")
        return {kind[1] for name in names for kind in self._kinds_named(name)}

    def _kinds_named(self, name: str) -> list[Kind]:
        named = labels_named(name, self.labels)
        return [kind for kind in self.known if kind[1] in named]

    def _add(
        self, kinds: list[Kind], texts: Iterable[str], synonyms: dict[str, str] | None = None
    ) -> None:
        if not kinds:
            return
        segment, extras = SEGMENTERS[self.segmentation], self.examples[0].extras
        for text in texts:
            if len(text) > MAX_VALUE_CHARACTERS:
                continue
            tokens = tuple(text[start:end] for start, end in segment(text))
            synonym = synonyms and synonyms.get(text.casefold())
            for kind in kinds:
                piece = Utterance(
                    tokens,
                    span_tags(kind[1], len(tokens), self.scheme),
                    gaps_of(tokens, text)[:-1],
                    attributes=({"value": synonym},) if synonym else None,
                    # The user's other per-token columns know nothing of these words.
                    extras=extras and ((None,) * len(extras[0]),) * len(tokens),
                )
                self.known[kind].setdefault(tokens, Value.of(piece, kind[0]))

    @cached_property
    def segmentation(self) -> str:
        return segmentation_of(self.examples)
