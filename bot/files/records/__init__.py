"""Track records from files: a tidy table, a Fatebook export or a Metaculus export."""

from bot.files.records import fatebook, metaculus, tidy
from bot.files.records.columns import REQUIRED, ROLES
from bot.files.records.record_file import Evolution, RecordFile
from bot.files.roles import Naming, header_for
from bot.files.source import Source
from bot.files.table import read_table

__all__ = ["ROLES", "Evolution", "RecordFile", "read_record_file"]


def read_record_file(source: Source, naming: Naming | None = None) -> RecordFile:
    """Read any of the formats, told apart by content."""
    tables = metaculus.tables_in(source)
    found = metaculus.read(source.name, *tables) if tables else _read_table(source, naming or {})
    # In a record, every question takes as many cells as the one with the most options.
    widest = max(batch.updates.probabilities.shape[1] for batch in found.batches)
    source.check_cells(0, widest * sum(len(batch.titles) for batch in found.batches))
    return found


def _read_table(source: Source, naming: Naming) -> RecordFile:
    sites = [] if naming else [fatebook.HEADER, *metaculus.HEADERS.values()]
    headers = [header_for(REQUIRED, naming), *sites]
    table = read_table(source, headers)
    if not table.header:
        return tidy.read(table, naming)
    if headers[table.header] is fatebook.HEADER:
        return table.checked(fatebook.read)
    raise metaculus.not_whole(source)
