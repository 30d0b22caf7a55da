"""The cohorts on DepMap, UCSC Xena and cBioPortal, and GDSC's screens of the cell lines."""

import io

import numpy as np
import pandas as pd

from neuro_assets.simulate import lung_truth, prostate_truth
from neuro_assets.simulate.formats import delimited
from neuro_assets.simulate.lung_truth import generator, simulate
from neuro_assets_tests.public_mirror.layouts import GITHUB, by_ensembl, cbioportal, centred, linear, packed

GDC = "gdc-hub.s3.us-east-1.amazonaws.com/download"
LEGACY = "tcga-xena-hub.s3.us-east-1.amazonaws.com/download"
PANCAN = "tcga-pancan-atlas-hub.s3.us-east-1.amazonaws.com/download"
DISEASES = {
    "SCLC": ("Lung", "Lung Neuroendocrine Tumor"),
    "LUAD": ("Lung", "Non-Small Cell Lung Cancer"),
    "LUSC": ("Lung", "Non-Small Cell Lung Cancer"),
    "SKCM": ("Skin", "Melanoma"),
}


def cell_lines():
    data = simulate("depmap", {"SCLC": 20, "LUAD": 25, "LUSC": 10, "SKCM": 15}, "L")
    numbers, labels, genes = np.arange(1, 71), data.samples["label"].to_numpy(), lung_truth.genes()
    models = pd.DataFrame(
        {
            "PatientID": [f"PT-{number}" for number in numbers],
            "CellLineName": [f"NCI-H{number}" for number in numbers],
            "OncotreeLineage": [DISEASES[label][0] for label in labels],
            "OncotreePrimaryDisease": [DISEASES[label][1] for label in labels],
            "OncotreeCode": labels,
            "COSMICID": 900_000.0 + numbers,
        },
        pd.Index([f"ACH-{number:06}" for number in numbers], name="ModelID"),
    )
    values = data.log2.T.set_axis(list(models.index)).set_axis(list(genes.index + " (" + genes["entrez"] + ")"), axis=1)
    files = {
        "ndownloader.figshare.com/files/51065489": delimited(values, ",").encode(),
        "ndownloader.figshare.com/files/51065297": delimited(models, ",").encode(),
    }
    for screen, drug, slope in (("GDSC1", "Etoposide", -0.6), ("GDSC2", "Paclitaxel", 0.5)):
        response = slope * data.factors["neuroendocrine"].to_numpy() + generator(drug).normal(0, 0.5, len(models))
        rows = {"DATASET": screen, "COSMIC_ID": 900_000 + numbers, "CELL_LINE_NAME": models["CellLineName"]}
        rows |= {"DRUG_ID": 1, "DRUG_NAME": drug, "PUTATIVE_TARGET": "TOP2", "LN_IC50": response, "AUC": 0.8}
        pd.DataFrame(rows).to_excel(workbook := io.BytesIO(), index=False)
        address = f"cog.sanger.ac.uk/cancerrxgene/GDSC_release8.5/{screen}_fitted_dose_response_27Oct23.xlsx"
        files[address] = workbook.getvalue()
    return files


