"""The planted truth behind the demo's lung cohorts.

A sample's log2 expression is each gene's baseline, plus a loading for each latent factor whose programme holds the
gene, plus noise. Real gene symbols give the readers real names to resolve; what they do here is invented.
"""

import zlib
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from neuro_assets.ingest.gene_names import shipped_table

N_GENES = 2400
NAMED = {
    "neuroendocrine": "CHGA SYP NCAM1 ENO2 ASCL1 INSM1 CHGB DLL3 SCG3 UCHL1",
    "epithelial": "YAP1 NOTCH2 REST KRT7 NAPSA EGFR",
    "proliferation": "MKI67 TOP2A CCNB1 CDK1 E2F1 PCNA AURKA",
    "immune": "PTPRC CD8A CD3E CD274 PDCD1 CTLA4 GZMA GZMB PRF1 IFNG CXCL9 CXCL10 TBX21 TNF LAG3 TIGIT IDO1 HAVCR2",
    "stroma": "COL1A1 COL3A1 FAP VIM FN1 PDGFRB",
    "angiogenesis": "KDR PECAM1 FLT1 VWF TEK",
    "risk": "DKK1 KRT8 RHOV MELTF PLEK2",
    "protective": "CXCL17 IRX5 ENPP5 ESYT3",
}
SIZES = {"neuroendocrine": 220, "epithelial": 160, "proliferation": 150, "immune": 220, "stroma": 120}
SIZES |= {"angiogenesis": 60, "risk": 50, "protective": 50}
LEVELS = {"SCLC": 4.5, "LCNEC": 3.2, "carcinoid": 4.0, "normal": 0.15}
"""The mean neuroendocrine factor by label; 0 for the others."""
FOLLOWS = {"epithelial": -0.7, "proliferation": 0.35, "immune": -0.4, "stroma": -0.3, "angiogenesis": -0.3}
FOLLOWS |= {"risk": -0.25, "protective": 0.3}
"""The slope of each other factor on the neuroendocrine one."""
LOG_HAZARDS = {"neuroendocrine": -0.15, "risk": 0.45, "protective": -0.3, "stage": 0.45}


@dataclass(frozen=True)
class Simulated:
    samples: pd.DataFrame
    """Indexed by sample: `patient`, `label`, clinical variables, and `days` and `event` for overall survival."""
    factors: pd.DataFrame
    """Samples x latent factors."""
    log2: pd.DataFrame
    """Genes x samples."""


def generator(name: str) -> np.random.Generator:
    """A stream of random numbers that depends on the name alone."""
    return np.random.default_rng(zlib.crc32(name.encode()))


@cache
def genes() -> pd.DataFrame:
    """Indexed by symbol: `entrez`, `ensembl`, `programme` (or "" for none), `baseline` and `loading`."""
    table, random = shipped_table(), generator("genes")
    ids = {kind: rows.drop_duplicates("symbol").set_index("symbol")["name"] for kind, rows in table.groupby("kind")}
    known = pd.DataFrame({kind: ids[kind] for kind in ("entrez", "ensembl")}).dropna().sort_index()
    programme = {gene: name for name, named in NAMED.items() for gene in named.split()}
    plain = known.index.str.fullmatch(r"(?!MIR|LINC|RN|SNOR|OR\d|MAR|SEP|DEC)[A-Z]{3,6}\d{0,2}")
    spare = iter(random.permutation(known.index[plain].difference(list(programme))))
    for name, size in (SIZES | {"": N_GENES - sum(SIZES.values())}).items():
        programme |= {next(spare): name for _ in range(size - len(NAMED.get(name, "").split()))}
    frame = known.loc[list(programme)].assign(programme=list(programme.values()))
    frame["baseline"] = random.gamma(9, 0.65, len(frame)) + 1
    frame["loading"] = random.uniform(0.35, 0.95, len(frame)) * (frame["programme"] != "")
    frame.loc[" ".join(NAMED.values()).split(), "loading"] = 1.0
    return frame.sort_index()


