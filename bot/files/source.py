"""Files and zip archives, opened only if they are within a limit of size."""

import re
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path

from bot.domain.errors import Refusal
from bot.domain.limits import MAX_UPLOAD_BYTES, MAX_UPLOAD_ROWS
from bot.wording import Phrase, number, tr

_TRIM = tr("Remove what is not needed, or split it into smaller files.")
_CELLS_A_ROW = 10
_MOST_MEMBERS = 10_000
_MEMBER = b"PK\x01\x02"  # starts each entry in an archive's directory
_TABLE = re.compile(r"(?!__MACOSX/).*\.[ct]sv", re.IGNORECASE)


@dataclass(frozen=True, repr=False)
class Source:
    """A file's bytes, with the limits for all that is read from them: by default an upload's."""

    data: bytes
    name: str
    limit: int = MAX_UPLOAD_BYTES  # It also holds once unzipped.
    most_rows: int | None = MAX_UPLOAD_ROWS

    def __post_init__(self) -> None:
        check_size(len(self.data), self.name, self.limit)

    def check_cells(self, rows: int, cells: int) -> None:
        """Memory goes by rows and cells, of which a small file can have very many."""
        if self.most_rows and (rows > self.most_rows or cells > self.most_rows * _CELLS_A_ROW):
            cause = tr(
                "{file} is over the limit of {rows} rows or {cells} cells.",
                file=self.name,
                rows=self.most_rows,
                cells=self.most_rows * _CELLS_A_ROW,
            )
            raise Refusal(cause, _TRIM)
        if rows and cells > self.limit:  # Only the host's files have no limit of rows.
            size = f"the limit of {_megabytes(self.limit)!s} MB"
            raise Refusal(f"{self.name}, with its empty cells, is larger than {size}.", _TRIM)

    @property
    def is_zip(self) -> bool:
        """As an xlsx workbook also is."""
        return self.data.startswith(b"PK\x03\x04")

    def unwrapped(self) -> "Source":
        """Itself, or the text in an archive of one CSV file, as survey tools download it."""
        tables = [*self.unzip(_TABLE.fullmatch).values()]
        return replace(self, data=tables[0]) if len(tables) == 1 else self

    def unzip(self, wanted: Callable[[str], object] = bool) -> dict[str, bytes]:
        """The members whose paths are `wanted`, if it is an archive."""
        if not self.is_zip:
            return {}
        with suppress(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
            if self.data.count(_MEMBER) > _MOST_MEMBERS:
                raise zipfile.BadZipFile
            with zipfile.ZipFile(BytesIO(self.data)) as archive:
                members = [member for member in archive.infolist() if wanted(member.filename)]
                if sum(member.file_size for member in members) > self.limit:
                    cause = tr(
                        "{file}, unzipped, is larger than the limit of {size} MB.",
                        file=self.name,
                        size=_megabytes(self.limit),
                    )
                    raise Refusal(cause, _TRIM)
                return {member.filename: _unpack(archive, member) for member in members}
        raise Refusal(
            tr(
                "{file} is damaged or has a password. Save or download it again, with none.",
                file=self.name,
            )
        )


def load(path: Path, limit: int) -> Source:
    """One of the host's own files, which may be a pipe."""
    try:
        check_size(path.stat().st_size, path.name, limit)
        with path.open("rb") as stream:
            return Source(stream.read(-1 if path.is_file() else limit + 1), path.name, limit, None)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def check_size(size: int, name: str, limit: int) -> None:
    if size > limit:
        most = _megabytes(limit)
        cause = tr("{file} is larger than the limit of {size} MB.", file=name, size=most)
        raise Refusal(cause, _TRIM)


def _megabytes(size: int) -> Phrase:
    return number(size / 2**20, 4, trim=True)


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # The declared size may be a lie, and only these methods stop unpacking when asked to.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)
