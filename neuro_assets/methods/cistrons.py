"""Group miRNA hairpins into cistrons, the units that are transcribed together.

Neighbours on one strand are joined when at most `max_gap` bases lie between them. Groups that yield the same mature
miRNA are then merged, as its reads cannot be traced to either.
"""

import re

import networkx as nx
import pandas as pd


def cistrons(loci: pd.DataFrame, max_gap: int) -> pd.Series:
    """Each mature miRNA's cistron, named after its lowest-numbered hairpin and its size: `cluster-mir-143(2)`.

    `loci` has a row for each pair of `mature` and `hairpin`, with the hairpin's `chromosome`, `strand`, `start`, `end`.
    """
    ordered = loci.sort_values(["chromosome", "strand", "start"])
    reach = ordered.groupby(["chromosome", "strand"]).end.cummax().groupby([ordered.chromosome, ordered.strand]).shift()
    run = (~(ordered.start - reach - 1 <= max_gap)).cumsum()
    graph = nx.Graph(zip(run, ordered.mature, strict=True))
    group = {node: number for number, nodes in enumerate(nx.connected_components(graph)) for node in nodes}
    groups = ordered.mature.map(group)
    names = groups.map(ordered.hairpin.groupby(groups).agg(lambda hairpins: _name(set(hairpins))))
    return names.groupby(ordered.mature).first().rename("cistron")


def _name(hairpins: set[str]) -> str:
    first = min(hairpins, key=lambda name: ("let-" in name, [int(n) for n in re.findall(r"\d+", name)], name))
    return f"cluster-{first.removeprefix('hsa-')}({len(hairpins)})"
