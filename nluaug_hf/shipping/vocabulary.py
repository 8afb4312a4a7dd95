"""Write a model's tokenizer small, and say which of its pieces users are likely to type."""

import json
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

import numpy as np

from ..core.errors import UsageError
from ..inference.encoding import Encoded
from ..inference.exported import PIECES_FILE, TOKENIZER_FILE
from ..inference.pieces import PlainTokenizer
from ..inference.scope import unit
from ..model import JointModel
from .scripts import script_of, scripts_of

# What it is worth to be in one of the data's scripts, in standard deviations of likeness.
_OWN_SCRIPT = 3
_SHRINKAGE = 0.1


def write_tokenizer(tokenizer: Any, folder: Path) -> dict[str, int]:
    """Returns what PlainTokenizer needs to know besides these files."""
    if not hasattr(tokenizer, "backend_tokenizer"):
        raise UsageError(f"A model with a {type(tokenizer).__name__} cannot be exported.")
    layout = json.loads(tokenizer.backend_tokenizer.to_str())
    # TextEncoder adds CLS and SEP, and cuts long texts, by itself.
    layout |= {"post_processor": None, "padding": None, "truncation": None}
    if _is_plain_unigram(layout):
        pieces, scores = zip(*layout["model"]["vocab"], strict=True)
        joined = np.frombuffer("\0".join(pieces).encode(), np.uint8)
        np.savez_compressed(folder / PIECES_FILE, pieces=joined, scores=scores)
        layout |= {"model": {"type": "Unigram", "vocab": []}, "added_tokens": []}
    content = json.dumps(layout, ensure_ascii=False, separators=(",", ":"))
    (folder / TOKENIZER_FILE).write_text(content, encoding="utf-8")
    return {name: getattr(tokenizer, name) for name in PlainTokenizer.SETTINGS}


def _is_plain_unigram(layout: dict[str, Any]) -> bool:
    model, is_all_special = layout["model"], all(t["special"] for t in layout["added_tokens"])
    is_plain = layout["pre_tokenizer"] and is_all_special and not model.get("byte_fallback")
    return model["type"] == "Unigram" and bool(is_plain)


def vectors_of(model: JointModel) -> np.ndarray:
    return model.get_input_embeddings().get_parameter("weight").detach().cpu().numpy()


def pieces_in(texts: Iterable[Encoded]) -> set[int]:
    return {id for text in texts for window in text.windows for id in window.input_ids}


def likeliest_first(
    tokenizer: Any, vectors: np.ndarray, trained: Collection[int], others: Collection[int] = ()
) -> np.ndarray:
    """Every piece's id: the `trained` ones, and then the rest by likeness to those and `others`.

    A piece's vector tells its language and how common it is, so the direction that best parts the
    seen pieces from the rest (Fisher's discriminant) also finds the words that the data lacks.
    """
    pieces, seen = tokenizer.convert_ids_to_tokens(range(len(tokenizer))), [*{*trained, *others}]
    vectors = unit(vectors[: len(pieces)] + 1e-12)
    spread = np.cov(vectors[:: 1 + len(vectors) // 30_000].T)
    spread += _SHRINKAGE * spread.diagonal().mean() * np.eye(len(spread))
    direction = np.linalg.solve(spread, vectors[seen].mean(0) - vectors.mean(0))
    likeness = vectors @ direction.astype(vectors.dtype)
    own = {None, *scripts_of(pieces[id] for id in seen if not pieces[id].isascii())}
    foreign = {c for c in set("".join(pieces)) if not (c.isascii() or script_of(c) in own)}
    is_own = list(map(foreign.isdisjoint, pieces))
    likeness += _OWN_SCRIPT * likeness.std() * np.array(is_own)
    likeness[[*trained, *tokenizer.all_special_ids]] = np.inf
    return np.argsort(-likeness, kind="stable")
