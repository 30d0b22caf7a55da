"""Where batches run: in this process, in a few of its own, or on a Dask cluster."""

import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from typing import Any, TypeVar

import dagster as dg

from neuro_assets.errors import InputError

T = TypeVar("T")
MAX_DEFAULT_WORKERS = 4


def _leave_with_parent() -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


class Workers(ExitStack):
    """Takes up to `count` tasks at once. Nothing is started before the first task."""

    def __init__(self, count: int | None = None, scheduler: str | None = None) -> None:
        super().__init__()
        self._count, self._scheduler = count, scheduler
        self._cluster: Any = None
        self._pools: dict[Executor, Future[Any]] = {}

    @property
    def count(self) -> int:
        if self._cluster:
            return self._count or max(1, sum(self._cluster.nthreads().values()))
        return self._count or min(os.cpu_count() or 1, MAX_DEFAULT_WORKERS)

    def check(self, instance: dg.DagsterInstance) -> None:
        """Connect to the cluster, if one was asked for and the instance can be shared with it."""
        if not self._scheduler:
            return
        if "Postgres" not in type(instance.run_storage).__name__:
            raise InputError(
                "--scheduler needs PostgreSQL as the Dagster instance, because SQLite is unsafe on a shared file "
                "system. Add `storage: {postgres: {postgres_url: URL}}` to dagster/dagster.yaml in the workspace."
            )
        try:
            from distributed import Client

            self._cluster = self.enter_context(Client(self._scheduler, timeout=10, set_as_default=False))
        except ImportError as error:
            raise InputError("--scheduler needs the `cluster` extra of neuro-assets.") from error
        except (OSError, ValueError) as error:
            raise InputError(f"No Dask scheduler answers at {self._scheduler}: {error}") from error
        if any(threads > 1 for threads in self._cluster.nthreads().values()):
            raise InputError("Each Dask worker must have one thread: start them with `--nthreads 1`.")

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        if self._cluster:
            return self._cluster.get_executor(pure=False).submit(function, *arguments)
        if self.count == 1:
            future: Future[T] = Future()
            future.set_result(function(*arguments))
            return future
        # A pool of one process per worker, so that one which dies takes no other's work with it.
        for pool in [pool for pool, last in self._pools.items() if last.done()]:
            try:
                self._pools[pool] = pool.submit(function, *arguments)
                return self._pools[pool]
            except BrokenProcessPool:
                del self._pools[pool]
        pool = self.enter_context(ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _leave_with_parent))
        self._pools[pool] = pool.submit(function, *arguments)
        return self._pools[pool]
