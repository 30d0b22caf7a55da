"""The planted truth behind the demo's prostate cohorts.

They have the lung cohorts' genes and share their neuroendocrine programme, so each tissue's model has something to find
in the other. The planted markers follow that programme closely and are joined in the network; the rest of it follows
loosely and is not. Gene symbols are real; what the genes do here is invented.
"""

from functools import cache

import numpy as np
import pandas as pd

from neuro_assets.simulate import lung_truth
from neuro_assets.simulate.lung_truth import generator

ANDROGEN = ("AR", "KLK3", "FOLH1", "NKX3-1")
LIVER = ("ALB", "FGB", "FGG")
SITES = {"LN": 0.45, "Bone": 0.35, "Liver": 0.2}
NEPC_LEVEL = 2.4
HUBS = 4


@cache
def markers() -> pd.Series:
    """The 40 planted markers, and the slope of each on the neuroendocrine factor."""
    named = lung_truth.NAMED["neuroendocrine"].split()
    up = list(dict.fromkeys([*named, *lung_truth.programme("neuroendocrine")]))[:26]
    down = [*ANDROGEN, *lung_truth.programme("epithelial")[:10]]
    return pd.Series(np.repeat([0.9, -0.9], [len(up), len(down)]), [*up, *down])


@cache
def genes() -> pd.DataFrame:
    """Indexed by symbol: `baseline`, and the slopes on the `neuroendocrine`, `androgen` and `liver` factors."""
    lung = lung_truth.genes()
    table = pd.DataFrame(0.0, lung.index.union([*ANDROGEN, *LIVER]), ["neuroendocrine", "androgen", "liver"])
    slopes = lung["programme"].map({"neuroendocrine": 0.5, "epithelial": -0.4, "proliferation": 0.4}) * lung["loading"]
    table["neuroendocrine"] = markers().combine_first(slopes).reindex(table.index).fillna(0)
    table.loc[list(ANDROGEN), "androgen"] = 1.0
    table.loc[list(LIVER), "liver"] = 1.0
    table["baseline"] = lung["baseline"].reindex(table.index, fill_value=8.0) - 1
    table.loc[list(LIVER), "baseline"] = 1.0
    return table


def expression(factors: pd.DataFrame, random: np.random.Generator, noise: float = 1.1) -> pd.DataFrame:
    """Genes by samples in log2 FPKM, from samples by factors."""
    values = (genes()[factors.columns] @ factors.T).add(genes()["baseline"], axis=0)
    return (values + random.normal(0, noise, values.shape) + random.normal(0, 0.15, (len(values), 1))).clip(0)


@cache
def cohort(name: str, positives: int, negatives: int, primary: bool = False) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The samples' clinical table and their expression. NEPC favours the liver, and a high factor shortens survival."""
    random, n = generator(name), positives + negatives
    is_nepc = np.arange(n) < positives
    index = pd.Index([f"{name.upper()}-{number:03}" for number in random.permutation(n) + 1], name="sample")
    level = NEPC_LEVEL * is_nepc + random.normal(0, 0.5 if primary else 0.85, n)
    site = np.where(is_nepc & (random.random(n) < 0.4), "Liver", random.choice(list(SITES), n, p=list(SITES.values())))
    site = np.full(n, "Prostate") if primary else site
    androgen = random.normal(0, 1.2, n)
    factors = pd.DataFrame({"neuroendocrine": level, "androgen": androgen, "liver": 6.0 * (site == "Liver")}, index)
    gleason = random.choice([6, 7, 8, 9], n, p=[0.15, 0.35, 0.2, 0.3])
    event = random.exponential(40 / np.exp(0.4 * level / level.std() + 0.3 * (gleason - 7)))
    censoring = random.uniform(12, 80, n)
    columns = {
        "patient": index,
        "label": np.where(is_nepc, "NEPC", "adenocarcinoma"),
        "subtype": np.char.add(np.where(androgen - 0.9 * level > -1.2, "AR+", "AR-"), np.where(is_nepc, "NE+", "NE-")),
        "site": site,
        "library": random.choice(["polyA", "capture"], n),
        "gleason": gleason,
        "months": np.minimum(event, censoring) + 0.1,
        "event": (event <= censoring).astype(int),
    }
    return pd.DataFrame(columns, index).sort_index(), expression(factors.sort_index(), random)


def network() -> pd.DataFrame:
    """Random edges, a few hubs that mean nothing, and a dense module of the planted markers."""
    random, names, planted = generator("network"), genes().index.to_numpy(), markers().index.to_numpy()
    hubs = np.repeat(lung_truth.programme("")[:HUBS], 400)
    edges = [
        random.choice(names, (3 * len(names), 2)),
        np.column_stack([hubs, random.choice(names, len(hubs))]),
        np.column_stack([np.repeat(planted, 3), random.choice(planted, 3 * len(planted))]),
    ]
    return pd.DataFrame(np.vstack(edges), columns=["gene1", "gene2"]).query("gene1 != gene2")
