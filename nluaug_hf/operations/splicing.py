"""New phrasings: one row's words up to a slot, and another's from there on."""

from collections import Counter
from random import Random

from ..core.tags import OUTSIDE
from ..core.utterance import Utterance
from .pools import Kind, kind_of, referents_of, synonym_of
from .seams import seams_of, suffix_after

# Bounds the memory on a large corpus, where more phrasings add little.
_MAX_DONORS = 200
_TRIES = 8


class Phrasings:
    """For each intent and kind of slot, the rows that have one, and which of their slots it is."""

    def __init__(self) -> None:
        self.donors: dict[tuple[str, Kind], list[tuple[Utterance, int]]] = {}

    def add(self, utterance: Utterance) -> None:
        for number, span in enumerate(utterance.spans):
            key = (str(utterance.intent), kind_of(utterance, number, span.label))
            if len(donors := self.donors.setdefault(key, [])) < _MAX_DONORS:
                donors.append((utterance, number))

    def splice(self, utterance: Utterance, rng: Random) -> Utterance:
        """The utterance itself if no donor fits."""
        for _ in range(_TRIES if utterance.spans else 0):
            number = rng.randrange(len(utterance.spans))
            kind = kind_of(utterance, number, utterance.spans[number].label)
            donor, at = rng.choice(self.donors[str(utterance.intent), kind])
            variant = _spliced(utterance, number, donor, at, keeps_start=rng.random() < 0.5)
            if variant and variant.tokens != utterance.tokens:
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
    return _mentions(variant) <= _mentions(own) | _mentions(donor)


def _mentions(utterance: Utterance) -> Counter[object]:
    """How often it has each kind of slot, and names each thing."""
    mentions: Counter[object] = Counter()
    for number, span in enumerate(utterance.spans):
        text, synonym = utterance.written(span), synonym_of(utterance, number)
        names = set(referents_of(text, synonym, utterance.language))
        mentions.update([kind_of(utterance, number, span.label), *names])
    return mentions
