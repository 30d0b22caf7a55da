"""The patients that a radiomics model can learn from: their classes, clinical variables and sets of features."""

from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from neuro_assets.catalog.grading import Grading
from neuro_assets.errors import InputError, Unsuited
from neuro_assets.ingest.coding import encode
from neuro_assets.ingest.columns import some
from neuro_assets.ingest.phases import phase_name
from neuro_assets.warehouse.cohort import Cohort

MIN_PER_CLASS = 10
MAX_MISSING = 0.2
"""The share of patients that may lack a clinical variable, and of a set's features that a patient may lack."""


class FeatureSet(NamedTuple):
    phase: str
    extent: str


@dataclass(frozen=True)
class Patients:
    """One tumour per patient, indexed by sample. A set of features may lack some of them."""

    positive: pd.Series
    clinical: pd.DataFrame
    """The usable variables as numbers, NaN where missing."""
    features: dict[FeatureSet, pd.DataFrame]
    chosen: FeatureSet
    """The set of the saved model."""
    groups: dict[str, list[str]]
    """The clinical variables that join the signature in each model. A model that adds none is left out."""
    exclusions: list[tuple[str, str]]
    notes: list[str]

    @property
    def saved_group(self) -> str:
        return "nomogram" if "nomogram" in self.groups else "signature"

    def variant(self, features: FeatureSet, group: str) -> str:
        saved = (features, group) == (self.chosen, self.saved_group)
        return "default" if saved else f"{features.phase}_{features.extent}_{group}"

    @property
    def size(self) -> pd.Series | None:
        """The baseline: the clinical `size` or else the longest diameter among the chosen features."""
        if "size" in self.clinical:
            return self.clinical["size"]
        diameters = self.features[self.chosen].filter(regex="morph_diam$|Maximum(3D)?Diameter$")
        return diameters.iloc[:, 0] if diameters.shape[1] else None


def gather(cohort: Cohort, features: dict[FeatureSet, pd.DataFrame], grading: Grading) -> Patients:
    """`features` holds samples by features for each phase and extent."""
    outcome, tumours = grading.outcome, cohort.tumours.sort_index()
    classes = encode(tumours["label"], outcome, strict=False).dropna().astype(bool)
    unknown = f"not modelled: its label is neither {outcome.positive.name} nor {outcome.negative.name}"
    exclusions = [(sample, unknown) for sample in tumours.index.difference(classes.index)]
    repeated = "not modelled: each patient contributes one tumour"
    exclusions += [(sample, repeated) for sample in cohort.samples.index.difference(tumours.index)]
    if not _enough(classes):
        raise Unsuited(
            f"A model needs {MIN_PER_CLASS} patients in each class, and there are {classes.sum()} "
            f"{outcome.positive.name} and {(~classes).sum()} {outcome.negative.name}. The labels are "
            f"{some(tumours['label'].dropna()) or 'not mapped'}; `grading.outcome` in the spec sets the classes."
        )

    usable, notes = {}, []
    if len(others := tumours["label"].drop(classes.index).dropna()):
        notes.append(f"{len(others)} patients are left out, as their labels are in neither class: {some(others)}.")
    for name, table in features.items():
        complete = _complete(table[table.index.isin(classes.index)], name, exclusions)
        if complete.shape[1] and _enough(classes[complete.index]):
            usable[name] = complete
        else:
            notes.append(f"The {name.phase} phase ({name.extent}) has too few complete cases for a model.")
    chosen = _choose(list(features), grading)
    if chosen not in usable:
        raise Unsuited(
            f"The {chosen.phase} phase ({chosen.extent}) has complete features for under {MIN_PER_CLASS} patients "
            "of a class. See the exclusions, or set `grading.phase` in the spec."
        )
    classes = classes[classes.index.isin([sample for table in usable.values() for sample in table.index])]
    clinical = _clinical(tumours.loc[classes.index], grading, notes)
    groups = {"signature": [], "nomogram": [name for name in grading.nomogram if name in clinical]}
    groups["extended"] = groups["nomogram"] + [name for name in clinical if name not in groups["nomogram"]]
    distinct: dict[str, list[str]] = {}
    for group, variables in groups.items():
        if variables not in distinct.values():
            distinct[group] = variables
    return Patients(classes, clinical, usable, chosen, distinct, exclusions, notes)


def _enough(classes: pd.Series) -> bool:
    return min(classes.sum(), (~classes).sum()) >= MIN_PER_CLASS


def _complete(table: pd.DataFrame, name: FeatureSet, exclusions: list[tuple[str, str]]) -> pd.DataFrame:
    """Without the patients that lack much, and then without the features that anyone lacks. Labels play no part."""
    table = table.dropna(axis="columns", how="all")
    sparse = table.isna().mean(axis="columns") > MAX_MISSING
    gaps = table[~sparse].isna().any()
    where = f"not modelled in the {name.phase} phase ({name.extent})"
    exclusions += [(sample, f"{where}: many features are missing") for sample in table.index[sparse]]
    exclusions += [(feature, f"{where}: the feature has missing values") for feature in table.columns[gaps]]
    return table.loc[~sparse, ~gaps]


def _choose(sets: list[FeatureSet], grading: Grading) -> FeatureSet:
    phases = sorted({name.phase for name in sets})
    phase = phase_name(grading.phase or ("plain" if "plain" in phases else phases[0]))
    if phase not in phases:
        raise InputError(f"`grading.phase` is {grading.phase!r}, but the cohort's phases are {some(phases)}.")
    extents = [name.extent for name in sets if name.phase == phase]
    return FeatureSet(phase, grading.extent if grading.extent in extents else extents[0])


def _clinical(tumours: pd.DataFrame, grading: Grading, notes: list[str]) -> pd.DataFrame:
    usable = {}
    for name, coding in grading.variables.items():
        if name not in tumours:
            notes.append(f"{coding.title} is left out: the spec maps no `{name}` column.")
            continue
        values = encode(tumours[name], coding)
        if values.isna().mean() > MAX_MISSING or values.nunique() < 2:
            notes.append(
                f"{coding.title} is left out: it does not vary, or over {MAX_MISSING:.0%} of patients lack it."
            )
            continue
        usable[name] = values
        if missing := values.isna().sum():
            notes.append(f"{coding.title} is missing for {missing} patients, who get each training set's median.")
    return pd.DataFrame(usable, tumours.index)
