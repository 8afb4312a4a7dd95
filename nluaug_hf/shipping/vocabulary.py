"""Drop the pieces of scripts that a model's data does not use. Most of its size is in them."""

import json
from collections.abc import Collection
from typing import Any, NamedTuple

from tokenizers import Tokenizer

from ..core.errors import UsageError
from ..inference.predictor import PlainTokenizer
from ..model.scripts import script_of


class Vocabulary(NamedTuple):
    tokenizer: Tokenizer
    # The old id of each piece, in the order of the new ids.
    kept: list[int]
    # What PlainTokenizer needs to know, in the new ids.
    settings: dict[str, int]


def trimmed(tokenizer: Any, scripts: Collection[str] | None) -> Vocabulary:
    """With the pieces of `scripts` and ASCII alone, or with all of them if `scripts` is None.

    A piece can only match text that has its characters, so text in those scripts is cut as before.
    BPE builds pieces from other pieces, often from bytes, so its vocabulary is kept whole.
    """
    if not hasattr(tokenizer, "backend_tokenizer"):
        raise UsageError(f"A model with a {type(tokenizer).__name__} cannot be exported.")
    layout = json.loads(tokenizer.backend_tokenizer.to_str())
    # TextEncoder adds CLS and SEP, and cuts long texts, by itself.
    layout |= {"post_processor": None, "padding": None, "truncation": None}
    settings = {name: getattr(tokenizer, name) for name in PlainTokenizer.SETTINGS}
    pieces, model = tokenizer.get_vocab(), layout["model"]
    if scripts is None or model["type"] not in ("Unigram", "WordPiece"):
        kept = list(range(max(pieces.values()) + 1))
        return Vocabulary(Tokenizer.from_str(json.dumps(layout)), kept, settings)

    allowed, added = {None, *scripts}, layout["added_tokens"]
    wanted = {
        id
        for piece, id in pieces.items()
        if all(letter.isascii() or script_of(letter) in allowed for letter in piece)
    }
    kept = sorted(wanted | {token["id"] for token in added})
    new = {old: number for number, old in enumerate(kept)}
    if model["type"] == "Unigram":
        model["vocab"] = [entry for old, entry in enumerate(model["vocab"]) if old in new]
        model["unk_id"] = new[model["unk_id"]]
    else:
        model["vocab"] = {piece: new[old] for piece, old in model["vocab"].items() if old in new}
    for token in added:
        token["id"] = new[token["id"]]
    settings |= {name: new[old] for name, old in settings.items() if name.endswith("_id")}
    return Vocabulary(Tokenizer.from_str(json.dumps(layout)), kept, settings)
