"""One commit to a Hub repo: who may see it, what is checked first, and what a failure means."""

import logging
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, RepoCard
from huggingface_hub.errors import HfHubHTTPError, RepositoryNotFoundError
from huggingface_hub.utils import validate_repo_id

from ..core.errors import UsageError
from ..core.text_files import read_text
from ..corpora import RESTRICTED
from .card_text import CARD

logger = logging.getLogger(__name__)

# Given the repo's card and file names: the new card, and the files that the commit replaces.
Revise = Callable[[str, list[str]], tuple[str, Iterable[str]]]


class Repository:
    """Where a push goes. It need not exist yet. `kind` is "dataset" or "model"."""

    def __init__(self, id: str, kind: str, private: bool | None, token: str | None = None) -> None:
        try:
            validate_repo_id(id)
        except ValueError as error:
            raise UsageError(str(error)) from None
        if not isinstance(private, bool | None):
            raise UsageError(f"private must be True or False, not {private!r}.")
        self.id, self.kind, self.may_be_public = id, kind, private is False
        self.api = HfApi(token=token)

    @property
    def url(self) -> str:
        return f"{self.api.endpoint}/{'datasets/' if self.kind == 'dataset' else ''}{self.id}"

    def look_up(self, corpora: Collection[str] = ()) -> Any:
        """The repo's state, or None if it is new. Refuses one that `corpora` may not go to."""
        restricted = ", ".join(sorted(RESTRICTED.intersection(corpora)))
        if restricted and self.may_be_public:
            raise UsageError(f"The licence of {restricted} does not allow a public repo.")
        with self._failure_publishes_nothing():
            try:
                info = self.api.repo_info(self.id, repo_type=self.kind)
            except RepositoryNotFoundError:
                return None
        if not info.private and not self.may_be_public:
            cause = (
                f"The licence of {restricted} does not allow that"
                if restricted
                else "To publish there, pass private=False (--public)"
            )
            raise UsageError(f"{self.id} is public. {cause}.")
        return info

    def commit(
        self, files: Mapping[str, Any], revise: Revise, corpora: Collection[str], message: str
    ) -> str:
        """Add the `files` (paths or bytes) and the revised card, and return the repo's address."""
        info = self.look_up(corpora)
        with self._failure_publishes_nothing():
            added = [CommitOperationAdd(name, path) for name, path in files.items()]
            if info is None:
                self._check_card(revise("", [])[0])
                self.id = self.api.create_repo(
                    self.id, repo_type=self.kind, private=not self.may_be_public, exist_ok=True
                ).repo_id
                # Asked again, since creating a repo that exists leaves it as it was.
                info = self.look_up(corpora)
            present = [file.rfilename for file in info.siblings or []]
            card, replaced = revise(self._card_at(info.sha) if CARD in present else "", present)
            self._check_card(card)
            self.api.preupload_lfs_files(self.id, added, repo_type=self.kind)
        changes: list[Any] = [CommitOperationDelete(n) for n in sorted(set(replaced) - set(files))]
        changes += [*added, CommitOperationAdd(CARD, card.encode())]
        try:
            # With the parent, a push that raced with another fails and undoes nothing.
            self.api.create_commit(
                self.id,
                changes,
                commit_message=message,
                repo_type=self.kind,
                parent_commit=info.sha,
            )
        except Exception as error:
            if _was_refused(error):
                raise self._nothing_published(error) from error
            raise UsageError(
                f"The Hub did not confirm the commit, which may have gone through: see {self.url}. "
                f"Pushing again is safe. The cause: {_one_line(error)}"
            ) from error
        if info.private and self.may_be_public:
            logger.warning("%s is private and stays so. Change that in its settings.", self.id)
        return self.url

    def _card_at(self, revision: str) -> str:
        path = self.api.hf_hub_download(self.id, CARD, repo_type=self.kind, revision=revision)
        return read_text(Path(path))

    def _check_card(self, card: str) -> None:
        """Ask the Hub whether it accepts the card's metadata. The text is not sent."""
        header = RepoCard(card)
        header.text = ""
        try:
            # This request carries no token. If that is refused, the commit checks the card again.
            with suppress(HfHubHTTPError):
                header.validate(self.kind)
        except ValueError as error:
            raise ValueError(f"the Hub refused the metadata of {CARD}: {error}") from None

    @contextmanager
    def _failure_publishes_nothing(self) -> Iterator[None]:
        try:
            yield
        except UsageError:
            raise
        # The client lets its transport's errors through, and they share no base class with its own.
        except Exception as error:
            raise self._nothing_published(error) from error

    def _nothing_published(self, error: Exception) -> UsageError:
        causes = {
            401: "the Hub refused the token. Run `hf auth login` with one that may write there.",
            # Such as a full quota, someone else's namespace, or a token that may only read.
            403: f"the Hub forbids it: {getattr(error, 'server_message', None) or error}",
            412: "the repo changed during the push. Push again.",
        }
        cause = causes.get(_status(error), error)
        return UsageError(f"Nothing was published to {self.id}: {_one_line(cause)}")


def _status(error: Exception) -> int:
    return getattr(getattr(error, "response", None), "status_code", 0)


def _was_refused(error: Exception) -> bool:
    """After a timeout, a lost connection or a server's error, the outcome is not known."""
    return 400 <= _status(error) < 500 and _status(error) != 408


def _one_line(cause: object) -> str:
    return " ".join(str(cause).split()) or type(cause).__name__