def programme(name: str) -> list[str]:
    return list(genes().index[genes()["programme"] == name])


def simulate(name: str, labels: dict[str, int], prefix: str, noise: float = 0.6) -> Simulated:
    """A cohort with this many samples of each label. Each normal sample is paired with one of the first tumours."""
    random = generator(name)
    label = np.repeat(list(labels), list(labels.values()))
    normal = label == "normal"
    number = np.where(normal, normal.cumsum(), (~normal).cumsum())
    patient = [f"{prefix}{value:03}" for value in number]
    index = pd.Index(
        [f"{id_}-{'N' if flag else 'T'}" for id_, flag in zip(patient, normal, strict=True)], name="sample"
    )

    level = np.array([LEVELS.get(value, 0.0) for value in label]) + random.normal(0, np.where(normal, 0.4, 0.9))
    factors = pd.DataFrame({"neuroendocrine": level}, index)
    for factor, slope in FOLLOWS.items():
        factors[factor] = slope * level + random.normal(0, 0.9, len(label))
    effects = factors.assign(**{"": 0.0})[genes()["programme"]].to_numpy().T * genes()[["loading"]].to_numpy()
    platform = random.normal(0, 0.3, (N_GENES, 1))
    values = genes()[["baseline"]].to_numpy() + platform + effects + random.normal(0, noise, effects.shape)
    samples = _clinical(factors, random).assign(patient=patient, label=label)
    return Simulated(samples, factors, pd.DataFrame(values.clip(0), genes().index, index))


def _clinical(factors: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
    n, level = len(factors), factors["neuroendocrine"]
    stage = random.choice(4, n, p=[0.5, 0.25, 0.18, 0.07])
    log_hazard = factors.assign(stage=stage)[list(LOG_HAZARDS)] @ pd.Series(LOG_HAZARDS)
    death, censoring = random.exponential(2600 / np.exp(log_hazard)), random.uniform(200, 3300, n)
    return pd.DataFrame(
        {
            "age": random.normal(65, 9, n).round().astype(int),
            "sex": random.choice(["Female", "Male"], n),
            "stage": np.array(["IB", "IIA", "IIIA", "IV"])[stage],
            "t": [f"T{value}" for value in np.clip(stage + random.integers(0, 2, n), 1, 4)],
            "n": [f"N{value}" for value in np.minimum(stage, random.integers(1, 3, n))],
            "m": np.where(stage == 3, "M1", "M0"),
            "smoking": pd.cut(
                0.3 * level + random.normal(size=n), [-99, -0.9, 0.7, 99], labels=["Never", "Former", "Current"]
            ),
            "subtype": np.where(level + random.normal(size=n) > 0.9, "S2", random.choice(["S1", "S3"], n)),
            "treatment": np.where(random.random(n) < 0.4, "chemotherapy", "none"),
            "tki": np.where(level + random.normal(size=n) > 0.4, "resistant", "sensitive"),
            "days": np.ceil(np.minimum(death, censoring)),
            "event": (death <= censoring).astype(int),
        },
        factors.index,
    )


@cache
def cohort(name: str) -> Simulated:
    """One of the demo's lung cohorts."""
    labels, prefix = {
        "sim_cell_lines": ({"SCLC": 50, "NSCLC": 135}, "LINE"),
        "sim_luad": ({"LUAD": 300, "normal": 30}, "LUAD"),
        "sim_luad_array": ({"LUAD": 150}, "ARRAY"),
        "sim_histology": ({"SCLC": 16, "LCNEC": 12, "carcinoid": 12, "LUAD": 28, "LUSC": 20, "normal": 10}, "HIST"),
        "sim_immunotherapy": ({"NSCLC": 48}, "ICI"),
    }[name]
    return simulate(name, labels, prefix)
