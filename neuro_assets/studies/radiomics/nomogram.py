"""The saved model in three forms: a nomogram, an equation and a calculator."""

import pandas as pd
from scipy.special import logit

from neuro_assets.methods.nomogram import nomogram_scales, round_ticks
from neuro_assets.models.radiomic_signature import RadiomicSignature
from neuro_assets.reports.content import Listing, Section, Widget, figure
from neuro_assets.reports.plots.nomogram import nomogram
from neuro_assets.reports.templating import render
from neuro_assets.studies.radiomics.characteristics import heading

PROBABILITIES = (0.01, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99)


def equation(model: RadiomicSignature) -> str:
    """The log odds. A variable with two levels counts 1 at the level named, and 0 at the other."""
    weights = {"signature": 1.0} | {f"[{heading(term.coding)}]": term.weight for term in model.clinical.values()}
    terms = [
        f"{'-' if weight < 0 else '+'} {abs(model.slope * weight):.4g} * {name}" for name, weight in weights.items()
    ]
    return f"Log odds of {model.outcome.positive.name} = {model.baseline_log_odds:.4g} {' '.join(terms)}"


def scales(model: RadiomicSignature) -> pd.DataFrame:
    terms = {"Radiomic signature": {f"{tick:g}": model.slope * tick for tick in round_ticks(*model.usual_signature)}}
    for term in model.clinical.values():
        coding = term.coding
        ticks = {f"{tick:g}": tick for tick in round_ticks(*term.usual)}
        if coding.positive and coding.negative:
            ticks = {coding.negative.name: 0, coding.positive.name: 1}
        terms[coding.title] = {text: model.slope * term.weight * value for text, value in ticks.items()}
    outcome = {f"Probability of {model.outcome.positive.name}": {f"{p:g}": logit(p) for p in PROBABILITIES}}
    return nomogram_scales(terms, outcome, model.baseline_log_odds)


def nomogram_section(model: RadiomicSignature, stability: pd.DataFrame) -> Section:
    if not model.slope:
        text = f"The inner folds found no signal, so {model.name} gives every case the same probability."
        return Section("Nomogram", text, order=20)
    features = pd.DataFrame([{"feature": name, **term.model_dump()} for name, term in model.features.items()])
    own = stability[(stability["phase"] == model.phase) & (stability["extent"] == model.extent)]
    if len(own):
        features["stability"] = features["feature"].map(own.set_index("feature")["concordance"])
    caption = "Read each input's points off the top scale, add them, and read the probability under the total."
    return Section(
        "Nomogram",
        [
            equation(model),
            "A level in brackets counts 1 when it applies. The signature is the sum of weight times (feature - mean) "
            "over the features below.",
        ],
        [
            figure("radiomics_nomogram", caption, nomogram, scales(model)),
            Widget(render("calculator.html", model=model)),
            Listing("signature", "The features of the signature, fitted to all patients.", features, 20),
        ],
        order=20,
    )
