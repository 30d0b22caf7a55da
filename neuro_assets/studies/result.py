"""What an analysis gives back. Its asset checks it and stores it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from neuro_assets.models.model import Model
from neuro_assets.reports.content import Section
from neuro_assets.warehouse.schema import Table
from neuro_assets.warehouse.tables.core import CLAIMS, EXPRESSION, MODEL_TERMS

Rows: TypeAlias = pd.DataFrame | Sequence[Mapping[str, object]]


@dataclass
class Result:
    """Tables, report sections, models and files. A declared table that is left out is written empty."""

    tables: Mapping[Table, Rows] = field(default_factory=dict)
    sections: Sequence[Section] = ()
    """A partitioned asset's go on its cohort's page; the others go on the study's page."""
    models: Sequence[Model] = ()
    """Each is stored as `models/<name>.json`, and its terms join `model_terms` as the `default` variant."""
    files: Mapping[str, bytes | Callable[[Path], object]] = field(default_factory=dict)
    """Other files by name: their bytes, or a function that writes one to a path."""
    pages: Mapping[str, str] = field(default_factory=dict)
    simulated: bool = False

    def as_simulated(self) -> "Result":
        """The result as it stands on simulated input: models and figures say so, and no claim has a verdict."""
        tables = dict(self.tables)
        if len(claims := pd.DataFrame(tables.get(CLAIMS))):
            tested = claims["verdict"] != "untested"
            reason = claims["reason"].mask(tested, "Simulated data cannot test a published claim.")
            tables[CLAIMS] = claims.assign(verdict="untested", reason=reason)
        models = [model.model_copy(update={"simulated": True}) for model in self.models]
        return replace(self, tables=tables, models=models, simulated=True)

    def frames(self, declared: Sequence[Table], cohort: str | None) -> dict[Table, pd.DataFrame]:
        """A frame for each declared table. One that has no `cohort` column gets the partition's."""
        if undeclared := [table.name for table in self.tables if table not in declared]:
            raise ValueError(f"The asset does not declare {', '.join(undeclared)}.")
        frames = {table: pd.DataFrame(self.tables.get(table)) for table in declared}
        if MODEL_TERMS in frames and self.models:
            terms = [model.terms().assign(model=model.name, variant="default") for model in self.models]
            frames[MODEL_TERMS] = pd.concat([*terms, frames[MODEL_TERMS]], ignore_index=True)
        for table, frame in frames.items():
            if cohort and table is not EXPRESSION and "cohort" in table.column_names and "cohort" not in frame:
                frames[table] = frame.assign(cohort=cohort)
        return frames
