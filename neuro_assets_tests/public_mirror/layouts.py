"""The publishers' file layouts."""

import gzip

import pandas as pd

from neuro_assets.simulate import lung_truth
from neuro_assets.simulate.formats import delimited
from neuro_assets_tests.loopback import tarball

GEO = "ftp.ncbi.nlm.nih.gov/geo"
GITHUB = "raw.githubusercontent.com"


def packed(text):
    return gzip.compress(text.encode(), 1, mtime=0)


def by_id(log2, kind):
    """The rows that have an `entrez` or `ensembl` id, under it."""
    ids = lung_truth.genes()[kind]
    return log2.loc[ids.index].set_axis(ids.to_numpy())


def by_ensembl(log2):
    return by_id(log2, "ensembl").rename(lambda name: f"{name}.12")


def linear(log2):
    return 2**log2 - 1


def centred(log2):
    return log2.sub(log2.median(axis="columns"), axis="index")


def geo_folder(accession):
    kind = "series" if accession.startswith("GSE") else "platforms"
    return f"{GEO}/{kind}/{accession[:3]}{accession[3:-3]}nnn/{accession}"


def accessions(series, count):
    return [f"GSM{series[3:]}{number:03}" for number in range(count)]


def series_matrix(series, fields, values=None, titles=None, sources=None):
    """`fields` has a row per sample. A sample that lacks one has its later ones a line higher."""

    def line(name, cells):
        return "\t".join([name, *(f'"{cell}"' for cell in cells)]) + "\n"

    samples = accessions(series, len(fields))
    pairs = [[f"{key}: {value}" for key, value in row.dropna().items()] for _, row in fields.astype(object).iterrows()]
    text = line("!Series_title", ["Simulated"]) + line("!Series_geo_accession", [series]) + "\n"
    text += line("!Sample_title", fields.index if titles is None else titles) + line("!Sample_geo_accession", samples)
    text += line("!Sample_status", ["Public on Jan 01 2015"] * len(samples))
    text += line("!Sample_source_name_ch1", ["tissue"] * len(samples) if sources is None else sources)
    for position in range(fields.shape[1]):
        text += line("!Sample_characteristics_ch1", ["".join(cells[position : position + 1]) for cells in pairs])
    text += line("!Sample_scan_protocol", ["5 µm"] * len(samples))
    text += "!series_matrix_table_begin\n" + line('"ID_REF"', samples)
    if values is not None:
        text += values.round(3).rename(lambda probe: f'"{probe}"').to_csv(sep="\t", header=False, quoting=3)
    return {f"{geo_folder(series)}/matrix/{series}_series_matrix.txt.gz": packed(text + "!series_matrix_table_end\n")}


class Platform:
    """An array with a probe for each gene, and one that has two genes."""

    def __init__(self, accession, pattern, genes):
        self.accession = accession
        self.probes = pd.Series(genes, [pattern.format(number) for number in range(1, len(genes) + 1)])

    def measure(self, log2):
        return (log2.reindex(self.probes, fill_value=2.0) + 3).set_axis(self.probes.index)

    def _table(self, columns):
        symbols = self.probes.mask(self.probes.index == self.probes.index[0], self.probes + "///MIR4640")
        titles = {name: symbols if kind == "symbol" else kind for name, kind in columns.items()}
        table = pd.DataFrame(titles, self.probes.index).rename_axis("ID").to_csv(sep="\t", quoting=3)
        return "".join(f"#{name} = \n" for name in ["ID", *columns]) + f"!platform_table_begin\n{table}"

    def annotation(self):
        columns = {"Gene title": "5' nucleotidase, cytosolic", "Gene symbol": "symbol", "Gene ID": "", "UniGene ID": ""}
        text = f"^Annotation\n!Annotation_platform = {self.accession}\n{self._table(columns)}!platform_table_end\n"
        return {f"{geo_folder(self.accession)}/annot/{self.accession}.annot.gz": packed(text)}

    def submitted(self, columns):
        return f"^PLATFORM = {self.accession}\n{self._table(columns)}!platform_table_end\n"

    def family(self, series, columns):
        """The series as SOFT: its platform's table, then a table for each sample."""
        text = f"^DATABASE = GeoMiame\n^SERIES = {series}\n!Series_title = Simulated\n{self.submitted(columns)}"
        for sample in accessions(series, 2):
            rows = "".join(f"{probe}\t7.5\tP\n" for probe in self.probes.index)
            text += f"^SAMPLE = {sample}\n!sample_table_begin\nID_REF\tVALUE\tABS_CALL\n{rows}!sample_table_end\n"
        return {f"{geo_folder(series)}/soft/{series}_family.soft.gz": packed(text)}


def ncbi_tpm(series, log2):
    name = f"{series}_norm_counts_TPM_GRCh38.p13_NCBI.tsv.gz"
    values = linear(by_id(log2, "entrez")).set_axis(accessions(series, log2.shape[1]), axis="columns")
    address = f"www.ncbi.nlm.nih.gov/geo/download/?type=rnaseq_counts&acc={series}&format=file&file={name}"
    return {address: packed(delimited(values.rename_axis("GeneID")))}


def cbioportal(study, profiles, samples, patients):
    """`profiles` gives each expression file's name and `stable_id` its matrix. Each has z-scores beside it."""
    files = {"meta_study.txt": f"cancer_study_identifier: {study}\n", "._meta_study.txt": "\0\5"}

    def add(name, text, **meta):
        fields = {"cancer_study_identifier": study, **meta, "data_filename": f"data_{name}.txt"}
        files[f"meta_{name}.txt"] = "".join(f"{key}: {value}\n" for key, value in fields.items())
        files[f"data_{name}.txt"] = text

    for (name, stable_id), values in profiles.items():
        kind = {"genetic_alteration_type": "MRNA_EXPRESSION"}
        add(name, delimited(values.rename_axis("Hugo_Symbol")), **kind, datatype="CONTINUOUS", stable_id=stable_id)
        scores = delimited(centred(values.head()).rename_axis("Hugo_Symbol"))
        add(f"{name}_zscores_ref_all_samples", scores, **kind, datatype="Z-SCORE", stable_id=f"{stable_id}_Zscores")
    for level, frame in (("sample", samples), ("patient", patients)):
        rows = (frame.columns, frame.columns, ["STRING"] * frame.shape[1], ["1"] * frame.shape[1])
        text = "".join("#" + "\t".join(row) + "\n" for row in rows) + delimited(frame, index=False)
        add(f"clinical_{level}", text, genetic_alteration_type="CLINICAL", datatype=f"{level.upper()}_ATTRIBUTES")
    members = {f"{study}/{name}": text.encode() for name, text in files.items()}
    return {f"datahub.assets.cbioportal.org/{study}.tar.gz": tarball(members)}
