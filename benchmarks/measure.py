"""Running one step against its peers."""

from typing import Any

import click

from benchmarks import steps
from benchmarks.contest import Unavailable, timed
from neuro_assets.discovery import module_in

WARM_CALLS = 2


def measure(step: str) -> list[dict[str, Any]]:
    """A row per peer. `cold_seconds` is the first call, with any compilation; `seconds` is the best of all calls."""
    rows = []
    try:
        contest = module_in(steps, step).contest()
    except (Unavailable, ImportError) as reason:
        click.echo(f"{step}: skipped, {reason}", err=True)
        return []
    cold, answer = timed(contest.ours)
    seconds = min(cold, *(timed(contest.ours)[0] for _ in range(WARM_CALLS)))
    for peer, run in contest.peers.items():
        try:
            peer_seconds, theirs = run()
            if peer_seconds < 5:  # a quick peer gets as many tries as we do
                peer_seconds = min(peer_seconds, *(run()[0] for _ in range(WARM_CALLS)))
        except (Unavailable, ImportError) as reason:
            click.echo(f"{step}: {peer} skipped, {reason}", err=True)
            continue
        agrees, difference = contest.agreement(answer, theirs)
        row = {"step": step, "peer": peer, "peer_seconds": peer_seconds, "seconds": seconds, "cold_seconds": cold}
        rows.append(row | {"target": contest.target, "agrees": bool(agrees), "difference": difference})
    return rows
