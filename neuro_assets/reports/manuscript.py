"""What a manuscript says about a set of results: the samples kept and dropped, the Methods and the legends."""

from collections.abc import Mapping, Sequence

import pandas as pd

from neuro_assets.reports.pages import STUDIES, Step
from neuro_assets.reports.store import read_content

SAMPLE_DROPPED = "sample dropped: "
"""How the reason in `exclusions` starts when a whole sample is left out of its cohort."""
EXTRAS = {"images": ("nyxus", "pydicom", "PyWavelets", "SimpleITK"), "single_cell": ("anndata", "numba", "scanpy")}
"""Libraries that are named only where a cohort of their modality is."""


def count_samples(samples: pd.DataFrame, exclusions: pd.DataFrame) -> pd.DataFrame:
    """For each cohort, the samples that were read, dropped and kept, with the number dropped for each reason.

    A sample dropped for several reasons is counted under its first. `partial_exclusions` counts the samples and
    patients that were kept, but lost an outcome or their place in one analysis.
    """
    rows = []
    for cohort, kept in samples.groupby("cohort"):
        own = exclusions[exclusions["cohort"] == cohort]
        is_whole = own["reason"].str.startswith(SAMPLE_DROPPED)
        dropped = own[is_whole].drop_duplicates("item")["reason"].str.removeprefix(SAMPLE_DROPPED)
        partly = own.loc[~is_whole & own["item"].isin([*kept["sample"], *kept["patient"]]), "reason"]
        numbers = (len(kept) + len(dropped), len(dropped), len(kept), kept["patient"].nunique())
        rows.append((cohort, *numbers, _tally(dropped), _tally(partly)))
    columns = ["cohort", "read", "dropped", "kept", "patients", "reasons", "partial_exclusions"]
    return pd.DataFrame(rows, columns=columns)


def _tally(reasons: pd.Series) -> str:
    return "; ".join(f"{reason} ({count:,})" for reason, count in reasons.value_counts().sort_index().items())


def methods_text(
    steps: Sequence[Step],
    cohorts: pd.DataFrame,
    counts: pd.DataFrame,
    inputs: pd.DataFrame,
    versions: Mapping[str, str],
    shipped: Sequence[str],
) -> str:
    """Plain text to paste into a manuscript.

    `versions` starts with this package's own; `shipped` names
    the package's models that stood in for trained ones.
    """
    paragraphs = ["METHODS"]
    if any(step.simulated for step in steps):
        paragraphs.append("These results rest on simulated data. They say nothing about patients.")
    described = counts.merge(cohorts.fillna(""), on="cohort").to_dict("records")
    paragraphs.append(" ".join(["Data.", *map(_cohort_sentence, described), *_reference_sentence(inputs)]))
    departures = []
    for study, (title, _) in STUDIES.items():
        methods, differences = _statements([step for step in steps if step.group == study and step.fresh])
        if methods:
            paragraphs.append(" ".join([f"{title} study.", *methods]))
        if differences:
            departures.append("\n".join([f"{title} study:", *(f"- {text}" for text in differences)]))
    unused = {name for modality, names in EXTRAS.items() if modality not in set(cohorts["modality"]) for name in names}
    own, *libraries = (f"{name} {version}" for name, version in versions.items() if name not in unused)
    software = f"Software. The analyses were run with {own}, on {', '.join(libraries)}."
    stand_ins = [f"The {name} model was the one shipped with the package (models/{name}.md)." for name in shipped]
    paragraphs.append(" ".join([software, *stand_ins]))
    if departures:
        paragraphs += ["DEPARTURES FROM THE PAPERS", *departures]
    return "\n\n".join(paragraphs) + "\n"


def _cohort_sentence(row: Mapping[str, object]) -> str:
    origin = "; ".join(str(part) for part in (row["title"], row["source"]) if part)
    name = f"{row['cohort']} ({origin})" if origin else row["cohort"]
    sentence = f"Cohort {name} gave {row['kept']:,} samples from {row['patients']:,} patients"
    if not row["dropped"]:
        return f"{sentence}."
    return f"{sentence}, after {row['dropped']:,} of {row['read']:,} were dropped: {row['reasons']}."


def _reference_sentence(inputs: pd.DataFrame) -> list[str]:
    references = inputs[inputs["kind"] == "reference"].drop_duplicates("name").fillna({"source": ""})
    named = [f"{row.name} ({row.source})" if row.source else row.name for row in references.itertuples()]
    return [f"The references were {'; '.join(named)}."] if named else []


def _statements(steps: Sequence[Step]) -> tuple[list[str], list[str]]:
    """Each method and departure once. Where cohorts differ in how an analysis was done, its text names them."""
    cohorts_of: dict[tuple[str, str], dict[str, list[str]]] = {}
    departures: dict[str, None] = {}
    for step in steps:
        for section in read_content(step.folder):
            departures |= dict.fromkeys(section.departures)
            if section.methods:
                wordings = cohorts_of.setdefault((step.asset, section.title), {})
                wordings.setdefault(section.methods, []).append(step.cohort or "")
    methods = [
        f"For {', '.join(cohorts)}: {text}" if len(wordings) > 1 and all(cohorts) else text
        for wordings in cohorts_of.values()
        for text, cohorts in wordings.items()
    ]
    return list(dict.fromkeys(methods)), list(departures)
