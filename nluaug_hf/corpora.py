"""The corpora that are known by name. Their builders are in `dataset_scripts`."""

from importlib import import_module
from typing import Any, NamedTuple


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
