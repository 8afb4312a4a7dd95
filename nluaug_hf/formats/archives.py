"""Zip files, which Dialogflow's exports and Excel's workbooks are."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..core.errors import DataError

MAX_UNPACKED_BYTES = 200_000_000
MAX_MEMBERS = 50_000


@contextmanager
def opened(path: Path) -> Iterator[zipfile.ZipFile]:
    """The archive, if it is within the limits. Nothing is unpacked to find that out."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if len(members) > MAX_MEMBERS:
                raise DataError(
                    f"{path} holds {len(members):,} files; the limit is {MAX_MEMBERS:,}"
                )
            size = sum(member.file_size for member in members)
            if size > MAX_UNPACKED_BYTES:
                raise DataError(
                    f"{path} unpacks to {size / 1e6:,.0f} MB; the limit is "
                    f"{MAX_UNPACKED_BYTES / 1e6:,.0f} MB. Use a folder, CSV or Parquet instead."
                )
            # `zipfile` stops at a member's stated size only for these two methods.
            usual = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            if any(each.flag_bits & 1 or each.compress_type not in usual for each in members):
                raise DataError(f"{path} has a password or an unusual compression; zip it again")
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise DataError(
            f"{path}: not a whole {path.suffix} file, or one with a password ({error})"
        ) from None


def read_member(archive: zipfile.ZipFile, name: str) -> bytes:
    # With a size, no more is unpacked at once than the archive has stated.
    with archive.open(name) as member:
        return member.read(archive.getinfo(name).file_size + 1)
