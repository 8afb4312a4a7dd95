"""Words that an encoder's vocabulary cannot spell, so that the model sees them all as one."""

from collections.abc import Iterator
from pathlib import Path

from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from ...core.errors import UsageError
from ...core.segmentation import is_punctuation
from ...inference.exported import check_encoder_name
from ..examples import Example
from ..findings import CheckSettings, Finding, Severity, counted

KINDS = ("unknown_words",)
_FILE = "tokenizer.json"
_UNKNOWN_TOKENS = ("[UNK]", "<unk>")


def find(examples: list[Example], settings: CheckSettings) -> Iterator[Finding]:
    if settings.encoder is None:
        return
    tokenizer = _tokenizer(settings.encoder)
    unknown_ids = {tokenizer.token_to_id(token) for token in _UNKNOWN_TOKENS}
    vocabulary = dict.fromkeys(token for example in examples for token in example.row["tokens"])
    words = [word for word in vocabulary if not is_punctuation(word)]
    pieces = tokenizer.encode_batch_fast(words, add_special_tokens=False)
    unknown = dict.fromkeys(
        word for word, own in zip(words, pieces, strict=True) if unknown_ids.intersection(own.ids)
    )
    if not unknown:
        return
    shares = {e: sum(word in unknown for word in e.row["tokens"]) / len(e.words) for e in examples}
    rows = sorted((e for e in examples if shares[e]), key=lambda example: -shares[example])
    message = (
        f"{settings.encoder} cannot read {counted(len(unknown), 'word')} in "
        f"{len(rows):,} of {counted(len(examples), 'row')}: {', '.join(list(unknown)[:5])}."
    )
    # A stray emoji does little harm. A script that the encoder lacks does much.
    severity = Severity.WARNING if len(rows) > 0.05 * len(examples) else Severity.NOTE
    yield Finding(KINDS[0], severity, message, rows)


def _tokenizer(encoder: str) -> Tokenizer:
    """Through `tokenizers` alone, since `transformers` would load torch."""
    check_encoder_name(encoder)
    folder = Path(encoder).expanduser()
    try:
        path = folder / _FILE if folder.is_dir() else hf_hub_download(encoder, _FILE)
        tokenizer = Tokenizer.from_file(str(path))
    # `tokenizers` raises a bare Exception.
    except Exception as error:
        cause = str(error).strip().split("\n")[0]
        raise UsageError(f"Could not load {_FILE} of {encoder!r}: {cause}") from error
    tokenizer.no_padding()
    return tokenizer
