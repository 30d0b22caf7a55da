"""Writing Dagster's SQLite event log without its set-up costs.

The stock store makes a new engine, and so compiles its SQL again, for every statement, and loads all its migrations for
every run. That can cost more than the analyses. The files written here are the stock ones, which the UI reads as usual.
This is the one place that relies on Dagster's internals, and the reason that Dagster is held to a minor version.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import dagster as dg
import sqlalchemy
from dagster._core.storage.event_log.sqlite.sqlite_event_log import INDEX_SHARD_NAME, SqliteEventLogStorage

BUSY_SECONDS = 60


class KeptConnections:
    """One engine for the index and one for the current run. Any other kind of store is left as it is."""

    def __init__(self, instance: dg.DagsterInstance) -> None:
        self._engines: dict[bool, sqlalchemy.Engine] = {}
        self._shards: dict[bool, str] = {}
        self._blank = b""
        if type(storage := instance.event_log_storage) is SqliteEventLogStorage:
            self._storage, self._stock_connect = storage, storage._connect
            storage._connect = self._connect  # type: ignore[method-assign]

    def close(self) -> None:
        for engine in self._engines.values():
            engine.dispose()

    @contextmanager
    def _connect(self, shard: str) -> Iterator[sqlalchemy.Connection]:
        is_index = shard == INDEX_SHARD_NAME
        if is_index not in self._engines:
            self._engines[is_index] = sqlalchemy.create_engine(
                "sqlite://", creator=lambda: self._open(self._shards[is_index]), poolclass=sqlalchemy.QueuePool
            )
        if self._shards.get(is_index) != shard:
            self._create(shard)
            self._shards[is_index] = shard
            self._engines[is_index].dispose()
        with self._engines[is_index].begin() as connection:
            yield connection

    def _open(self, shard: str) -> sqlite3.Connection:
        connection = sqlite3.connect(self._storage.path_for_shard(shard), BUSY_SECONDS, check_same_thread=False)
        connection.execute("PRAGMA synchronous = NORMAL")
        return connection

    def _create(self, shard: str) -> None:
        """Dagster sets up the first run's file, and later ones are copies of it from before it was used."""
        path = Path(self._storage.path_for_shard(shard))
        if self._blank:
            with suppress(FileExistsError), path.open("xb") as file:
                file.write(self._blank)
                return
        is_new = not path.exists()
        with self._stock_connect(shard):
            pass
        if is_new and not path.with_name(f"{path.name}-wal").exists():
            self._blank = path.read_bytes()
