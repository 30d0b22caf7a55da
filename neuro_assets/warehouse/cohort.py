"""A harmonized cohort, as the studies see it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from neuro_assets.errors import Unsuited
from neuro_assets.warehouse.layout import Layout
from neuro_assets.warehouse.parquet import read_matrix_part, read_parts
from neuro_assets.warehouse.schema import Table
from neuro_assets.warehouse.tables.core import CLINICAL, COHORTS, EXPRESSION, OUTCOMES, SAMPLES

CANCER = ("tumour", "metastasis", "recurrence")


@dataclass
class Cohort:
    """`samples` is indexed by sample, with `patient`, `label`, `stage`, `kind` and each clinical variable as text."""

    name: str
    samples: pd.DataFrame
    outcomes: pd.DataFrame
    load_expression: Callable[[], pd.DataFrame]
    title: str = ""
    modality: str = "expression"
    scale: str = "log2"
    unit: str = ""
    disease: str = ""
    studies: tuple[str, ...] = ()
    overlaps: tuple[str, ...] = ()
    simulated: bool = False

    @cached_property
    def expression(self) -> pd.DataFrame:
        """Genes x samples, float32, on `scale`, with the samples in the order of `samples`. Read on first use."""
        return self.load_expression()

    @property
    def centred(self) -> bool:
        """Whether values are relative to other samples, so that a gene's rank in a sample is not its abundance."""
        return self.scale in ("centred", "ratio")

    @cached_property
    def tumours(self) -> pd.DataFrame:
        """One cancer sample per patient: a primary before a metastasis before a recurrence, then the first id."""
        cancer = self.samples[self.samples["kind"].isin(CANCER)].sort_index()
        first = cancer.sort_values("kind", key=lambda kinds: kinds.map(CANCER.index), kind="stable")
        return self.samples[self.samples.index.isin(first.drop_duplicates("patient").index)]

    @property
    def endpoints(self) -> list[str]:
        return sorted(self.outcomes["endpoint"].unique())

    def survival(self, endpoint: str = "os") -> pd.DataFrame:
        """The `tumours` that have this endpoint, with `days` and `event` added."""
        outcomes = self.outcomes[self.outcomes["endpoint"] == endpoint].set_index("patient")[["days", "event"]]
        followed = self.tumours.drop(columns=["days", "event"], errors="ignore").join(outcomes, "patient", "inner")
        if followed.empty:
            raise Unsuited(f"No tumour has the endpoint {endpoint!r}.")
        return followed

    def external_to(self, *others: "Cohort") -> bool:
        """Whether it is none of the others, and no overlap is declared on either side."""
        return not any(other.name in (self.name, *self.overlaps) or self.name in other.overlaps for other in others)


def load_cohort(layout: Layout, name: str, asset: str = "harmonized_expression") -> Cohort:
    """The cohort that `asset` harmonized."""

    def read(table: Table) -> pd.DataFrame:
        return read_parts(table, [layout.part(table.name, asset, name)]).drop(columns="cohort")

    facts = read(COHORTS).fillna("").iloc[0]
    variables = read(CLINICAL).pivot(index="sample", columns="variable", values="value")
    return Cohort(
        name,
        read(SAMPLES).set_index("sample").join(variables),
        read(OUTCOMES),
        lambda: read_matrix_part(layout.part(EXPRESSION.name, asset, name)),
        **{field: facts[field] for field in ("title", "modality", "scale", "unit", "disease")},
        studies=tuple(filter(None, facts["studies"].split(","))),
        overlaps=tuple(filter(None, facts["overlaps"].split(","))),
        simulated=bool(facts["simulated"]),
    )
