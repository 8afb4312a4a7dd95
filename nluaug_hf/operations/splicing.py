"""New phrasings: one row's words up to a slot, and another's from there on."""

from collections import Counter
from random import Random

from ..core.tags import OUTSIDE
from ..core.utterance import Utterance
from .pools import Kind, kind_of, referents_at
from .seams import seams_of, suffix_after

# Bounds the memory on a large corpus, where more phrasings add little.
_MAX_DONORS = 200
_TRIES = 8
Tried = dict[tuple[int, int, int, bool], Utterance | None]


class Phrasings:
    """For each intent and kind of slot, the rows that have one, and which of their slots it is."""

    def __init__(self) -> None:
        self.donors: dict[tuple[str, Kind], list[tuple[Utterance, int]]] = {}

    def add(self, utterance: Utterance) -> None:
        for number, span in enumerate(utterance.spans):
            key = (str(utterance.intent), kind_of(utterance, number, span.label))
            if len(donors := self.donors.setdefault(key, [])) < _MAX_DONORS:
                donors.append((utterance, number))

    def splice(self, utterance: Utterance, rng: Random, tried: Tried) -> Utterance:
        """The utterance itself if no donor fits. `tried` keeps the results for this utterance."""
        spans = utterance.spans
        for _ in range(_TRIES if spans else 0):
            number = rng.randrange(len(spans))
            kind = kind_of(utterance, number, spans[number].label)
            donor, at = rng.choice(self.donors[str(utterance.intent), kind])
            keeps_start = rng.random() < 0.5
            if (key := (number, id(donor), at, keeps_start)) not in tried:
                tried[key] = _spliced(utterance, number, donor, at, keeps_start)
            if (variant := tried[key]) and variant.tokens != utterance.tokens:
                return variant
        return utterance


def _spliced(
    own: Utterance, number: int, donor: Utterance, at: int, keeps_start: bool
) -> Utterance | None:
    """Join the two rows at a slot, which keeps its value from `own`. None if they do not fit."""
    span, place = own.spans[number], donor.spans[at]
    seams = seams_of(donor, place)
    fitting = suffix_after(own.written(span), (), donor.written(place), seams, own.language)
    if fitting != seams.suffix:
        return None
    host = donor.substitute(place, own.value(number))
    if own.attributes or donor.attributes:
        theirs = donor.attributes or (None,) * len(donor.spans)
        ours = own.attributes and own.attributes[number]
        host.attributes = (*theirs[:at], ours or None, *theirs[at + 1 :])
    variant = own.splice(number, host, at) if keeps_start else host.splice(at, own, number)
    variant.corpus, variant.lenders = own.corpus, (*own.lenders, donor.corpus)
    return variant if _is_whole(variant, own, donor) else None


def _is_whole(variant: Utterance, own: Utterance, donor: Utterance) -> bool:
    """Whether it keeps enough words to carry the intent, and repeats no slot or value."""
    if variant.tags.count(OUTSIDE) < min(own.tags.count(OUTSIDE), donor.tags.count(OUTSIDE)) / 2:
        return False
    mentions = _mentions(variant) if len(variant.spans) > 1 else []
    if len(set(mentions)) == len(mentions):
        return True
    return Counter(mentions) <= Counter(_mentions(own)) | Counter(_mentions(donor))


def _mentions(utterance: Utterance) -> list[object]:
    """The kind of each slot, and each thing that it names."""
    mentions: list[object] = []
    for number, span in enumerate(utterance.spans):
        mentions += (
            kind_of(utterance, number, span.label),
            *{*referents_at(utterance, number, span)},
        )
    return mentions
