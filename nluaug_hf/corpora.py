"""The corpora that are known by name. Their builders are in `dataset_scripts`."""

from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from .core.errors import DataError, unknown


class Corpus(NamedTuple):
    script: str
    builder: str
    # Its licence forbids passing the rows on.
    restricted: bool = False


CORPORA = {
    "snips-it": Corpus("snips_it", "SnipsIt", restricted=True),
    "atis-hi": Corpus("atis", "AtisHi", restricted=True),
    "atis-tr": Corpus("atis", "AtisTr", restricted=True),
    "fb-es": Corpus("fb", "FbEs"),
    "fb-th": Corpus("fb", "FbTh"),
    "massive": Corpus("massive", "Massive"),
    "xsid": Corpus("xsid", "Xsid"),
    "demo": Corpus("demo", "Demo"),
}
RESTRICTED = frozenset(name for name, corpus in CORPORA.items() if corpus.restricted)


def builder_class(name: str) -> Any:
    corpus = CORPORA[name]
    return getattr(import_module(f"nluaug_hf.dataset_scripts.{corpus.script}"), corpus.builder)


def own_path(name: str | Path, data_dir: str | Path | None) -> Path:
    """The file or folder that `name` stands for, given that it is no corpus."""
    path = Path(data_dir or "", name).expanduser()
    if not path.exists():
        raise DataError(f"{path}: no such file or folder. {unknown('corpus', str(name), CORPORA)}")
    return path