def tcga():
    """The GDC hub's barcodes have 16 characters, and the other hubs' 15."""
    files, survival = {}, []
    for site, (project, labels) in enumerate({"LUAD": {"LUAD": 110, "normal": 6}, "LUSC": {"LUSC": 12}}.items(), 10):
        data = simulate(f"TCGA-{project}", labels, f"TCGA-{site}-A")
        rows = data.samples.set_index(
            data.samples["patient"] + np.where(data.samples["label"] == "normal", "-11", "-01")
        )
        values = by_ensembl(data.log2).set_axis(rows.index + "A", axis="columns").rename_axis("Ensembl_ID")
        files[f"{GDC}/TCGA-{project}.star_tpm.tsv.gz"] = packed(delimited(values))
        clinical = {
            "Expression_Subtype": rows["subtype"].map({"S1": "Bronchioid", "S2": "Magnoid"}),
            "age_at_initial_pathologic_diagnosis": rows["age"],
            "gender": rows["sex"].str.upper(),
            **{f"pathologic_{letter.upper()}": rows[letter] for letter in "tnm"},
            "pathologic_stage": ("Stage " + rows["stage"]).mask(rows["age"] == 65, "[Discrepancy]"),
            "radiation_therapy": "NO",
            "tobacco_smoking_history": rows["smoking"].map({"Never": 1, "Current": 2, "Former": 4}),
        }
        files |= clinical_matrix(project, pd.DataFrame(clinical))
        survival.append(rows[["patient", "event", "days"]])
        if project == "LUAD":
            files |= luad_assays(rows[rows["label"] == "LUAD"])

    rows, log2 = prostate_truth.cohort("TCGA-PRAD", 0, 40, primary=True)
    rows = rows.assign(patient=[f"TCGA-2A-A{number:03}" for number in range(40)], days=rows["months"] * 30 // 1)
    rows = rows.set_index(rows["patient"] + "-01")
    values = by_ensembl(log2).set_axis(rows.index + "A", axis="columns").rename_axis("Ensembl_ID")
    files[f"{GDC}/TCGA-PRAD.star_fpkm.tsv.gz"] = packed(delimited(values))
    files |= clinical_matrix(
        "PRAD", rows["gleason"].to_frame("gleason_score").assign(age_at_initial_pathologic_diagnosis=61)
    )

    rows = pd.concat([*survival, rows[["patient", "event", "days"]]]).rename_axis("sample")
    table = {"_PATIENT": rows["patient"]}
    for endpoint in ("OS", "DSS", "DFI", "PFI"):
        table |= {endpoint: rows["event"], f"{endpoint}.time": rows["days"].astype(int)}
    return files | {f"{PANCAN}/Survival_SupplementalTable_S1_20171025_xena_sp": delimited(pd.DataFrame(table)).encode()}


def clinical_matrix(project, table):
    address = f"{LEGACY}/TCGA.{project}.sampleMap%2F{project}_clinicalMatrix"
    return {address: delimited(table.rename_axis("sampleID")).encode()}


def luad_assays(rows):
    random, samples = generator("TCGA assays"), rows.index + "A"
    genes = ["TP53", "RB1", "EGFR", "KRAS", "TTN", *lung_truth.programme("")[:35]]
    variants = {
        "sample": random.choice(samples[:100], 1500),
        "gene": random.choice(genes, 1500),
        "chrom": "chr17",
        "start": range(1, 1501),
        "end": range(1, 1501),
        "ref": "C",
        "alt": random.choice(list("AGT"), 1500),
        "Amino_Acid_Change": "p.R175H",
        "effect": random.choice(["missense_variant", "stop_gained;splice_region_variant", "synonymous_variant"], 1500),
        "dna_vaf": 0.3,
    }
    protein = pd.DataFrame(random.normal(size=(3, 60)), ["1433BETA", "PDL1", "YAP"], list(samples[:60]))
    subtypes = rows["subtype"].str.replace("S", "LUAD.").to_frame("Subtype_Selected").rename_axis("sampleID")
    return {
        f"{GDC}/TCGA-LUAD.somaticmutation_wxs.tsv.gz": packed(delimited(pd.DataFrame(variants), index=False)),
        f"{GDC}/TCGA-LUAD.protein.tsv.gz": packed(delimited(protein.rename_axis("peptide_target"))),
        f"{PANCAN}/TCGASubtype.20170308.tsv.gz": packed(delimited(subtypes)),
    }


def lung_studies():
    def study(name, profile, label, transform):
        data = simulate(name, {label: 8}, f"{name}_S")
        samples = pd.DataFrame({"PATIENT_ID": data.samples["patient"], "SAMPLE_ID": data.samples.index})
        patients = samples[["PATIENT_ID"]].assign(SEX="Male")
        return cbioportal(name, {(profile, "rna_seq_mrna"): transform(data.log2)}, samples, patients)

    return (
        study("sclc_ucologne_2015", "mrna_seq_fpkm", "SCLC", lambda log2: pd.concat([linear(log2) / 2] * 2))
        | study("luad_cptac_2020", "mrna_seq_rpkm", "LUAD", lambda log2: log2 - 2)
        | study("lusc_cptac_2021", "mrna_seq_fpkm", "LUSC", centred)
    )


def prostate_studies():
    rows, log2 = prostate_truth.cohort("WCMC", 15, 34)
    samples = {
        "PATIENT_ID": rows["patient"],
        "SAMPLE_ID": rows.index + np.where(rows["label"] == "NEPC", "_N", "_C"),
        "DISEASE_CODE": rows["label"].map({"NEPC": "CRPC-NE", "adenocarcinoma": "CRPC-Adeno"}),
        "OTHER_SAMPLE_ID": rows.index,
        "TUMOR_TISSUE_SITE": rows["site"],
    }
    patients = rows["patient"].to_frame("PATIENT_ID").assign(SEX="Male")
    profiles = {("mrna_seq_fpkm", "rna_seq_mrna"): linear(log2) - 0.1}
    files = cbioportal("nepc_wcm_2016", profiles, pd.DataFrame(samples), patients)

    rows, log2 = prostate_truth.cohort("SU2C", 12, 48)
    features = rows["label"].map({"NEPC": "Yes", "adenocarcinoma": "No"})
    samples = {
        "SAMPLE_ID": rows.index,
        "PATIENT_ID": rows["patient"],
        "NEUROENDOCRINE_FEATURES": features.mask(rows.index.isin(features.index[features == "No"][:2]), "NA"),
        "TISSUE_SITE": rows["site"],
        "GLEASON_SCORE": rows["gleason"].astype(str).replace("6", "UNK"),
    }
    status = rows["event"].map({1: "1:DECEASED", 0: "0:LIVING"}).mask(rows["site"] == "Liver", "")
    patients = {"PATIENT_ID": rows["patient"], "OS_STATUS": status, "OS_MONTHS": rows["months"].mask(status == "")}
    profiles = {
        (f"mrna_seq_fpkm_{kind}",) * 2: linear(part) for kind, part in (("polya", log2), ("capture", log2.iloc[:, :5]))
    }
    files |= cbioportal("prad_su2c_2019", profiles, pd.DataFrame(samples), pd.DataFrame(patients))

    subtypes = west_coast()[0]["subtype"].str.replace("NE", "/NE")
    address = f"{GITHUB}/DavidQuigley/WCDT_subtypes/2f032a3a89c87d1960d7af2d6afeabf807c8ff5c/subtype_assignments.txt"
    return files | {address: b"subtype\n" + subtypes.to_csv(sep="\t", header=False).encode()}


def west_coast():
    """The samples, and the matrix that a user places by hand. Each patient has two biopsies."""
    rows, log2 = prostate_truth.cohort("WCDT", 8, 16)
    names = [f"DTB-{number // 2:03}-{'PRO' if number % 2 else 'BL'}" for number in range(24)]
    return rows.set_axis(names), delimited(linear(log2).set_axis(names, axis="columns")).encode()


def files():
    return cell_lines() | tcga() | lung_studies() | prostate_studies()
