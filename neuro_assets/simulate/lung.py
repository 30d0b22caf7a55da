"""The demo's lung cohorts, each in the format of the kind of source that it imitates."""

from pathlib import Path

import numpy as np
import pandas as pd

from neuro_assets.simulate.formats import delimited, write_cbioportal, write_platform, write_series_matrix, write_text
from neuro_assets.simulate.lung_truth import cohort, generator, genes


def write(folder: Path) -> None:
    _cell_lines(folder)
    _adenocarcinomas(folder / "sim_luad")
    _arrays(folder)
    _immunotherapy(folder)


def _cell_lines(folder: Path) -> None:
    """As DepMap: lines in rows, and genes headed `SYMBOL (entrez)`."""
    lines = cohort("sim_cell_lines")
    values = lines.log2.set_axis(genes().index + " (" + genes()["entrez"] + ")").T.rename_axis(None)
    write_text(folder / "cell_lines_expression.csv", delimited(values, ","))
    models = lines.samples[["label"]].rename(columns={"label": "OncotreeCode"}).rename_axis("ModelID")
    write_text(folder / "cell_lines_models.csv", delimited(models, ","))


def _adenocarcinomas(folder: Path) -> None:
    """As cBioPortal: linear values, months, and separate sample and patient tables."""
    data = cohort("sim_luad")
    values = (2**data.log2 - 1).rename_axis("Hugo_Symbol").reset_index()
    values.insert(1, "Entrez_Gene_Id", genes()["entrez"].to_numpy())
    normal = data.samples["label"] == "normal"
    samples = data.samples[["patient"]].assign(sample_type=np.where(normal, "Solid Tissue Normal", "Primary"))
    samples = samples.rename_axis("sample_id").reset_index().rename(columns={"patient": "patient_id"})
    patients = data.samples[~normal].assign(
        os_months=lambda rows: rows["days"] / 30.4375,
        os_status=lambda rows: rows["event"].map({1: "1:DECEASED", 0: "0:LIVING"}),
        stage=lambda rows: "STAGE " + rows["stage"],
    )
    columns = [
        "patient",
        "age",
        "sex",
        "stage",
        "t",
        "n",
        "m",
        "smoking",
        "subtype",
        "treatment",
        "os_months",
        "os_status",
    ]
    patients = patients[columns].rename(columns={"patient": "patient_id"})
    write_cbioportal(folder, values, samples.rename(columns=str.upper), patients.rename(columns=str.upper))


def _arrays(folder: Path) -> None:
    """As GEO: a platform that lacks some genes, has a second, weaker probe for others, and has unannotated controls."""
    random = generator("platform")
    measured = genes().index[(random.random(len(genes())) < 0.93) | (genes()["loading"] == 1)]
    symbols = [*measured, *measured[::12], *[""] * 20]
    probes = pd.DataFrame({"Gene symbol": symbols}, [f"{200_000 + number}_at" for number in range(len(symbols))])
    write_platform(folder / "platform.annot.gz", probes)
    weaker = np.arange(len(symbols))[:, None] >= len(measured)
    for name, fields in (
        ("sim_histology", ["label", "patient", "sex", "age"]),
        ("sim_luad_array", ["age", "smoking", "sex", "stage", "treatment", "tki", "days", "status"]),
    ):
        data = cohort(name)
        values = data.log2.reindex(symbols, fill_value=3.0).to_numpy() + 3 - weaker
        accessions = [f"SIM{number:06}" for number in range(1, values.shape[1] + 1)]
        samples = data.samples.assign(
            status=data.samples["event"].map({1: "dead", 0: "alive"}),
            smoking=data.samples["smoking"].mask(random.random(len(accessions)) < 0.1),
        )
        matrix = pd.DataFrame(values, probes.index, accessions)
        write_series_matrix(folder / f"{name}_series_matrix.txt.gz", f"Simulated: {name}", matrix, samples[fields])


def _immunotherapy(folder: Path) -> None:
    """As a laboratory's own files: counts by versioned Ensembl id. Inflamed tumours respond and progress later."""
    data, random = cohort("sim_immunotherapy"), generator("response")
    counts = pd.DataFrame(random.poisson(8 * 2**data.log2), genes()["ensembl"] + ".7", data.log2.columns)
    write_text(folder / "immunotherapy_counts.tsv.gz", delimited(counts.rename_axis("gene_id")))
    benefit = data.factors["immune"] - 0.5 * data.factors["neuroendocrine"] + random.normal(0, 0.8, len(data.samples))
    months = random.exponential(6 * np.exp(0.6 * benefit))
    clinical = data.samples[["age", "sex"]].assign(
        response=np.where(benefit > 0.4, "R", "NR"),
        pfs_months=np.minimum(months, 24) + 0.3,
        progressed=(months < 24) * 1,
    )
    write_text(folder / "immunotherapy_clinical.csv", delimited(clinical, ","))
