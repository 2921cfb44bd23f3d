"""Parquet, a batch of rows at a time."""

from collections.abc import Generator
from pathlib import Path
from typing import Any

from helpers._base import limits
from helpers._base.errors import InputError
from helpers._base.unpacking import most_unpacked, open_file
from helpers._tables.formats.records import Record

_BATCH_ROWS = 1024


def parquet_records(path: Path) -> Generator[Record, None, None]:
    import pyarrow
    from pyarrow import parquet

    try:
        with open_file(path) as file:
            table = parquet.ParquetFile(
                file, buffer_size=2**20, pre_buffer=False, page_checksum_verification=True
            )
            # pandas stores an index that has no name.
            names = [name for name in table.schema_arrow.names if not name.startswith("__index_")]
            ranges = _named_ranges(table, names)
            room, done = most_unpacked(path.stat().st_size), 0
            for batch in table.iter_batches(_BATCH_ROWS, columns=names, use_threads=False):
                room -= batch.nbytes
                if room < 0 or table.metadata.num_rows > most_unpacked(path.stat().st_size):
                    raise InputError(
                        f"{path.name} unpacks to more than {limits.MAX_COMPRESSION_RATIO} times "
                        "its size, which is the limit. If it is the right file, pass "
                        "pandas.read_parquet(path) in place of the path."
                    )
                for name, start, step in ranges:
                    numbers = range(start + done * step, start + (done + len(batch)) * step, step)
                    batch = batch.add_column(0, name, pyarrow.array(numbers))
                yield from enumerate(batch.to_pylist(), done + 1)
                done += len(batch)
    except (pyarrow.ArrowException, OSError, UnicodeError, OverflowError) as error:
        raise InputError(
            f"{path.name} is cut short or damaged, or is no Parquet file ({error}). "
            "Download or export it again."
        ) from None


def _named_ranges(table: Any, columns: list[str]) -> list[tuple[str, int, int]]:
    """pandas stores a RangeIndex in the file's metadata alone: its name, start and step."""
    indexes = (table.schema_arrow.pandas_metadata or {}).get("index_columns", [])
    return [
        (str(index["name"]), index["start"], index["step"])
        for index in indexes
        if isinstance(index, dict)
        and index["name"] not in (None, *columns)
        # Another program may have dropped rows, and kept the metadata.
        and len(range(index["start"], index["stop"], index["step"])) == table.metadata.num_rows
    ]
