"""`push_to_hub`: a dataset config or a trained model, in one commit, private unless asked."""

import json
import logging
import re
import tempfile
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from ..core.errors import UsageError, check_boolean
from ..core.files import StrPath
from ..core.text_files import read_json
from ..data.tables import as_splits
from ..inference.exported import GRAPH_FILE
from ..training import RUN_FILE
from .card_text import card_in, split_card
from .dataset_card import config_files, config_names, dataset_card, export
from .model_card import model_card, values_held
from .repository import Repository

logger = logging.getLogger(__name__)

# `datasets` loads such files without a config, until the card lists one.
_DATA_SUFFIXES = (".parquet", ".csv", ".tsv", ".jsonl", ".json", ".txt", ".arrow", ".gz", ".zip")

_WEIGHTS_FILES = ("model.safetensors", GRAPH_FILE)


def push_to_hub(
    data: Any,
    repo_id: str,
    *,
    config_name: str | None = None,
    private: bool | None = None,
    publish_logs: bool = False,
    publish_values: bool = False,
    columns: Mapping[str, str] | None = None,
    token: str | None = None,
) -> str:
    """Publish data or a trained model in one commit, and return the repo's address.

    Args:
        data: A Dataset, a DatasetDict or a trained model's folder.
        repo_id: Such as "me/bot". The repo is created if need be.
        config_name: The dataset config to add or replace; by default the augmentation's name.
        private: Only False creates or writes a public repo. Restricted corpora, and models trained
            on them, never go to one.
        publish_logs: Let rows that were made from logs go to a public repo too.
        publish_values: Let a model that holds a bot's synonyms or lookups go to a public repo.
        columns: Your own column names, by the schema's.
        token: A Hub token; by default that of `hf auth login`.
    """
    if isinstance(data, str | Path):
        if config_name or columns:
            raise UsageError("config_name and columns are for data; a model has neither.")
        check_boolean("publish_values", publish_values)
        repository = Repository(repo_id, "model", private, token)
        return _push_model(Path(data).expanduser(), repository, publish_values)
    check_config_name(config_name)
    check_boolean("publish_logs", publish_logs)
    repository = Repository(repo_id, "dataset", private, token)
    with tempfile.TemporaryDirectory() as scratch:
        written = export(as_splits(data), Path(scratch), columns)
        if written.has_logs and repository.may_be_public and not publish_logs:
            raise UsageError(
                "Some rows were made from logs, which can hold personal details. To publish them "
                "all the same, pass publish_logs=True (--publish-logs)."
            )
        name = config_name or "+".join(written.operations) or "default"
        check_config_name(name)
        files = {f"{name}/{path.name}": path for path in written.files.values()}

        def revise(card: str, present: list[str]) -> tuple[str, Iterable[str]]:
            replaced = _files_to_replace(repository.id, card, present, name, set(files))
            return dataset_card(written, f"{name}/", repository.id, name, card), replaced

        return repository.commit(files, revise, written.corpora, f"Add {name}")


def check_config_name(name: str | None) -> None:
    if name and not re.fullmatch(r"\w[\w.+-]*", name):
        raise UsageError(f"{name!r} cannot be a config_name; use letters, digits, _, + and -.")


def _files_to_replace(
    repo_id: str, card: str, present: list[str], config: str, added: set[str]
) -> set[str]:
    """The files of this config alone. Refuses to overwrite or hide any other data."""

    def files_of(name: str) -> set[str]:
        patterns = config_files(card, name)
        return {path for path in present if any(fnmatchcase(path, each) for each in patterns)}

    others = {path for name in config_names(card) if name != config for path in files_of(name)}
    own = files_of(config) - others
    if overwritten := added & (set(present) - own):
        raise UsageError(
            f"{repo_id} already has {min(overwritten)}, outside this config. Choose another name."
        )
    data_files = [path for path in present if path.endswith(_DATA_SUFFIXES)]
    if data_files and not config_names(card):
        raise UsageError(
            f"{repo_id} has data ({data_files[0]}) that its card lists under no config, and a new "
            "config would hide it. List it under `configs:` in README.md, or use another repo."
        )
    return own


def is_model_folder(path: StrPath) -> bool:
    return all((Path(path).expanduser() / name).is_file() for name in ("config.json", RUN_FILE))


def _push_model(folder: Path, repository: Repository, publish_values: bool) -> str:
    if not is_model_folder(folder):
        raise UsageError(f"{folder} is not a trained model's folder. For data, load it first.")
    config = read_json(folder / "config.json")
    # Only what training wrote: the folder may also hold the user's data.
    files: dict[str, Any] = {name: folder / name for name in read_json(folder / RUN_FILE)["files"]}
    if repository.may_be_public and not publish_values:
        if held := values_held(config):
            raise UsageError(
                f"The model holds {held}. To publish them all the same, pass publish_values=True."
            )
        if config.get("whole_values"):
            files["config.json"] = json.dumps(config | {"whole_values": {}}, indent=2).encode()
            logger.warning(
                "Leaving out the digests of the training rows' slot values, which keep a long "
                "value from being cut in two. To publish them, pass publish_values=True."
            )

    def revise(card: str, present: list[str]) -> tuple[str, Iterable[str]]:
        if any(name in present and name not in files for name in _WEIGHTS_FILES):
            raise UsageError(
                f"{repository.id} holds the other kind of model, and one repo cannot hold both a "
                "trained model and an export. Use another repo."
            )
        existing = card if split_card(card)[1].strip() else card_in(folder)
        return model_card(folder, repository.id, existing), ()

    return repository.commit(files, revise, config["corpora"], "Add the model")
