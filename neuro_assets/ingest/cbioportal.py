"""cBioPortal study folders, read through their meta files because the data files get renamed."""

from pathlib import Path

import pandas as pd

from neuro_assets.errors import InputError, MissingFile
from neuro_assets.ingest.columns import Columns, some
from neuro_assets.ingest.text_table import read_table


def expression_file(study: Path, profile: str | None = None) -> Path:
    """The study's expression matrix. Z-scores are read only when `profile` names them."""
    metas = [meta for meta in _metas(study) if meta.get("genetic_alteration_type") == "MRNA_EXPRESSION"]
    if profile:
        chosen = [meta for meta in metas if profile in (meta.get("stable_id"), meta["data_filename"])]
    else:
        chosen = [m for m in metas if m.get("datatype") != "Z-SCORE" and "zscore" not in m["data_filename"].casefold()]
    if not metas:
        raise InputError(f"The study {study.name} has no meta file for mRNA expression.")
    if len(chosen) != 1:
        names = some((meta["data_filename"] for meta in metas), 20)
        raise InputError(
            f"Choose a matrix of {study.name} with --profile, or as `profile` in its spec. It has {names}."
        )
    return _data_file(study, chosen[0])


def read_study_samples(study: Path) -> pd.DataFrame:
    """One row of text for each sample, led by SAMPLE_ID, with its patient's columns."""
    files = {meta.get("datatype"): meta for meta in _metas(study)}
    samples = _clinical(study, files.get("SAMPLE_ATTRIBUTES", {"data_filename": "data_clinical_sample.txt"}))
    cells = samples.cells.set_index(samples.text("SAMPLE_ID")).drop(columns="SAMPLE_ID").reset_index()
    meta = files.get("PATIENT_ATTRIBUTES", {"data_filename": "data_clinical_patient.txt"})
    if "PATIENT_ATTRIBUTES" not in files and not (study / meta["data_filename"]).exists():
        return cells
    patients = _clinical(study, meta)
    if (repeated := patients.text("PATIENT_ID")[patients.text("PATIENT_ID").duplicated()]).size:
        raise InputError(f"{patients.name} repeats the patient {some(repeated)}.")
    return cells.merge(patients.cells, on="PATIENT_ID", how="left", suffixes=("", "_OF_PATIENT")).fillna("")


def read_case_list(path: Path) -> list[str]:
    """The sample ids in a cBioPortal case list, or in a file with one id a line."""
    listed = _fields(path).get("case_list_ids")
    identifiers = _lines(path) if listed is None else listed.split("\t")
    return [identifier.strip() for identifier in identifiers if identifier.strip()]


def _lines(path: Path) -> list[str]:
    if not path.is_file():
        raise MissingFile(f"{path.name} is missing from {path.parent.name}.")
    return path.read_text(encoding="utf-8-sig", errors="replace").splitlines()


def _fields(path: Path) -> dict[str, str]:
    return {key.strip(): value.strip() for key, _, value in (line.partition(":") for line in _lines(path))}


def _metas(study: Path) -> list[dict[str, str]]:
    if not study.is_dir():
        raise InputError(f"{study.name} must be a cBioPortal study folder, with its meta_*.txt files.")
    return [meta for meta in map(_fields, sorted(study.glob("meta_*.txt"))) if "data_filename" in meta]


def _data_file(study: Path, meta: dict[str, str]) -> Path:
    path = study / meta["data_filename"]
    if not path.resolve().is_relative_to(study.resolve()):
        raise InputError(f"A meta file of {study.name} names {meta['data_filename']!r}, which is outside the study.")
    if not path.is_file():
        raise MissingFile(f"{meta['data_filename']} is missing from the study {study.name}.")
    return path


def _clinical(study: Path, meta: dict[str, str]) -> Columns:
    path = _data_file(study, meta)
    return Columns(path.name, read_table(path))
