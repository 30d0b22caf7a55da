"""The GEO series of the lung and prostate papers."""

import numpy as np
import pandas as pd

from neuro_assets.simulate import prostate_truth
from neuro_assets.simulate.formats import delimited
from neuro_assets.simulate.lung_truth import generator, simulate
from neuro_assets_tests.loopback import tarball
from neuro_assets_tests.public_mirror.layouts import (
    Platform,
    by_ensembl,
    by_id,
    centred,
    geo_folder,
    linear,
    ncbi_tpm,
    packed,
    series_matrix,
)

AFFYMETRIX = {"GB_ACC": "U48705", "Gene Title": "a gene", "Gene Symbol": "symbol", "ENTREZ_GENE_ID": ""}
AGILENT = {"SPOT_ID": "A_23", "CONTROL_TYPE": "FALSE", "GENE": "", "GENE_SYMBOL": "symbol"}
ARABIC = {"IB": "1B", "IIA": "2A", "IIIA": "3A", "IV": "4"}


def platform(accession, pattern="{}_at"):
    return Platform(accession, pattern, prostate_truth.genes().index)


def lung(series, **labels):
    data = simulate(series, labels, "P")
    return data.samples, data.log2


def either(flags, yes, no):
    return pd.Series(np.where(flags, yes, no), flags.index)


