"""Which split a file's or folder's name means, if any."""

import re
from collections.abc import Iterable

from ..core.errors import DataError

_SPLIT_NAMES = {
    **dict.fromkeys(("train", "training", "trainset", "traindata"), "train"),
    **dict.fromkeys(
        ("validation", "valid", "val", "dev", "devel", "development", "eval", "devset", "testa"),
        "validation",
    ),
    **dict.fromkeys(("test", "tests", "testing", "testset", "testdata", "testb"), "test"),
}
# These may as well be an intent's name.
_HINTS = {
    **{word: split for word, split in _SPLIT_NAMES.items() if split != "train"},
    **dict.fromkeys(("validate", "evaluation"), "validation"),
    **dict.fromkeys(("holdout", "heldout", "tst"), "test"),
}
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\da-zA-Z_]+")
# Words that name no topic. One or two letters are a language, a region or a version.
_FILLER = re.compile(
    r"[a-z]{1,2}|data|set|dataset|split|nlu|ner|examples|utterances|intents|final|full|copy|part"
)
_ANY_SPLIT = re.compile("|".join(sorted(_SPLIT_NAMES, key=len, reverse=True)))


def split_named(name: str) -> str | None:
    return _SPLIT_NAMES.get(name.strip().lower())


def _topic_words(name: str) -> list[str]:
    return [word for word in map(str.lower, _WORD.findall(name)) if not _FILLER.fullmatch(word)]


def plain_split(name: str) -> str | None:
    """The split of a name that can mean nothing else: `train-es`, `bot.valid`, `TestData`."""
    for part in reversed(name.split(".")):
        splits = set(map(split_named, _topic_words(part)))
        if splits and None not in splits:
            if len(splits) > 1:
                raise DataError(f"{name}: the name mentions several splits; rename it")
            return splits.pop()
    return None


def hinted_split(name: str) -> str | None:
    """The split other than train that any word of a name or path may stand for."""
    words = _WORD.findall(re.sub(r"(?i)(h[eo]ld)[ _-]?out", r"\1out", name))
    return next((_HINTS[word] for word in map(str.lower, words[::-1]) if word in _HINTS), None)


def split_in(name: str, siblings: Iterable[str] = (), may_be_intent: bool = False) -> str | None:
    """The split that a name means. `book_test_drive` means none.

    Args:
        name: Of a folder, or of a file without its suffix.
        siblings: The names beside it. `movietest` is a split next to `movietrain`.
        may_be_intent: Whether such files are often named after an intent, as `covid_test` is.
    """
    if split := plain_split(name):
        return split
    if not _ANY_SPLIT.search(name.lower()):
        return None
    others = {other.lower() for other in siblings} - {name.lower()}
    for match in _ANY_SPLIT.finditer(name.lower()):
        before, after = name.lower()[: match.start()], name.lower()[match.end() :]
        split = split_named(match[0])
        if any(before + word + after in others for word, s in _SPLIT_NAMES.items() if s != split):
            return split
    words = _topic_words(name)
    if may_be_intent or not words:
        return None
    has_train = any("train" in _topic_words(other) for other in others)
    return split_named(words[-1]) or (split_named(words[0]) if has_train else None)
