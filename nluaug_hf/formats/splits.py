"""Which split a name means, if any. Files, folders, sheets and JSON's keys share the rule."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from ..core.errors import DataError

_SPLIT_NAMES = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(
        ("validation", "valid", "val", "dev", "devel", "development", "eval", "testa"), "validation"
    ),
    **dict.fromkeys(("test", "tests", "testing", "testb"), "test"),
}
# These may as well be an intent's name.
_HINTS = {
    **{word: split for word, split in _SPLIT_NAMES.items() if split != "train"},
    **dict.fromkeys(("validate", "evaluation"), "validation"),
    **dict.fromkeys(("holdout", "heldout", "tst"), "test"),
}
_ANY_SPLIT = "|".join(sorted(_SPLIT_NAMES, key=len, reverse=True))
# Words that name no topic.
_FILLER = (
    "data|set|dataset|split|nlu|ner|examples|utterances|phrases|cases|rows|sheet|file|intents|"
    "final|full|copy|part|my|our"
)
_GLUED = re.compile(rf"(?:{_FILLER})*({_ANY_SPLIT})(?:{_FILLER})*")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\da-zA-Z_]+")
# `banktest` and `testqueries`, but not `latest` or `testimony`.
_GLUED_TEST = re.compile(r"(?!.*(?:[aeiost]|con|or|ar|gh)test$).+test|test(?!im|am|er|if).+")


def split_named(name: str) -> str | None:
    return _SPLIT_NAMES.get(re.sub(r"[ _-]?(data|set)$", "", name.strip().lower()))


@lru_cache
def split_of_cell(cell: str) -> str | None:
    return split_named(cell) or _HINTS.get(re.sub(r"[ _-]", "", cell.lower()))


def _topic_words(name: str) -> list[str]:
    """One or two letters are a language, a region or a version."""
    words = (word.lower() for word in _WORD.findall(name))
    topics = (word for word in words if not re.fullmatch(rf"[a-z]{{1,2}}|{_FILLER}", word))
    return [glued[1] if (glued := _GLUED.fullmatch(word)) else word for word in topics]


def plain_split(name: str) -> str | None:
    """The split of a name that can mean nothing else: `train-es`, `bot.valid`, `Test data`."""
    for part in reversed(name.split(".")):
        splits = set(map(split_named, _topic_words(part)))
        if splits and None not in splits:
            if len(splits) > 1:
                raise DataError(f"{name}: the name mentions several splits; rename it")
            return splits.pop()
    return None


def _hinted_split(name: str) -> str | None:
    """The split other than train that any word of a name or path may stand for."""
    words = _topic_words(re.sub(r"(?i)(h[eo]ld)[ _-]?out", r"\1out", name))
    hints = ("test" if _GLUED_TEST.fullmatch(word) else _HINTS.get(word) for word in words[::-1])
    return next(filter(None, hints), None)


def split_in(name: str, siblings: Iterable[str] = (), may_be_intent: bool = False) -> str | None:
    """The split that a name means. `book_test_drive` means none.

    Args:
        name: Without a file's suffix.
        siblings: The names beside it. `movietest` is a split next to `movietrain`.
        may_be_intent: Whether such files are often named after an intent, as `covid_test` is.
    """
    if not re.search(_ANY_SPLIT, name.lower()):
        return None
    if split := plain_split(name):
        return split
    others = {other.lower() for other in siblings} - {name.lower()}
    for match in re.finditer(_ANY_SPLIT, name.lower()):
        before, after = name.lower()[: match.start()], name.lower()[match.end() :]
        split = split_named(match[0])
        if any(before + word + after in others for word, s in _SPLIT_NAMES.items() if s != split):
            return split
    words = _topic_words(name)
    if may_be_intent or not words:
        return None
    has_train = any("train" in map(split_named, _topic_words(other)) for other in others)
    return split_named(words[-1]) or (split_named(words[0]) if has_train else None)


def settled(
    splits: Mapping[str, str | None], intents_in: Callable[[str], set[str | None]]
) -> dict[str, str | None]:
    """Where a name only hints, as `faq_test` does, it is a test set if it adds few intents.

    Args:
        splits: What `split_in` gave for each sheet, or for each path in a folder.
        intents_in: Gives the intents of one of them.
    """
    has_train = "train" in splits.values()
    hints = {
        name: hint
        for name, split in splits.items()
        if (hint := _hinted_split(name))
        and (split is None or not (has_train or any(map(plain_split, name.split("/")))))
    }
    training = [name for name in splits if name not in hints and splits[name] in (None, "train")]
    found = dict(splits)
    learnt = set().union(*map(intents_in, training)) if hints else set()
    for name, hint in hints.items() if len(hints) < len(splits) else ():
        intents = intents_in(name)
        if any(_hinted_split(intent or "") for intent in intents - learnt):
            # It is named after one of its intents.
            found[name] = None
        elif len(intents & learnt) * 2 > len(intents):
            found[name] = splits[name] or hint
    return found
