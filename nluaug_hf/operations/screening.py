"""Which of an operation's candidates may become rows."""

from collections.abc import Iterable, Iterator

from ..core.rows import wording_of
from ..core.utterance import Utterance

# The tokens and the texts of some rows. A variant that has either is a repeat.
Seen = set[str | tuple[str, ...]]
_SEVERAL = object()


class Wordings:
    """The intent of each gold training row, by its wording."""

    def __init__(self, gold: Iterable[Utterance]) -> None:
        self.intents: dict[tuple[str | None, str], object] = {}
        for utterance in gold:
            key = utterance.language, wording_of(utterance.tokens, utterance.language)
            if self.intents.setdefault(key, utterance.intent) != utterance.intent:
                self.intents[key] = _SEVERAL

    def is_of_another_intent(self, variant: Utterance) -> bool:
        key = variant.language, wording_of(variant.tokens, variant.language)
        return self.intents.get(key, variant.intent) != variant.intent


def acceptable(
    candidates: Iterable[Utterance], source: Utterance, seen: Seen, wordings: Wordings
) -> Iterator[Utterance]:
    """Those that are not `seen`, to which they are added, and spell no row of another intent.

    The source itself is a deliberate copy, and always passes.
    """
    for variant in candidates:
        spellings = variant.tokens, variant.text
        if variant is source or (
            seen.isdisjoint(spellings) and not wordings.is_of_another_intent(variant)
        ):
            seen.update(spellings)
            yield variant
