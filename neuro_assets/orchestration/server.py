"""Dagster's web server and daemon for one workspace, reloaded when its specs change."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import httpx

from neuro_assets.catalog.load import load_catalog, spec_files
from neuro_assets.errors import InputError
from neuro_assets.orchestration.code_version import PACKAGE
from neuro_assets.orchestration.instance import open_instance
from neuro_assets.orchestration.workspace import OFFLINE_VARIABLE
from neuro_assets.warehouse.layout import DATA_VARIABLE, Layout

HOST = "127.0.0.1"
POLL_SECONDS = 2


def _specs(layout: Layout) -> list[tuple[str, int]]:
    return [(str(path), path.stat().st_mtime_ns) for paths in spec_files(layout).values() for path in paths]


def _reload(port: int) -> None:
    query = {"query": "mutation { reloadWorkspace { __typename } }"}
    httpx.post(f"http://{HOST}:{port}/graphql", json=query, timeout=120, trust_env=False).raise_for_status()


def serve(layout: Layout, port: int, *, offline: bool) -> int:
    """Run until interrupted, and give the server's exit code."""
    load_catalog(layout)
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise InputError(f"Port {port} is not free. Choose another with --port.") from error
    open_instance(layout).dispose()
    environment = os.environ | {DATA_VARIABLE: str(layout.root), "DAGSTER_HOME": str(layout.dagster_home)}
    environment |= {OFFLINE_VARIABLE: "1"} if offline else {}
    location = ["--module-name", "neuro_assets.definitions", "--working-directory", str(PACKAGE.parent)]
    command = [sys.executable, "-m", "dagster", "dev", *location, "--host", HOST, "--port", str(port)]
    loaded = _specs(layout)
    # A background job inherits SIGINT as ignored, and Dagster then ignores SIGTERM too. A handler is not inherited.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, env=environment, stdout=sys.stderr) as server:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: server.terminate())
        while True:
            with suppress(subprocess.TimeoutExpired):
                return server.wait(POLL_SECONDS)
            with suppress(OSError, InputError, httpx.HTTPError):  # tried again at the next poll
                if (current := _specs(layout)) != loaded:
                    _reload(port)
                    loaded = current
