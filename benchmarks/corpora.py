"""The real corpora that the benchmarks use, and where each lies in the data folder."""

import json
from typing import NamedTuple

import nluaug_hf as nlu

from .harness import DATA, WORK


class Corpus(NamedTuple):
    name: str | None  # What `load_dataset` calls it, or None if it reads the folder as it is.
    folder: str
    language: str
    share: float = 1.0  # How much of the training split a small sample has.


CORPORA = {
    "fb-es": Corpus("fb-es", "fb", "es", 0.1),
    "fb-th": Corpus("fb-th", "fb", "th", 0.1),
    "massive-en": Corpus("massive", "massive", "en", 0.05),
    "massive-it": Corpus("massive", "massive", "it", 0.05),
    "massive-hi": Corpus("massive", "massive", "hi", 0.05),
    "massive-tr": Corpus("massive", "massive", "tr", 0.05),
    "snips-en": Corpus(None, "snips", "en", 0.05),
    # These have intents alone, and are used whole.
    "hwu64": Corpus(None, "hwu64", "en"),
    "hint3-curekart": Corpus(None, "hint3/curekart", "en"),
    "hint3-sofmattress": Corpus(None, "hint3/sofmattress", "en"),
    "clinc": Corpus(None, "clinc", "en"),
}


def located(corpus):
    """The corpus's name or path, and the options that `load_dataset` or `train` needs with it."""
    name, folder, language, _ = CORPORA[corpus]
    if name:
        return name, {"data_dir": DATA / folder, "language": language}
    return _clinc_files() if corpus == "clinc" else DATA / folder, {"language": language}


def load(corpus, **options):
    """The whole corpus. `options` are those of `load_dataset`."""
    source, needed = located(corpus)
    return nlu.load_dataset(source, **needed, **options)


def sample(corpus, seed=0, **options):
    """The corpus with its small sample as `train`, and its other splits whole."""
    return load(corpus, train_fraction=CORPORA[corpus].share, seed=seed, **options)


def _clinc_files():
    """Off-topic rows have the intent `out_of_scope`, as in HINT3, and none is in `train`."""
    parts, folder = json.loads((DATA / "clinc/data_small.json").read_bytes()), WORK / "clinc"
    folder.mkdir(parents=True, exist_ok=True)
    for split, part in {"train": "train", "validation": "val", "test": "test"}.items():
        off_topic = [(text, "out_of_scope") for text, _ in parts[f"oos_{part}"] if split != "train"]
        rows = [{"text": text, "intent": intent} for text, intent in parts[part] + off_topic]
        (folder / f"{split}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return folder
