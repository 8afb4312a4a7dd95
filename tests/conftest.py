"""Every test runs against loopback stand-ins and a scratch cache, set before the libraries load."""

import atexit
import os
import shutil
import sys
import tempfile

import pytest
from hypothesis import settings
from stand_in import TOKEN, Repo, StandIn

SERVER = StandIn()
HOME = tempfile.mkdtemp(prefix="nluaug-tests-")
atexit.register(shutil.rmtree, HOME, ignore_errors=True)
for name in ("HF_HUB_CACHE", "HF_DATASETS_CACHE", "HF_HUB_OFFLINE", "HF_HUB_ETAG_TIMEOUT"):
    os.environ.pop(name, None)
os.environ.update(
    HF_HOME=HOME,
    HF_ENDPOINT=SERVER.url,
    HF_TOKEN=TOKEN,
    HF_HUB_DISABLE_XET="1",
    HF_HUB_DISABLE_TELEMETRY="1",
    HF_UPDATE_DOWNLOAD_COUNTS="0",
    STANZA_RESOURCES_URL=f"{SERVER.url}/static/stanza",
    STANZA_RESOURCES_DIR=f"{HOME}/stanza",
    GLOO_SOCKET_IFNAME="lo0" if sys.platform == "darwin" else "lo",
    # Tiny models gain nothing from threads, and lose much when the machine is busy.
    OMP_NUM_THREADS="1",
)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _no_parquet_export_service():
    import datasets

    datasets.config.USE_PARQUET_EXPORT = False


@pytest.fixture
def server():
    SERVER.requests.clear()
    SERVER.uploads_left = SERVER.before_commit = None
    return SERVER


@pytest.fixture(scope="session")
def demo():
    import nluaug_hf as nlu

    return nlu.load_dataset("demo")


@pytest.fixture(scope="session")
def encoders(tmp_path_factory, demo):
    """Folders of tiny encoders, by model type. The stand-in serves the BERT as the recipes' own."""
    from tiny import KINDS, save_encoder

    from nluaug_hf.training.encoders import ENGLISH, MULTILINGUAL

    words = sorted({word for tokens in demo["train"]["tokens"] for word in tokens})
    folders = {kind: save_encoder(kind, words, tmp_path_factory.mktemp(kind)) for kind in KINDS}
    files = {path.name: path.read_bytes() for path in folders["bert"].iterdir()}
    for name in (ENGLISH, MULTILINGUAL, "google-bert/bert-base-multilingual-cased"):
        SERVER.repos["model", name] = Repo(False, files)
    return folders


@pytest.fixture(scope="session")
def quick(encoders):
    return {
        "model_name_or_path": encoders["bert"],
        "max_steps": 4,
        "eval_steps": 4,
        "disable_tqdm": True,
    }


@pytest.fixture(scope="session")
def trained(tmp_path_factory, quick):
    """A tiny model that has learnt the demo's training rows, and its metrics."""
    import nluaug_hf as nlu

    folder = tmp_path_factory.mktemp("trained") / "model"
    options = quick | {"max_steps": 400, "eval_steps": 400, "learning_rate": 5e-3}
    options["regularize"] = False
    # The pipeline runs in fp32, and its scores are compared with these.
    return folder, nlu.train(
        "demo", augmentation="slot_sub", output_dir=folder, bf16=False, **options
    )


@pytest.fixture(scope="session")
def parser(tmp_path_factory, demo):
    """A real Stanza parser for Italian, trained briefly on the demo's trees."""
    from nluaug_hf.cli import main
    from nluaug_hf.parsing.treebank import Word, write_treebank

    folder = tmp_path_factory.mktemp("parser")
    trees = [
        [
            Word(token, token, deprel.partition(":")[0].upper(), head, deprel)
            for token, head, deprel in zip(row["tokens"], row["heads"], row["deprels"], strict=True)
        ]
        for row in demo["train"]
    ]
    write_treebank(trees, folder / "demo.conllu")
    flags = [
        "--language",
        "it",
        "--output-dir",
        str(folder),
        "--max-steps",
        "120",
        "--hidden-size",
        "32",
    ]
    assert main(["train-parser", str(folder / "demo.conllu"), *flags]) == 0
    return folder
