"""How much each feature depends on exactly where the outline was drawn."""

import pandas as pd

from neuro_assets.catalog.extraction import Extraction
from neuro_assets.methods.concordance_correlation import concordance_correlation
from neuro_assets.reports.content import Listing, Section
from neuro_assets.studies.radiomics.patients import FeatureSet

STABLE = 0.85
FAMILIES = {
    "morph": "shape",
    "stat": "first order",
    "ih": "first order",
    "cm": "GLCM",
    "rlm": "GLRLM",
    "szm": "GLSZM",
    "ngt": "NGTDM",
}


def stability(values: dict[FeatureSet, pd.DataFrame], grown: dict[FeatureSet, pd.DataFrame]) -> pd.DataFrame:
    """Rows of `feature_stability`, from the features with the masks as drawn and grown by one pixel."""
    parts = []
    for name, table in values.items():
        concordance = concordance_correlation(table.to_numpy(), grown[name].to_numpy())
        parts.append(
            pd.DataFrame({**name._asdict(), "feature": table.columns, "concordance": concordance, "n": len(table)})
        )
    return pd.concat(parts, ignore_index=True)


def stability_section(rows: pd.DataFrame, settings: Extraction) -> Section:
    family = rows["feature"].str.extract(f"_({'|'.join(FAMILIES)})_", expand=False).map(FAMILIES)
    holds = rows.assign(family=family, stable=rows["concordance"] >= STABLE)
    counts = holds.groupby(["phase", "extent", "family"])["stable"].agg(
        lambda stable: f"{stable.sum()} of {len(stable)}"
    )
    table = counts.unstack()[list(dict.fromkeys(FAMILIES.values()))].reset_index()
    least = rows.sort_values("concordance", kind="stable")
    return Section(
        "Feature stability",
        f"{holds['stable'].mean():.0%} of the features keep a concordance of {STABLE} or more when every mask is "
        "grown by one pixel. The others depend on where the outline was drawn.",
        [
            Listing("stable_features", "Stable features in each family.", table),
            Listing("feature_stability", "Each feature, the least stable first.", least, 3),
        ],
        methods=describe_extraction(settings),
        departures=["The paper's features, resampling and binning are not published; these are IBSI's."],
        order=80,
    )


def describe_extraction(settings: Extraction) -> str:
    grids = {
        "slice": f"the largest axial slice ({settings.slice_spacing:g} mm pixels)",
        "volume": f"the whole volume ({settings.volume_spacing:g} mm voxels)",
    }
    images = ["the original image"] + [f"its undecimated {settings.wavelet} wavelet bands"] * (
        settings.wavelet != "none"
    )
    images += [f"its Laplacian of Gaussian at {sigma:g} mm" for sigma in settings.log_sigmas]
    return (
        f"IBSI shape, first-order, GLCM, GLRLM, GLSZM and NGTDM features were measured with Nyxus on "
        f"{' and '.join(grids[extent] for extent in settings.extents)}, after linear resampling, with {settings.bins} "
        f"grey levels, in {', '.join(images)}. Stability is Lin's concordance after growing each mask by one pixel."
    )