def survival_series():
    plus2, files = platform("GPL570"), {}
    rows, log2 = lung("GSE31210", LUAD=16, normal=2)
    fields = {
        "tissue": either(rows["label"] == "normal", "normal lung", "primary lung tumor"),
        "age (years)": rows["age"],
        "gender": rows["sex"].str.lower(),
        "pathological stage": rows["stage"].replace({"IIIA": "II", "IV": "II"}),
        "relapse": either(rows["event"], "relapsed", "not relapsed"),
        "days before relapse/censor": (rows["days"] // 2).mask(rows["patient"] == "P003"),
        "death": either(rows["event"], "dead", "alive"),
        "days before death/censor": rows["days"],
        "exclude for prognosis analysis due to incomplete resection or adjuvant therapy": either(
            rows["patient"] == "P004", "exclude", "none"
        ),
    }
    files |= plus2.annotation() | series_matrix("GSE31210", pd.DataFrame(fields), 2 ** plus2.measure(log2))

    rows, log2 = lung("GSE50081", LUAD=15, LUSC=3)
    fields = {
        "Sex": rows["sex"].str[0],
        "histology": either(rows["label"] == "LUAD", "adenocarcinoma", "squamous cell carcinoma"),
        "Stage": rows["stage"].map(ARABIC),
        "age": rows["age"],
        "survival time": rows["days"] / 365.25,
        "status": either(rows["event"], "dead", "alive"),
        "disease-free survival time": rows["days"] / 500,
        "recurrence": either(rows["event"], "Y", "N").mask(rows["patient"] == "P002", "U"),
    }
    files |= series_matrix("GSE50081", pd.DataFrame(fields), plus2.measure(log2))

    merck, (rows, log2) = platform("GPL15048", "merck-NM_{:06}_at"), lung("GSE72094", LUAD=70)
    known = rows["patient"] != "P001"
    fields = {
        "patient_id": rows["patient"],
        "gender": rows["sex"].str[0],
        "age_at_diagnosis": rows["age"],
        "smoking_status": either(rows["smoking"] == "Never", "Never", "Ever").where(known, "Missing"),
        "vital_status": either(rows["event"], "Dead", "Alive").where(known, "NA"),
        "survival_time_in_days": rows["days"].astype(object).where(known, "NA"),
        "Stage": rows["stage"].map(ARABIC).where(known, "NA"),
    }
    table = merck.submitted({"GB_LIST": "NM_1", "EntrezGeneID": "", "GeneSymbol": "symbol", "SPOT_ID": ""})
    files["www.ncbi.nlm.nih.gov/geo/query/acc.cgi?targ=self&acc=GPL15048&form=text&view=data"] = table.encode()
    files |= series_matrix("GSE72094", pd.DataFrame(fields), merck.measure(log2))

    agilent, (rows, log2) = platform("GPL6480", "A_23_P{}"), lung("GSE13213", LUAD=14)
    fields = {
        "Age": rows["age"],
        "Sex": rows["sex"].str[0],
        "Stage (Pathological )": rows["stage"],
        "Status": either(rows["event"], "Dead", "Alive"),
        "Survival (days)": rows["days"],
    }
    files |= agilent.annotation() | series_matrix("GSE13213", pd.DataFrame(fields), centred(agilent.measure(log2)))

    illumina, (rows, log2) = platform("GPL6884", "ILMN_{}"), lung("GSE42127", LUAD=14, LUSC=3)
    fields = {
        "age at surgery": rows["age"],
        "gender": rows["sex"].str[0],
        "histology": either(rows["label"] == "LUAD", "Adenocarcinoma", "Squamous"),
        "had_adjuvant_chemo": either(rows["treatment"] == "none", "FALSE", "TRUE"),
        "overall survival months": rows["days"] / 30.4375,
        "survival status": either(rows["event"], "D", "A"),
        "final.pat.stage": rows["stage"].mask(rows["patient"] == "P001", "unknown"),
    }
    return files | illumina.annotation() | series_matrix("GSE42127", pd.DataFrame(fields), illumina.measure(log2))


def immunotherapy_series():
    rows, log2 = lung("GSE126044", NSCLC=16)
    names, responds = [f"Dis_{number:02}" for number in range(1, 17)], pd.Series(range(16), rows.index) < 5
    fields = {"patient response": either(responds, "responder", "non-responder"), "sample": "fresh"}
    counts = (8 * linear(log2)).astype(int).set_axis(names, axis="columns").rename_axis(None)
    files = series_matrix("GSE126044", pd.DataFrame(fields), titles=[f"RNA-seq_{name}" for name in names])
    files[f"{geo_folder('GSE126044')}/suppl/GSE126044_counts.txt.gz"] = packed(delimited(counts))

    rows, log2 = lung("GSE135222", NSCLC=14)
    fields = {"progression-free survival (pfs)": 1, "pfs.time": pd.Series(range(30, 450, 30), rows.index)}
    values = linear(by_ensembl(log2)).set_axis([f"NSCLC{number}" for number in range(14)], axis="columns")
    files |= series_matrix("GSE135222", pd.DataFrame(fields), titles=[f"NSCLC {number}" for number in range(14)])
    name = "GSE135222_GEO_RNA-seq_omicslab_exp.tsv.gz"
    files[f"{geo_folder('GSE135222')}/suppl/{name}"] = packed(delimited(values.rename_axis("gene_id")))

    rows, log2 = lung("GSE91061", melanoma=26)
    visits = ["Pre"] * 22 + ["On"] * 4
    titles = [f"Pt{number % 22}_{visit}_AD{number}-6" for number, visit in enumerate(visits)]
    fields = {"visit (pre or on treatment)": visits, "response": ["PRCR", "SD", "PD", "PRCR", "PD"] * 5 + ["UNK"]}
    values = linear(by_id(log2, "entrez")).set_axis(titles, axis="columns")
    name = "GSE91061_BMS038109Sample.hg19KnownGene.fpkm.csv.gz"
    files[f"{geo_folder('GSE91061')}/suppl/{name}"] = packed(delimited(values, ","))
    return files | series_matrix("GSE91061", pd.DataFrame(fields), titles=titles)


def described_series():
    """Series of which little is confirmed. Their keys and words here are only plausible."""
    words = {"SCLC": "Small cell carcinoma", "LCNEC": "LCNEC", "carcinoid": "Typical carcinoid"}
    words |= {"LUAD": "Non-small cell: adenocarcinoma", "LUSC": "Squamous cell carcinoma", "normal": "Normal lung"}
    spotted, (rows, log2) = platform("GPL962", "{}"), lung("GSE1037", SCLC=4, LCNEC=3, carcinoid=3, LUAD=5, normal=2)
    values, sources = centred(spotted.measure(log2)), rows["label"].map(words)
    files = spotted.annotation() | series_matrix("GSE1037", rows[[]], values, sources=sources)

    u133, (rows, log2) = platform("GPL96"), lung("GSE9074", LUAD=6, LUSC=4, carcinoid=6)
    files |= u133.family("GSE9074", AFFYMETRIX)
    files |= series_matrix("GSE9074", rows[[]], u133.measure(log2), titles=rows["label"].map(words) + rows["patient"])

    rows, log2 = lung("GSE64322", NSCLC=8)
    files |= u133.family("GSE64322", AFFYMETRIX)
    files |= series_matrix("GSE64322", ("TKI " + rows["tki"]).to_frame("phenotype"), u133.measure(log2))

    rows, log2 = lung("GSE31625", NSCLC=8)
    files |= u133.family("GSE31625", AFFYMETRIX)
    files |= series_matrix("GSE31625", rows["tki"].to_frame("erlotinib sensitivity"), 2 ** u133.measure(log2))

    beads, (rows, log2) = platform("GPL10558", "ILMN_{}"), lung("GSE60644", LUAD=6, LUSC=4, LCNEC=6)
    histology = rows["label"].replace({"LUAD": "AC", "LUSC": "SqCC"}).to_frame("histology")
    files |= beads.annotation() | series_matrix("GSE60644", histology, beads.measure(log2))

    rows, log2 = lung("GSE118131", carcinoid=6)
    fields = {"age (years)": rows["age"], "diagnosis": "TC", "gender": rows["sex"], "lcs subtype": "LC1"}
    files |= ncbi_tpm("GSE118131", log2) | series_matrix("GSE118131", pd.DataFrame(fields))

    rows, log2 = lung("GSE159857", LUAD=3, LUSC=3, normal=3)
    fields = {
        "histology": either(rows["label"] == "LUSC", "Squamus", "Adenoma"),
        "type": either(rows["label"] == "normal", "Normal", "Tumor"),
    }
    return files | ncbi_tpm("GSE159857", log2) | series_matrix("GSE159857", pd.DataFrame(fields))


def prostate_series():
    def described(series, positives, negatives):
        rows, log2 = prostate_truth.cohort(series, positives, negatives)
        words = either(rows["label"] == "NEPC", "small cell carcinoma", "prostate adenocarcinoma")
        return words.to_frame("histology"), log2

    plus2, (fields, log2) = platform("GPL570"), described("GSE32967", 14, 8)
    files = plus2.family("GSE32967", AFFYMETRIX) | series_matrix("GSE32967", fields, plus2.measure(log2))
    agilent, (fields, log2) = platform("GPL14550", "A_33_P{}"), described("GSE59984", 2, 12)
    files |= agilent.family("GSE59984", AGILENT) | series_matrix("GSE59984", fields, agilent.measure(log2))
    fields, log2 = described("GSE149091", 1, 3)
    return files | ncbi_tpm("GSE149091", log2) | series_matrix("GSE149091", fields)


def cell_counts(name):
    random = generator(name)
    factors = pd.DataFrame({"neuroendocrine": [0.0, 4.0] * 20}, [f"CELL{number:02}-1" for number in range(40)])
    shares = 2 ** prostate_truth.expression(factors, random, noise=0.4)
    return pd.DataFrame(random.poisson(shares / shares.sum() * 1500), shares.index, shares.columns)


def single_cell_series():
    tables = {}
    for patient, sample in enumerate((4089151, 4089152, 4089153, 4089154, 4711414, 4711415), start=1):
        counts = cell_counts(f"P{patient}").rename_axis("Symbol").reset_index()
        counts.index = pd.Index([f"ENSG9{number:010}" for number in counts.index], name="Gene_ID")
        tables[f"GSM{sample}_P{patient}_gene_cell_exprs_table.txt.gz"] = packed(delimited(counts))
    matrices = {}
    for number, culture in enumerate(("DMSO", "D4", "D7", "D14")):
        counts, prefix = cell_counts(culture), f"GSM000000{number}_{culture}_"
        rows, columns = np.nonzero(counts.to_numpy())
        entries = "".join(
            f"{r + 1} {c + 1} {n}\n" for r, c, n in zip(rows, columns, counts.values[rows, columns], strict=True)
        )
        header = f"%%MatrixMarket matrix coordinate integer general\n{len(counts)} {counts.shape[1]} {len(rows)}\n"
        matrices[f"{prefix}matrix.mtx.gz"] = packed(header + entries)
        matrices[f"{prefix}features.tsv.gz"] = packed("".join(f"{g}\t{g}\tGene Expression\n" for g in counts.index))
        matrices[f"{prefix}barcodes.tsv.gz"] = packed("\n".join(counts.columns) + "\n")
    return {
        f"{geo_folder(series)}/suppl/{series}_RAW.tar": tarball(members, "w")
        for series, members in (("GSE137829", tables), ("GSE215943", matrices))
    }


def files():
    return survival_series() | immunotherapy_series() | described_series() | prostate_series() | single_cell_series()
