"""The model that users get, from the recipe's fit to all patients."""

import numpy as np

from neuro_assets.catalog.extraction import Extraction
from neuro_assets.catalog.grading import GradedCohort
from neuro_assets.models.radiomic_signature import ClinicalTerm, FeatureTerm, RadiomicSignature
from neuro_assets.studies.radiomics.patients import Patients
from neuro_assets.studies.radiomics.recipe import Fit


def saved_model(spec: GradedCohort, patients: Patients, fit: Fit, extraction: Extraction) -> RadiomicSignature:
    phase, extent = patients.chosen
    features = patients.features[patients.chosen].iloc[:, fit.selected]
    machine = fit.machines[patients.saved_group]
    weights, clinical_weights = np.split(machine.rule.weights, [len(fit.selected)])
    means = features.mean().to_numpy()
    clinical = {}
    for name, weight in zip(patients.groups[patients.saved_group], clinical_weights, strict=True):
        coding = spec.grading.variables[name]
        usual = (0, 1) if coding.positive else _usual(patients.clinical[name].dropna().to_numpy())
        clinical[name] = ClinicalTerm(weight=weight, coding=coding, usual=usual)
    return RadiomicSignature(
        name=spec.model_name,
        study="radiomics",
        modality=spec.modality,
        trained_on=(spec.name,),
        simulated=spec.simulated,
        disease=spec.disease,
        outcome=spec.grading.outcome,
        phase=phase,
        extent=extent,
        extraction=None if extent == "table" else extraction.model_copy(update={"extents": (extent,)}),
        features={
            name: FeatureTerm(weight=weight, mean=mean)
            for name, weight, mean in zip(features, weights, means, strict=True)
        },
        clinical=clinical,
        usual_signature=_usual((features.to_numpy() - means) @ weights),
        intercept=machine.rule.intercept + weights @ means,
        slope=machine.calibration.slope,
        offset=machine.calibration.offset,
    )


def _usual(values: np.ndarray) -> tuple[float, float]:
    """The range of the values, rounded outwards so that it holds no patient's own value."""
    step = 10.0 ** np.floor(np.log10(np.ptp(values) or 1) - 0.5)
    return round(np.floor(values.min() / step) * step, 12), round(np.ceil(values.max() / step) * step, 12)
