"""A Stanza parser that reads the rows' own tokens. Stanza is imported on first use."""

import json
import re
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from ..core.errors import UsageError
from ..core.files import content_digest, digest

PROCESSORS = ("tokenize", "pos", "lemma", "depparse")
ADVICE = (
    "Pass parser= (--parser) a folder of Stanza models: one filled by stanza.download(model_dir=) "
    "on another machine, or one that `nluaug train-parser` trains on a CoNLL-U treebank. "
    "auto and slot_sub need no parser."
)


class Parser:
    """One language's parser: from `folder`, or the published one, which is fetched once."""

    def __init__(self, language: str, folder: Path | None = None) -> None:
        import stanza

        try:
            self._pipeline = stanza.Pipeline(
                language,
                processors=",".join(PROCESSORS),
                tokenize_pretokenized=True,
                download_method=None if folder else "reuse_resources",
                model_dir=str(folder) if folder else None,
                logging_level="ERROR",
            )
        # Stanza reports a missing model, a failed download and a broken file in many ways.
        except Exception as error:
            where = f"from {folder}" if folder else "from Stanza's published models"
            raise UsageError(
                f"Could not get a parser for language {language!r} {where} "
                f"({str(error).strip()}). {ADVICE}"
            ) from error

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[tuple[list[int], list[str]]]:
        """The heads (1-based, 0 for the root) and relations of each sentence, one per token."""
        document = self._pipeline([list(tokens) for tokens in sentences])
        return [
            ([word.head for word in sentence.words], [word.deprel for word in sentence.words])
            for sentence in document.sentences
        ]


def stanza_language(language: str, tag: str | None, sample: str, folder: Path | None) -> str:
    """Stanza's name for the parser that suits these rows.

    The schema has one code for Chinese, and Stanza takes that for Simplified Chinese. Traditional
    Chinese shows in the user's language `tag`, or in a `sample` of the text.
    """
    index = json.loads((folder / "resources.json").read_bytes()) if folder else {}
    if language == "zh" and (folder is None or "zh-hant" in index):
        traditional, simplified = (len(sample.encode(e, "ignore")) for e in ("big5", "gb2312"))
        if traditional > simplified or re.search(r"(?i)[-_](hant|tw|hk|mo)\b", tag or ""):
            return "zh-hant"
    return index.get(language, {}).get("alias", language)


def parser_digest(language: str, folder: Path | None) -> str:
    """Identify the models without loading them, so that a cache hit never imports Stanza."""
    # Stanza pins its published models to its own version.
    models = sorted((folder / language).rglob("*.pt")) if folder else []
    return digest(language, version("stanza"), content_digest(models))
