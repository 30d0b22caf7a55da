"""Writing simulated data as the public sources lay theirs out."""

import gzip
from collections.abc import Mapping
from pathlib import Path

import pandas as pd


def write_text(path: Path, text: str) -> None:
    """Gzipped if the name says so, with no date in the header, so that the bytes repeat."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(text.encode(), 1, mtime=0) if path.suffix == ".gz" else text.encode())


def delimited(frame: pd.DataFrame, separator: str = "\t", *, index: bool = True) -> str:
    return frame.round(3).to_csv(sep=separator, index=index, lineterminator="\n")


def write_series_matrix(path: Path, title: str, values: pd.DataFrame, characteristics: pd.DataFrame) -> None:
    """A GEO series matrix. As in GEO, a sample's later characteristics move up when it lacks one."""

    def line(name: str, cells: list[str]) -> str:
        return "\t".join([name, *(f'"{cell}"' for cell in cells)]) + "\n"

    pairs = [[f"{key}: {value}" for key, value in row.dropna().items()] for _, row in characteristics.iterrows()]
    text = line("!Series_title", [title]) + "\n"
    text += line("!Sample_title", list(characteristics.index)) + line("!Sample_geo_accession", list(values.columns))
    for position in range(characteristics.shape[1]):
        text += line("!Sample_characteristics_ch1", ["".join(cells[position : position + 1]) for cells in pairs])
    table = delimited(values.rename_axis("ID_REF"))
    write_text(path, f"{text}!series_matrix_table_begin\n{table}!series_matrix_table_end\n")


def write_platform(path: Path, probes: pd.DataFrame) -> None:
    """A GEO platform annotation, indexed by probe."""
    table = delimited(probes.rename_axis("ID"))
    write_text(
        path,
        f"^Annotation\n!Annotation_platform_title = Simulated\n!platform_table_begin\n{table}!platform_table_end\n",
    )


def write_cbioportal(folder: Path, expression: pd.DataFrame, samples: pd.DataFrame, patients: pd.DataFrame) -> None:
    """A cBioPortal study. The frames hold their id columns, and `expression` starts with `Hugo_Symbol`."""

    def write(name: str, meta: Mapping[str, str], text: str) -> None:
        fields = {"cancer_study_identifier": folder.name, **meta, "data_filename": f"data_{name}.txt"}
        write_text(folder / f"meta_{name}.txt", "".join(f"{key}: {value}\n" for key, value in fields.items()))
        write_text(folder / f"data_{name}.txt", text)

    meta = {"genetic_alteration_type": "MRNA_EXPRESSION", "datatype": "CONTINUOUS", "stable_id": "rna_seq_mrna"}
    write("mrna_seq", meta, delimited(expression, index=False))
    for level, frame in (("sample", samples), ("patient", patients)):
        names = list(frame.columns)
        comments = "".join(
            "#" + "\t".join(row) + "\n" for row in (names, names, ["STRING"] * len(names), ["1"] * len(names))
        )
        meta = {"genetic_alteration_type": "CLINICAL", "datatype": f"{level.upper()}_ATTRIBUTES"}
        write(f"clinical_{level}", meta, comments + delimited(frame, index=False))
