"""Fit the discriminant over all tumour types, and the limits beyond which a sample is indeterminate."""

from collections.abc import Sequence

import numpy as np

from neuro_assets.catalog.settings.mirna import Settings
from neuro_assets.errors import Unsuited
from neuro_assets.methods.profile_outliers import fences
from neuro_assets.methods.shrunken_discriminant import fit_discriminants, fit_sharpness
from neuro_assets.models.mirna_classifier import Gate, log_odds_of, nearest_distance
from neuro_assets.studies.mirna.profiles import Profiles

SHRINKAGES = (0.1, 0.25, 0.5, 0.75, 1.0)


def fit_gate(tumours: Profiles, settings: Settings, accepted: Sequence[str] | None = None) -> Gate:
    """A gate that lets through the `accepted` types, or all of them.

    The shrinkage, the probabilities and both limits come from held-out samples. The log odds limit is the value that
    a new tumour of an accepted type passes with probability `gate_keeps`, as far as the sample size allows, and the
    distance limit is the outlier fence of the log distances. Without other types to set odds against, `gate_keeps`
    sets the distance limit.
    """
    folds = tumours.fold_numbers(settings)
    spanning = [label for label in np.unique(tumours.labels) if np.ptp(folds[tumours.labels == label])]
    tumours, folds = tumours.of(spanning), folds[np.isin(tumours.labels, spanning)]
    types, codes = np.unique(tumours.labels, return_inverse=True)
    inside = np.isin(types, types if accepted is None else accepted)
    features = tumours.expressed(settings, known_only=True) if len(types) > 1 else []
    if not len(features) or not inside.any():
        raise Unsuited("Training needs expressed human miRNAs, and at least two tumour types with several patients.")
    x = tumours.values(features, settings.floor).to_numpy()

    scores, distance = np.empty((len(SHRINKAGES), len(x), len(types))), np.empty(len(x))
    for fold in np.unique(folds):
        held = folds == fold
        fits = fit_discriminants(x[~held], codes[~held], SHRINKAGES)
        scores[:, held] = [fit.scores(x[held]) for fit in fits]
        distance[held] = nearest_distance(x[held], fits[0].means[inside], fits[0].spread)
    sharpness = [fit_sharpness(held_out, codes) for held_out in scores]
    best = int(np.argmin([each.log_loss for each in sharpness]))
    fit, factor = fit_discriminants(x, codes, [SHRINKAGES[best]])[0], sharpness[best].factor

    own = inside[codes]
    beyond = max(int((1 - settings.gate_keeps) * (own.sum() + 1)) - 1, 0)
    if inside.all():
        min_log_odds, max_distance = None, np.sort(distance)[-1 - beyond]
    else:
        min_log_odds = np.sort(log_odds_of(factor * scores[best, own], inside))[beyond]
        max_distance = np.exp(fences(np.log(distance[own]), settings.outlier_factor)[1])
    return Gate(
        features=tuple(features),
        types=types.tolist(),
        accepted=types[inside].tolist(),
        weights=(factor * fit.weights).tolist(),
        intercepts=(factor * fit.intercepts).tolist(),
        means=fit.means[inside].tolist(),
        spread=fit.spread.tolist(),
        min_log_odds=min_log_odds,
        max_distance=max_distance,
    )
