"""The intents and slot labels of a corpus: one spelling for each, and signs of a misread."""

import re
import unicodedata

from ..core.errors import DataError
from ..core.rows import Row
from ..core.schema import as_typed
from ..core.tags import OUTSIDE, is_tag, spans_of

# Joiners shape the letters of Persian and Hindi, so they count as invisible only at either end.
_INVISIBLE = re.compile(
    r"[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]|^[\u200c\u200d]+|[\u200c\u200d]+$"
)
_SPANS = re.compile(r"[\[({]\s*[\[({\d].*\d|\{.*:|\d+:\d+:\D")
_SECOND_TAG = re.compile(r"[,;|][BI]-")
_NAME = re.compile(r"[^\W\d][\w./]*")
_SAMPLED_SLOTS = 200


class Labels:
    """Sees every row as it is read."""

    def __init__(self) -> None:
        # Each intent as it was typed, and the spelling that it gets.
        self._intents: dict[str, str] = {}
        self._sound_tags = {OUTSIDE}
        # The first spelling of each label that looks different, and where it was.
        self._first: dict[tuple[str, str], tuple[str, str]] = {}
        self._sample: list[tuple[str, str, str]] = []

    def unify(self, row: Row, place: str) -> None:
        """Give one spelling to labels that no eye can tell apart."""
        if intent := row.get("intent"):
            if intent not in self._intents:
                _check_intent(intent)
                self._intents[intent] = self._spelling("intent", intent, place)
            row["intent"] = self._intents[intent] or None
        if not self._sound_tags.issuperset(row["slots"]):
            row["slots"] = [self._tag(tag, place) for tag in row["slots"]]
        if len(self._sample) < _SAMPLED_SLOTS and row.get("is_markup"):
            for start, end, label in spans_of(tuple(row["slots"])):
                self._sample.append(("".join(row["tokens"][start:end]), label, place))

    def _tag(self, tag: str, place: str) -> str:
        if tag not in self._sound_tags:
            if _SECOND_TAG.search(tag):
                raise DataError(f"{tag!r} is several tags, and a word can have one slot")
            tag = tag[:2] + (self._spelling("slot", tag[2:], place) or tag[2:])
            self._sound_tags.add(tag)
        return tag

    def _spelling(self, kind: str, label: str, place: str) -> str:
        visible = _INVISIBLE.sub("", label).strip()
        key = (kind, unicodedata.normalize("NFC", visible).replace("\xa0", " "))
        return self._first.setdefault(key, (visible, place))[0]

    def look_alikes(self) -> list[str]:
        """Labels that differ only as typing does. Whether they are one is for the user to say."""
        spellings: dict[tuple[str, str], list[str]] = {}
        for (kind, _), (label, place) in self._first.items():
            spellings.setdefault((kind, as_typed(label)), []).append(f"{label!r} ({place})")
        return [" and ".join(found) for found in spellings.values() if len(found) > 1]

    def check_not_swapped(self) -> None:
        """Snips writes `[city](Roma)`. Read the usual way, few values have very many labels."""
        values = {value for value, _, _ in self._sample}
        labels = {label for _, label, _ in self._sample}
        is_swapped = (
            len(labels) >= 2 * len(values)
            and all(map(_NAME.fullmatch, values))
            and any(" " in label or label.istitle() for label in labels)
        )
        if is_swapped and len(labels) > 2:
            value, label, place = self._sample[0]
            raise DataError(
                f"{place}: the slots look like Snips's notation, with the label first. "
                f"Write [{label}]({value}), not [{value}]({label})."
            )


def _check_intent(intent: str) -> None:
    are_tags = len(parts := intent.split()) > 1 and all(map(is_tag, parts))
    if are_tags or _SPANS.match(intent):
        kind = "slot tags" if are_tags else "spans"
        raise DataError(f"the intent {intent[:60]!r} looks like {kind}, and not like a name")
