"""`push_to_hub`: a dataset config or a trained model, in one commit, private unless asked."""

import json
import logging
import re
import tempfile
from collections.abc import Callable, Collection, Iterable, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi
from huggingface_hub.errors import RepositoryNotFoundError
from huggingface_hub.utils import validate_repo_id

from ..core.errors import UsageError
from ..core.files import StrPath
from ..corpora import RESTRICTED
from ..data.tables import as_splits
from ..formats.base import read_text
from .card_text import split_card
from .dataset_card import config_files, config_names, dataset_card, export
from .model_card import RUN_FILE, model_card

logger = logging.getLogger(__name__)

_CARD = "README.md"
# Given the repo's card and file names: the new card, and the files that the commit replaces.
Revise = Callable[[str, list[str]], tuple[str, Iterable[str]]]


def push_to_hub(
    data: Any,
    repo_id: str,
    *,
    config_name: str | None = None,
    private: bool | None = None,
    columns: Mapping[str, str] | None = None,
    token: str | None = None,
) -> str:
    """Publish a Dataset, a DatasetDict or a trained model's folder, and return the repo's address.

    A new repo is private, and a public one is written only with `private=False`. Restricted
    corpora, and models trained on them, never go to a public repo.
    """
    try:
        validate_repo_id(repo_id)
    except ValueError as error:
        raise UsageError(str(error)) from None
    if not isinstance(private, bool | None):
        raise UsageError(f"private must be True or False, not {private!r}.")
    api = HfApi(token=token)
    if isinstance(data, str | Path):
        return _push_model(api, Path(data), repo_id, private)

    with tempfile.TemporaryDirectory() as scratch:
        written = export(as_splits(data), Path(scratch), columns)
        name = config_name or "+".join(written.operations) or "default"
        if not re.fullmatch(r"\w[\w.+-]*", name):
            raise UsageError(f"{name!r} cannot be a config_name; use letters, digits, _, + and -.")
        files = {f"{name}/{path.name}": path for path in written.files.values()}

        def revise(card: str, present: list[str]) -> tuple[str, Iterable[str]]:
            def files_of(config: str) -> set[str]:
                patterns = config_files(card, config)
                return {path for path in present if any(fnmatchcase(path, p) for p in patterns)}

            others = {
                path for other in config_names(card) if other != name for path in files_of(other)
            }
            _refuse_clash(
                repo_id, card, present, set(files) & (set(present) - files_of(name) | others)
            )
            return dataset_card(written, f"{name}/", repo_id, name, card), files_of(name) - others

        return _commit(
            api, repo_id, "dataset", private, written.corpora, files, revise, f"Add {name}"
        )


def _refuse_clash(repo_id: str, card: str, present: list[str], overwritten: set[str]) -> None:
    if overwritten:
        raise UsageError(
            f"{repo_id} already has {min(overwritten)}, outside this config. Choose another name."
        )
    data_files = [path for path in present if path.endswith((".parquet", ".csv", ".jsonl", ".tsv"))]
    if data_files and not config_names(card):
        raise UsageError(
            f"{repo_id} has data ({data_files[0]}) that its card lists under no config, and a new "
            "config would hide it. List it under `configs:` in README.md, or use another repo."
        )


def is_model_folder(path: StrPath) -> bool:
    return all((Path(path) / name).is_file() for name in ("config.json", RUN_FILE))


def _push_model(api: HfApi, folder: Path, repo_id: str, private: bool | None) -> str:
    if not is_model_folder(folder):
        raise UsageError(f"{folder} is not a trained model's folder. For data, load it first.")
    corpora = json.loads(read_text(folder / "config.json"))["corpora"]
    # Only what training wrote: the folder may also hold the user's data.
    files = {name: folder / name for name in json.loads(read_text(folder / RUN_FILE))["files"]}
    local_card = read_text(folder / _CARD) if (folder / _CARD).exists() else ""

    def revise(card: str, present: list[str]) -> tuple[str, Iterable[str]]:
        return model_card(folder, repo_id, card if split_card(card)[1].strip() else local_card), ()

    return _commit(api, repo_id, "model", private, corpora, files, revise, "Add the model")


def _commit(
    api: HfApi,
    repo_id: str,
    repo_type: str,
    private: bool | None,
    corpora: Collection[str],
    files: Mapping[str, Path],
    revise: Revise,
    message: str,
) -> str:
    restricted = ", ".join(sorted(RESTRICTED.intersection(corpora)))
    if restricted and private is False:
        raise UsageError(f"The licence of {restricted} does not allow a public repo.")
    try:
        try:
            info: Any = api.repo_info(repo_id, repo_type=repo_type)
        except RepositoryNotFoundError:
            created = api.create_repo(
                repo_id, repo_type=repo_type, private=private is not False, exist_ok=True
            )
            repo_id = created.repo_id
            # Asked again, since creating a repo that exists leaves it as it was.
            info = api.repo_info(repo_id, repo_type=repo_type)
        if not info.private and private is not False:
            cause = (
                f"The licence of {restricted} does not allow that"
                if restricted
                else "To publish there, pass private=False (--public)"
            )
            raise UsageError(f"{repo_id} is public. {cause}.")
        present = [file.rfilename for file in info.siblings or []]
        card = ""
        if _CARD in present:
            card = read_text(
                Path(api.hf_hub_download(repo_id, _CARD, repo_type=repo_type, revision=info.sha))
            )
        card, replaced = revise(card, present)
        operations: list[Any] = [
            CommitOperationDelete(path) for path in sorted(set(replaced) - set(files))
        ]
        operations += [CommitOperationAdd(name, path) for name, path in files.items()]
        operations.append(CommitOperationAdd(_CARD, card.encode()))
        # With the parent, a push that raced with another fails and undoes nothing.
        api.create_commit(
            repo_id, operations, commit_message=message, repo_type=repo_type, parent_commit=info.sha
        )
    except UsageError:
        raise
    # The client lets its transport's errors through, and they share no base class with its own.
    except Exception as error:
        raise UsageError(f"Nothing was published to {repo_id}: {_cause(error)}") from error
    if info.private and private is False:
        logger.warning("%s is private and stays so. Change that in its settings.", repo_id)
    return f"{api.endpoint}/{'datasets/' if repo_type == 'dataset' else ''}{repo_id}"


def _cause(error: BaseException) -> str:
    status = getattr(getattr(error, "response", None), "status_code", None)
    if status in (401, 403):
        return "the Hub refused the token. Run `hf auth login` with one that may write there."
    if status in (409, 412):
        return "the repo changed during the push. Push again."
    return " ".join(str(error).split())
