"""The demo's prostate cohorts and references, each in the format of the kind of source that it imitates."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats

from neuro_assets.methods.fdr import benjamini_hochberg
from neuro_assets.simulate import lung_truth
from neuro_assets.simulate.formats import delimited, write_cbioportal, write_text
from neuro_assets.simulate.lung_truth import generator
from neuro_assets.simulate.prostate_truth import NEPC_LEVEL, cohort, expression, genes, markers, network

PLANTED_MOTIF = "TCAGCACCATGGACAG"
PROMOTER_BASES = 200


def write(folder: Path) -> None:
    _bulk(folder)
    _summary(folder)
    _cells(folder)
    _qpcr(folder)
    _network(folder)
    _gene_sets(folder)
    _promoters(folder)


def _bulk(folder: Path) -> None:
    """The largest as cBioPortal, in linear FPKM; the others as a laboratory's own tables."""
    samples, values = cohort("crpc", 20, 110)
    clinical = samples.reset_index().rename(columns={"sample": "sample_id", "patient": "patient_id"})
    clinical = clinical.assign(os_status=clinical["event"].map({1: "1:DECEASED", 0: "0:LIVING"})).rename(
        columns=str.upper
    )
    write_cbioportal(
        folder / "sim_crpc",
        (2**values - 1).rename_axis("Hugo_Symbol").reset_index(),
        clinical[["SAMPLE_ID", "PATIENT_ID", "LABEL", "SITE", "LIBRARY", "GLEASON"]],
        clinical[["PATIENT_ID", "MONTHS", "OS_STATUS"]],
    )
    for name, (samples, values) in {
        "biopsies": cohort("biopsy", 14, 34),
        "subtypes": cohort("subtype", 20, 50),
        "primaries": cohort("primary", 0, 120, primary=True),
    }.items():
        write_text(folder / f"{name}_expression.tsv.gz", delimited(values.rename_axis("gene")))
        write_text(folder / f"{name}_clinical.csv", delimited(samples, ","))


def _summary(folder: Path) -> None:
    """As a journal's supplement, with a title above the header."""
    samples, values = cohort("published", 15, 34)
    positive, negative = values.loc[:, samples["label"] == "NEPC"], values.loc[:, samples["label"] != "NEPC"]
    p_value = np.nan_to_num(stats.ttest_ind(positive, negative, axis=1).pvalue, nan=1)
    columns = {"NEPC mean": positive.mean(axis=1), "Other mean": negative.mean(axis=1)}
    table = pd.DataFrame(columns | {"P": p_value, "FDR": benjamini_hochberg(p_value)}).rename_axis("Gene")
    write_text(folder / "summary.csv", "Simulated differential expression\n" + table.to_csv(float_format="%.4g"))


def _cells(folder: Path) -> None:
    """As 10x: four donors, each with its own batch effect, and a few dying cells."""
    random, n = generator("cells"), 480
    donor = np.arange(n) % 4
    kind = random.choice(["luminal", "neuroendocrine", "immune", "stroma"], n, p=[0.4, 0.2, 0.2, 0.2])
    barcodes = [f"CELL{number:04}-1" for number in range(n)]
    factors = pd.DataFrame({"neuroendocrine": 1.5 * NEPC_LEVEL * (kind == "neuroendocrine")}, barcodes)
    values = expression(factors, random, noise=0.4) + random.normal(0, 0.45, (len(genes()), 4))[:, donor]
    for programme in ("immune", "stroma"):
        values.loc[lung_truth.programme(programme)] += 2.0 * (kind == programme)
    shares = 2 ** (values - 0.6 * genes()[["baseline"]].to_numpy())
    shares.loc["MT-CO1"] = shares.sum() * np.where(random.random(n) < 0.04, 0.4, 0.03)
    counts = random.poisson(shares / shares.sum() * random.uniform(700, 1500, n))
    rows, columns = np.nonzero(counts)
    entries = pd.DataFrame({"gene": rows + 1, "cell": columns + 1, "count": counts[rows, columns]})
    header = f"%%MatrixMarket matrix coordinate integer general\n{len(shares)} {n} {len(entries)}\n"
    write_text(folder / "cells/matrix.mtx.gz", header + entries.to_csv(sep=" ", index=False, header=False))
    write_text(folder / "cells/features.tsv.gz", "".join(f"{gene}\t{gene}\tGene Expression\n" for gene in shares.index))
    write_text(folder / "cells/barcodes.tsv.gz", "\n".join(barcodes) + "\n")
    cells = pd.DataFrame({"barcode": barcodes, "donor": [f"donor{number + 1}" for number in donor], "type": kind})
    write_text(folder / "cells.tsv", delimited(cells, index=False))


