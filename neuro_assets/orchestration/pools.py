"""Where batches run: in this process, in a few of its own, or on a Dask cluster."""

import atexit
import gc
import multiprocessing
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from typing import Any, TypeVar

import dagster as dg

from neuro_assets.errors import InputError

T = TypeVar("T")
MAX_DEFAULT_WORKERS = 4


def _start_worker() -> None:
    """End at once when told to, without a last search for garbage, and also if the parent is killed."""
    atexit.register(gc.freeze)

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

    def run_all(
        self, tasks: Sequence[Callable[[], object]], progress: Callable[[int], None] = lambda done: None
    ) -> None:
        """Run tasks that do not depend on each other, telling `progress` how many are done. An error is raised here."""
        running: set[Future[object]] = set()
        for started, task in enumerate(tasks, start=1):
            running.add(self.submit(task))
            while running and (len(running) >= self.count or started == len(tasks)):
                done, running = wait(running, return_when=FIRST_COMPLETED)
                for future in done:
                    future.result()
                progress(started - len(running))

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
        pool = self.enter_context(ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start_worker))
        self._pools[pool] = pool.submit(function, *arguments)
        return self._pools[pool]
