"""The demo's mutations, protein and drug responses, planted on the lung cohorts' latent factors."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy import special

from neuro_assets.simulate.formats import delimited, write_text
from neuro_assets.simulate.lung_truth import cohort, generator, genes

DRIVERS = {"TP53": (0.0, 0.9), "RB1": (-2.4, 1.3), "EGFR": (-1.6, 0.0), "STK11": (-1.7, 0.0), "KRAS": (0.2, 0.0)}
"""The log odds of a mutation: an intercept, and a slope on the neuroendocrine factor. TP53 also excludes KRAS."""
LONG_GENES = {"TTN": 1.4, "CSMD3": 1.0, "MUC16": 1.0, "RYR2": 0.7, "LRP1B": 0.6, "TNR": 0.3}
"""Passengers per hundred variants. They follow the index only because the burden does."""
BURDEN_SLOPE = 0.35
UNSEQUENCED, QUIET = 20, 3
"""The last tumours were not sequenced, and the first few have no variant."""
DRUG_EFFECTS = {
    "Etoposide": {"neuroendocrine": -0.6, "proliferation": -0.5},
    "Paclitaxel": {"neuroendocrine": 0.5},
    "Erlotinib": {"epithelial": -0.8},
    "SIM-inert-1": {},
    "SIM-inert-2": {},
    "SIM-stromal": {"stroma": 0.9},
}
"""Slopes of log IC50 on the factors. No model can predict an inert drug."""

_CLASSES = {"Missense_Mutation": 0.66, "Silent": 0.22, "Nonsense_Mutation": 0.06, "Splice_Site": 0.03}
_CLASSES |= {"Frame_Shift_Del": 0.02, "In_Frame_Ins": 0.01}
_CHANGES = {"CA": 0.2, "GT": 0.2, "CT": 0.12, "GA": 0.12, "CG": 0.12, "TA": 0.09, "AG": 0.1, "TG": 0.05}


def write(folder: Path) -> None:
    data = cohort("sim_luad")
    tumours = data.factors[data.samples["label"] != "normal"]
    sequenced = tumours.iloc[:-UNSEQUENCED]
    write_text(folder / "mutations.maf.gz", "#version 2.4\n" + delimited(_maf(sequenced.iloc[QUIET:])))
    write_text(folder / "cases_sequenced.txt", "case_list_ids: " + "\t".join(sequenced.index) + "\n")
    write_text(folder / "rppa.txt", delimited(_protein(tumours.iloc[::2])))
    write_text(folder / "dose_response.csv", delimited(_screen(cohort("sim_cell_lines").factors), ","))


def _maf(factors: pd.DataFrame) -> pd.DataFrame:
    random, level = generator("mutations"), factors["neuroendocrine"]
    others = genes().index.difference([*DRIVERS, *LONG_GENES])
    weights = pd.concat([pd.Series(LONG_GENES), pd.Series(random.dirichlet(np.full(len(others), 0.7)) * 95, others)])
    samples = factors.index.repeat(
        random.poisson(50 * np.exp(BURDEN_SLOPE * level + random.normal(0, 0.6, len(level))))
    )
    hit = random.choice(weights.index, len(samples), p=weights / weights.sum())
    parts = [pd.DataFrame({"gene": hit, "sample": samples, "kind": _draw(random, _CLASSES, len(samples))})]
    mutant: dict[str, np.ndarray] = {}
    for gene, (intercept, slope) in DRIVERS.items():
        excluded = 3 * mutant["TP53"] if gene == "KRAS" else 0
        mutant[gene] = random.random(len(level)) < special.expit(intercept + slope * level.to_numpy() - excluded)
        kind = "Nonsense_Mutation" if gene in ("RB1", "STK11") else "Missense_Mutation"
        parts.append(pd.DataFrame({"gene": gene, "sample": factors.index[mutant[gene]], "kind": kind}))
    rows = pd.concat(parts, ignore_index=True)
    change = pd.Series(_draw(random, _CHANGES, len(rows)))
    deleted, inserted = rows["kind"] == "Frame_Shift_Del", rows["kind"] == "In_Frame_Ins"
    return pd.DataFrame(
        {
            "Hugo_Symbol": rows["gene"],
            "Start_Position": random.integers(1, 10**8, len(rows)),
            "Variant_Classification": rows["kind"],
            "Reference_Allele": change.str[0].mask(inserted, "-"),
            "Tumor_Seq_Allele2": change.str[1].mask(deleted, "-").mask(inserted, "GCA"),
            "Tumor_Sample_Barcode": rows["sample"],
        }
    ).set_index("Hugo_Symbol")


def _draw(random: np.random.Generator, chances: dict[str, float], size: int) -> np.ndarray:
    return random.choice(list(chances), size, p=list(chances.values()))


def _protein(factors: pd.DataFrame) -> pd.DataFrame:
    """As cBioPortal's RPPA. Each protein follows one factor."""
    followed = {"CD274|PD-L1": "immune", "CCNB1|Cyclin_B1": "proliferation", "KDR|VEGFR2": "angiogenesis"}
    levels = factors[list(followed.values())].T.set_axis(pd.Index(followed, name="Composite.Element.REF"))
    return 0.5 * levels + generator("protein").normal(0, 0.3, levels.shape)


def _screen(factors: pd.DataFrame) -> pd.DataFrame:
    """As GDSC's fitted dose responses, with a tenth of the pairs untried."""
    random = generator("drugs")
    slopes = pd.DataFrame(DRUG_EFFECTS, factors.columns, dtype=float).fillna(0)
    log_ic50 = 1 + factors @ slopes + random.normal(0, 0.7, (len(factors), len(DRUG_EFFECTS)))
    rows = log_ic50.rename_axis("CELL_LINE_NAME").melt(var_name="DRUG_NAME", value_name="LN_IC50", ignore_index=False)
    return rows[random.random(len(rows)) < 0.9]