def _qpcr(folder: Path) -> None:
    """As an instrument's export: three cultures of three lines, in duplicate wells."""
    random, rows = generator("qpcr"), []
    slopes = {"GAPDH": 0.0} | markers().iloc[[*range(8), *range(26, 30)]].to_dict()
    for line, level in {"adeno_line": 0, "ne_line_1": 5, "ne_line_2": 3}.items():
        for culture in (1, 2, 3):
            loading = random.normal(0, 0.5)
            for gene, slope in slopes.items():
                ct = (26 if slope else 18) + loading - slope * level + random.normal(0, 0.3)
                rows += [(f"{line}_{culture}", line, gene, ct + error) for error in random.normal(0, 0.1, 2)]
    write_text(
        folder / "qpcr.csv",
        delimited(pd.DataFrame(rows, columns=["Sample", "Group", "Target", "Cq"]), ",", index=False),
    )


def _network(folder: Path) -> None:
    """As STRING: links between protein ids, with scores, and a table of their names."""
    ids = pd.Series([f"9606.SIM{number:011}" for number in range(len(genes()))], genes().index)
    links = network().apply(lambda column: column.map(ids)).set_axis(["protein1", "protein2"], axis=1)
    write_text(folder / "protein.links.txt.gz", delimited(links.assign(combined_score=900), " ", index=False))
    info = pd.DataFrame({"#string_protein_id": ids, "preferred_name": ids.index})
    write_text(folder / "protein.info.txt.gz", delimited(info, index=False))


def _gene_sets(folder: Path) -> None:
    random, programme = generator("prostate sets"), lung_truth.programme

    def write_sets(name: str, sets: dict[str, list[str]]) -> None:
        write_text(folder / name, "".join("\t".join([title, "Simulated", *sets[title]]) + "\n" for title in sets))

    def drawn(size: int) -> list[str]:
        return list(random.choice(genes().index, size, replace=False))

    rivals = {"Simulated_NE": programme("neuroendocrine")[::8], "Simulated_cycle": programme("proliferation")[::8]}
    write_sets("marker_sets.gmt", rivals | {"Simulated_mixed": [*markers().index[::7], *drawn(12)]})
    pathways = {
        "SIMULATED_NEURON_DIFFERENTIATION": programme("neuroendocrine")[::2] + drawn(60),
        "SIMULATED_CELL_CYCLE": programme("proliferation")[::2] + drawn(40),
        "SIMULATED_ANDROGEN_RESPONSE": [*markers().index[markers() < 0], *programme("epithelial")[::3], *drawn(30)],
    }
    write_sets("pathways.gmt", pathways | {f"SIMULATED_UNRELATED_{number}": drawn(60) for number in range(1, 21)})


def _promoters(folder: Path) -> None:
    """One motif is planted before half of the neuroendocrine programme; nine others occur only by chance."""
    random = generator("promoters")

    def bases(length: int) -> str:
        return random.choice(np.frombuffer(b"ACGT", np.uint8), length).tobytes().decode()

    targets = set(lung_truth.programme("neuroendocrine")[::2])
    records = (
        f">{gene}\n{(PLANTED_MOTIF * (gene in targets) + bases(PROMOTER_BASES))[:PROMOTER_BASES]}\n"
        for gene in genes().index
    )
    write_text(folder / "promoters.fa.gz", "".join(records))
    sites = {"SIM01 REST": PLANTED_MOTIF} | {f"SIM{number:02} DECOY": bases(7) for number in range(2, 11)}
    matrices = (
        f">{name}\n" + "".join(f"{base} [ {' '.join(str(1 + 40 * (at == base)) for at in site)} ]\n" for base in "ACGT")
        for name, site in sites.items()
    )
    write_text(folder / "motifs.jaspar", "".join(matrices))
