"""Scoring new cases with a radiomics model: a sheet of images, or a table of features for a model fitted to one."""

import logging
from pathlib import Path

import pandas as pd

from neuro_assets.catalog.extraction import Extraction
from neuro_assets.errors import InputError
from neuro_assets.ingest.coding import encode
from neuro_assets.ingest.columns import some
from neuro_assets.ingest.images.extra import require_imaging
from neuro_assets.ingest.images.sheet import cases_in
from neuro_assets.ingest.phases import by_patient, patients_and_phases
from neuro_assets.ingest.text_table import find_column, numbers, read_table
from neuro_assets.ingest.vocabulary import VOCABULARIES
from neuro_assets.models.radiomic_signature import RadiomicSignature
from neuro_assets.scoring.options import ScoreOptions

log = logging.getLogger(__name__)


def score_samples(source: Path | pd.DataFrame, model: RadiomicSignature, options: ScoreOptions) -> pd.DataFrame:
    """A row per patient. One who cannot be scored has an empty call and a `reason`."""
    if isinstance(source, Path):
        table, folder = read_table(source, sheet=options.sheet), source.parent
    else:
        table, folder = source.astype("string").fillna("").astype(object), Path()
    if model.extraction:
        clinical, features, reasons = _from_images(table, folder, model, model.extraction)
    else:
        clinical, features, reasons = _from_features(table, model)
    features = features.reindex(index=clinical.index, columns=list(model.features))
    inputs = pd.concat([features, clinical], axis="columns")
    lacking = {sample: f"No value for {some(row.index[row])}." for sample, row in inputs.isna().iterrows() if row.any()}
    reason = pd.Series(lacking | reasons, dtype=object).reindex(clinical.index, fill_value="")
    if (reason != "").all():
        raise InputError(f"No case can be scored. {reason.index[0]}: {reason.iloc[0]}")
    if refused := (reason != "").sum():
        log.warning("%d of %d patients were not scored: see the `reason` column.", refused, len(reason))
    scores = model.predict(features, clinical).assign(coverage=inputs.notna().mean(axis="columns"), reason=reason)
    if not model.slope:
        log.warning("%s found no signal in its training patients, so all cases get the same probability.", model.name)
    ranges = {"signature": model.usual_signature} | {name: term.usual for name, term in model.clinical.items()}
    for name, values in clinical.assign(signature=scores["signature"]).items():
        if unusual := (~values.dropna().between(*ranges[name])).sum():
            log.warning("`%s` is outside its training range in %d patients: check the units and masks.", name, unusual)
    return scores.rename_axis("sample").reset_index()


def _from_images(
    table: pd.DataFrame, folder: Path, model: RadiomicSignature, extraction: Extraction
) -> tuple[pd.DataFrame, pd.DataFrame, dict[str, str]]:
    require_imaging()
    from neuro_assets.ingest.images.measurement import measure_case

    listed = cases_in(table, folder)
    clinical = _clinical(listed.own, model)
    features, reasons = (
        {},
        dict.fromkeys(clinical.index, f"No image in the {model.phase} phase, which the model needs."),
    )
    for case in listed.cases:
        if case.phase == model.phase:
            measurement = measure_case(case, extraction, stability=False)
            if measurement.faults:
                reasons[case.sample] = measurement.faults[model.extent]
            else:
                features[case.sample] = measurement.features[model.extent]["value"]
                del reasons[case.sample]
    return clinical, pd.DataFrame(features).T, reasons


def _from_features(table: pd.DataFrame, model: RadiomicSignature) -> tuple[pd.DataFrame, pd.DataFrame, dict[str, str]]:
    rows = patients_and_phases(table, model.phase)
    names = {name: find_column(rows, name) for name in model.features}
    if absent := [name for name, column in names.items() if column is None]:
        raise InputError(f"{model.name} was fitted to a table of features, and this one lacks {some(absent)}.")
    features = pd.DataFrame({name: numbers(rows[column]) for name, column in names.items()})
    in_phase = features[features.index.get_level_values("phase") == model.phase].droplevel("phase")
    wanted = [column for name, term in model.clinical.items() if (column := find_column(rows, name, term.coding.title))]
    return _clinical(by_patient(rows[wanted]), model), in_phase, {}


def _clinical(own: pd.DataFrame, model: RadiomicSignature) -> pd.DataFrame:
    """The model's clinical variables as numbers. A column has the variable's name or its title."""
    columns = {}
    for name, term in model.clinical.items():
        column = find_column(own, name, term.coding.title)
        if column is None:
            raise InputError(f"{model.name} needs a `{name}` column ({term.coding.title}). Add it to the table.")
        cells = own[column]
        if vocabulary := VOCABULARIES.get(name):
            cells = cells.map({cell: cell if (read := vocabulary.read(cell)) is None else read for cell in cells})
        columns[name] = encode(cells, term.coding)
    return pd.DataFrame(columns, own.index)
