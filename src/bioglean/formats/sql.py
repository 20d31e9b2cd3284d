"""DuckDB, for tables that may not fit in memory. Values reach it as parameters or in files, and never as SQL."""

import errno
import glob
import json
import os
import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import duckdb

from bioglean.errors import BiogleanError

#: Each column's name and type.
Columns = Mapping[str, str]
Row = dict[str, Any]
T = TypeVar("T")
#: Each thread holds its own share of a table, so memory grows with their number.
_THREADS = 4
_GLANCE = 0.1  # seconds between looks for a signal, which may not wake a thread that waits
_as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def typed(names: str, **types: str) -> dict[str, str]:
    """Columns that hold text, but for those that are named again."""
    return {name: types.get(name, "VARCHAR") for name in names.split()}


@contextmanager
def session(scratch: Path | None = None, **settings: Any) -> Iterator["Sql"]:
    """It keeps its files in a new folder within `scratch`, or else within the system's folder for such."""
    with TemporaryDirectory(prefix="bioglean-", dir=scratch) as folder:
        settings |= {"temp_directory": folder, "autoinstall_known_extensions": False}
        config = {"threads": min(os.cpu_count() or 1, _THREADS)} | settings
        with duckdb.connect(config=config) as connection, ThreadPoolExecutor(1) as runner:
            connection.execute("SET enable_progress_bar = false")
            try:
                yield Sql(connection, runner, Path(folder))
            except duckdb.Error as error:
                for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                    if os.strerror(code) in str(error):
                        raise OSError(code, os.strerror(code), str(Path(folder).parent)) from None
                raise BiogleanError(str(error).partition("\n")[0]) from None


class Sql:
    def __init__(self, connection: duckdb.DuckDBPyConnection, runner: Executor, scratch: Path) -> None:
        self._connection, self._runner, self.scratch, self._numbers = connection, runner, scratch, count()

    def __call__(self, statement: str, **values: Any) -> list[tuple[Any, ...]]:
        return self._stoppable(lambda: self._run(statement, values).fetchall())

    def one(self, statement: str, **values: Any) -> Any:
        return self(statement, **values)[0][0]

    def rows(self, statement: str, **values: Any) -> Iterator[tuple[Any, ...]]:
        """A few at a time. No other statement may run until the last has come."""
        result = self._stoppable(lambda: self._run(statement, values))
        while some := self._stoppable(lambda: result.fetchmany(256)):
            yield from some

    def frame(self, select: str) -> Any:
        """For pandas."""
        return self._stoppable(lambda: self._run(select, {}).df())

    def table(self, name: str, select: str, **values: Any) -> int:
        """Keep a statement's rows under this name, and give their number."""
        return self.one(f"CREATE OR REPLACE TABLE {name} AS {select}", **values)

    def view(self, name: str, files: Iterable[Path], columns: Columns, lacking: Container[str] = ()) -> None:
        """Parquet files as one table, which with no files is empty. So are the columns that the files are `lacking`."""
        empty = {each: f"NULL::{type} AS {quoted(each)}" for each, type in columns.items()}
        source = f"SELECT {', '.join(empty.values())} LIMIT 0"
        if patterns := [glob.escape(str(file.absolute())) for file in files]:
            self(f"SET VARIABLE {name} = $files", files=patterns)
            every = ", ".join(["*", *(empty[each] for each in columns if each in lacking)])
            source = f"SELECT {every} FROM read_parquet(getvariable('{name}'), hive_partitioning = false)"
        self(f"CREATE OR REPLACE VIEW {name} AS {source}")

    def load(self, name: str, columns: Columns, rows: Iterable[Row]) -> int:
        with self.spool(name, columns) as spool:
            spool.write(rows)
        return spool.count

    @contextmanager
    def spool(self, name: str, columns: Columns) -> Iterator["Spool"]:
        """Rows wait in a file, and at the end become the table `name`."""
        path = self.scratch / f"{next(self._numbers)}.ndjson"
        with path.open("wb") as stream:
            yield (spool := Spool(stream))
        reading = "format = 'newline_delimited', compression = 'uncompressed', hive_partitioning = false"
        select = f"FROM read_json($file, columns = $columns, maximum_object_size = $longest, {reading})"
        self.table(name, select, file=glob.escape(str(path)), columns=dict(columns), longest=spool.longest)
        path.unlink()

    def save(self, select: str, path: Path, group: int = 122_880) -> int:
        """As Parquet. A reader that wants one row reads its whole `group` of rows."""
        options = f"FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1, ROW_GROUP_SIZE {group}, USE_TMP_FILE false"
        return self.one(f"COPY ({select}) TO $file ({options})", file=str(path.absolute()))

    def _stoppable(self, work: Callable[[], T]) -> T:
        """On another thread. If DuckDB itself meets Ctrl-C, it lets its own threads finish the statement first."""
        running = self._runner.submit(work)
        try:
            while not running.done():
                wait([running], _GLANCE)
        finally:
            while not running.done():
                self._connection.interrupt()
                wait([running], _GLANCE)
        return running.result()

    def _run(self, statement: str, values: Mapping[str, Any]) -> duckdb.DuckDBPyConnection:
        used = set(re.findall(r"\$(\w+)", statement))  # DuckDB refuses a value that a statement has no use for
        return self._connection.execute(statement, {name: values[name] for name in used})


class Spool:
    def __init__(self, stream: Any) -> None:
        self._stream, self.count, self.longest = stream, 0, 1 << 20

    def write(self, rows: Iterable[Row]) -> None:
        """An empty text is no value."""
        for row in rows:
            present = {name: value for name, value in row.items() if value is not None and value != ""}
            size = self._stream.write(_as_json(present).encode(errors="replace") + b"\n")
            self.count, self.longest = self.count + 1, max(self.longest, size + 1)


def quoted(column: str) -> str:
    return f'"{column}"'


def listed(columns: Iterable[str]) -> str:
    return ", ".join(map(quoted, columns))
