"""Helpers that tests of several packages share."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import neuro_assets

ROOT = Path(__file__).parents[1]
REAL_CATALOG = ROOT / "neuro_assets_tests" / "real_catalog"
PROGRAM = [sys.executable, "-m", "neuro_assets"]


def environment(**variables):
    return {**os.environ, "PYTHONPATH": str(ROOT), **{name: str(value) for name, value in variables.items()}}


def cli(*arguments, check=True, cwd=None, **variables):
    """Run the program as a user would, in a process of its own."""
    command = [*PROGRAM, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=cwd, env=environment(**variables), check=False)
    assert not check or done.returncode == 0, done.stderr
    return done


def query(workspace, sql):
    return neuro_assets.connect(workspace).execute(sql).df()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def eventually(condition, seconds=240):
    """Wait for another process to bring something about, and give the condition's value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the wait ran out"
        time.sleep(0.2)
    return value
