"""Run an exported model with ONNX Runtime."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from functools import cached_property
from typing import Any

import numpy as np

from ..core.errors import UsageError, check_integer
from .encoding import Window
from .exported import (
    EXPORT_KEY,
    GRAPH_FILE,
    MODEL_FILES,
    NGRAMS_FILE,
    SCOPE_FILE,
    exported_config,
    folder_of,
)
from .interpreter import Interpreter
from .ngrams import NgramHead
from .pieces import PlainTokenizer
from .scope import Scope
from .spec import ModelSpec

# One short text is too little work to share among more threads than this.
_MOST_THREADS_FOR_A_TEXT = 4
# From this many texts, giving each thread its own is worth opening the graph a second time.
_MANY_TEXTS = 32


def onnx_runtime() -> Any:
    """The library, imported with its telemetry off unless the user has chosen otherwise."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    return onnxruntime


class Predictor(Interpreter):
    """An exported model, called as the pipeline is. It needs neither torch nor transformers.

    Args:
        model: A folder that `export` or `distill` wrote, or a Hub repo that it was pushed to.
        threads: How many CPU threads to use; by default OMP_NUM_THREADS, or one for each core.
        token: A Hub token, for a private repo.
        threshold: A text that the model is no surer of than this is out of scope. `evaluate`
            shows what each threshold does.
    """

    def __init__(
        self,
        model: str | os.PathLike[str],
        *,
        threads: int | None = None,
        token: str | None = None,
        threshold: float | None = None,
    ) -> None:
        self.threads = _default_threads() if threads is None else threads
        check_integer("threads", self.threads, 1, 1024)
        self.folder = folder_of(model, MODEL_FILES, token)
        config = exported_config(self.folder)
        if config is None:
            raise UsageError(
                f"{model} is not an exported model. Export a trained one with `nluaug export`, or "
                "load it with nlu.pipeline."
            )
        names = {field.name for field in fields(ModelSpec)}
        spec = ModelSpec(**{name: value for name, value in config.items() if name in names})
        spec.check_version(model)
        try:
            tokenizer = PlainTokenizer(self.folder, config["tokenizer"])
            self.session = self._open(min(self.threads, _MOST_THREADS_FOR_A_TEXT))
            facts = config[EXPORT_KEY]
            self._scope = self._arrays(SCOPE_FILE, Scope) if facts["has_scope"] else None
            self._ngrams = self._arrays(NGRAMS_FILE, NgramHead) if facts.get("has_ngrams") else None
        # tokenizers and ONNX Runtime raise plain Exceptions.
        except Exception as error:
            raise UsageError(f"{model} has a missing or damaged file: {error}") from error
        super().__init__(tokenizer, spec, threshold)

    @property
    def scope(self) -> Scope | None:
        return self._scope

    @property
    def ngram_head(self) -> NgramHead | None:
        return self._ngrams

    def _arrays(self, name: str, kind: Any) -> Any:
        with np.load(self.folder / name) as arrays:
            return kind(*(arrays[field].astype(np.float32) for field in kind._fields))

    def run_batch(self, windows: list[Window]) -> Iterable[Any]:
        """Windows run one by one. In an int8 batch, each would change the others' rounding."""
        if self.threads == 1 or len(windows) < _MANY_TEXTS:
            return [_run(self.session, window) for window in windows]
        session = self._one_thread_session
        with ThreadPoolExecutor(self.threads) as pool:
            return list(pool.map(lambda window: _run(session, window), windows))

    @cached_property
    def _one_thread_session(self) -> Any:
        return self._open(1)

    def _open(self, threads: int) -> Any:
        runtime = onnx_runtime()
        options = runtime.SessionOptions()
        options.intra_op_num_threads = threads
        # Or idle threads would keep their cores busy after each answer.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        # Its fused sum and layer norm takes three times as long as the two do apart.
        options.add_session_config_entry(
            "optimization.disable_specified_optimizers", "SkipLayerNormFusion"
        )
        return runtime.InferenceSession(self.folder / GRAPH_FILE, options, ["CPUExecutionProvider"])


def _run(session: Any, window: Window) -> list[np.ndarray]:
    outputs = session.run(None, {"input_ids": np.array([window.input_ids], dtype=np.int64)})
    return [output[0] for output in outputs]


def _default_threads() -> int:
    chosen = os.environ.get("OMP_NUM_THREADS", "")
    if chosen.isdecimal() and int(chosen):
        return int(chosen)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
